"""What `review_log` returns."""

from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any

from cribopt._coach.games import ReviewedGame
from cribopt._coach.grading import GradedDeal, Method, logged_deal
from cribopt._coach.groups import Group
from cribopt._coach.summary import Summary
from cribopt._logs.deal_log import COLUMNS, TABLE_COLUMNS, LoggedDeal
from cribopt._logs.headings import key
from cribopt._rules.cards import in_order, spelled
from cribopt._rules.variant import USUAL
from cribopt._support.results import Result, TableResult

_GRADES = ("best", "keep", "total", "win", "loss", "win_loss")
_PEGGING_GRADES = ("peg_decisions", "peg_loss", "peg_win_loss", "peg_mistakes")
_COUNTS = {0: "the lead", None: "a count that is not known"}
_VERDICT = ("severity", "goal_loss")


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """A row that could not be graded, and why."""

    line: int
    message: str
    sheet: str | None = None
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Column(Result):
    """A column of the log, and what it was `used_as`. That is `None` if it only passed through."""

    name: str
    used_as: str | None
    sheet: str | None = None
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Review(TableResult):
    """A log, graded. A row without a role has two entries in `deals`, and none in `summary`.

    `groups` are the deals by the column or period `by`, if one was asked for.
    """

    deals: tuple[GradedDeal, ...]
    errors: tuple[BadRow, ...]
    summary: Summary
    notes: tuple[str, ...]
    columns: tuple[Column, ...]
    _method: Method = field(repr=False)
    _others: tuple[str, ...] = field(repr=False)
    _rows: tuple[GradedDeal, ...] = field(repr=False)  # The deals, and rows with a result alone.
    games: tuple[ReviewedGame, ...] = ()
    by: str | None = None
    groups: tuple[Group, ...] = ()

    def __repr__(self) -> str:
        return f"<Review: {len(self.deals):,} deals, {len(self.errors):,} errors>"

    def _columns(self) -> list[str]:
        return [*self._place(), *self._passed_names(), *self._results()]

    def _logged(self) -> tuple[str, ...]:
        is_wide = any(deal.players > 2 or deal.variant != USUAL for deal in self._rows)
        has_results = any(logged_deal(row).has_result for row in self._rows)
        is_passed = "finalscore" in map(key, self._others)
        ending = ("final_score",) if has_results and not is_passed else ()
        return (*COLUMNS, *ending, *(TABLE_COLUMNS if is_wide else ()))

    def _results(self) -> tuple[str, ...]:
        return (*self._logged(), *_GRADES, *_PEGGING_GRADES, *_VERDICT)

    def _place(self) -> tuple[str, ...]:
        named = [name for name in ("file", "sheet") if any(getattr(d, name) for d in self._rows)]
        return (*named, "line")

    def _passed_names(self) -> list[str]:
        """The user's columns, renamed where one of ours has the name."""
        ours = (*self._place(), *self._results())
        names: list[str] = []
        for name in self._others:
            if name in ours:
                while name in (*ours, *self._others, *names):
                    name = f"input_{name}"
            names.append(name)
        return names

    def _records(self) -> list[dict[str, Any]]:
        place, names, logged = self._place(), self._passed_names(), self._logged()
        return [
            {name: getattr(deal, name) for name in place}
            | dict(zip(names, deal.other.values(), strict=True))
            | dict(zip(logged, _seated(deal).cells(logged), strict=True))
            | {name: getattr(deal, name) for name in _GRADES}
            | {"role": deal.role, "keep": spelled(in_order(deal.keep)) or None}
            | {"best": spelled(in_order(deal.best)) if deal.best else None}
            | _pegging_grades(deal)
            | {name: getattr(deal, name) for name in _VERDICT}
            for deal in self._rows
        ]


def method_of(review: Review) -> Method:
    return review._method


def own_columns(review: Review) -> tuple[str, ...]:
    """The names in every deal's `other`."""
    return review._others


def _seated(deal: GradedDeal) -> LoggedDeal:
    """The row, with the seat that its play showed."""
    logged = logged_deal(deal)
    return logged if logged.seat == deal.seat else replace(logged, seat=deal.seat)


def _pegging_grades(deal: GradedDeal) -> dict[str, Any]:
    if not logged_deal(deal).played:
        return dict.fromkeys(_PEGGING_GRADES)
    mistakes = "; ".join(
        f"on {_COUNTS.get(play.count, play.count)}, {play.best[0]} beats {play.chosen[0]}"
        for play in deal.plays
        if play.cause
    )
    points = fsum(play.loss for play in deal.plays)
    chance = fsum(play.win_loss or 0 for play in deal.plays) if deal.score else None
    return dict(zip(_PEGGING_GRADES, (len(deal.plays), points, chance, mistakes), strict=True))
