"""Reviewing a file of deals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from math import fsum
from typing import Any

from cribopt._coach.decisions import Decision
from cribopt._coach.grading import GradedDeal, Method, OwnCells, grade_deal, logged_deal, on_sheet
from cribopt._coach.summary import Summary, summarise
from cribopt._logs.deal_log import COLUMNS, TABLE_COLUMNS
from cribopt._logs.log_table import LogRow, LogTable
from cribopt._logs.reader import read_log
from cribopt._logs.row import Defaults, Fields, read_deal
from cribopt._logs.sources import Source
from cribopt._rules.cards import in_order, spelled
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike
from cribopt._rules.variant import SIX_CARD, USUAL, variant_for
from cribopt._support.errors import CribbageError, TableError, read_flag
from cribopt._support.parallel import run_tasks
from cribopt._support.results import Result, TableResult

_GRADES = ("best", "keep", "total", "win", "loss", "win_loss")
_PEGGING_GRADES = ("peg_decisions", "peg_loss", "peg_win_loss", "peg_mistakes")

# Rough milliseconds of work, used only to cut the rows into tasks of about one size.
_TOSS_WORK, _SCORE_WORK, _PLAY_WORK = 1, 20, 10
_TASK_WORK = 500
# Workers take a second or two to start, which a short file would never win back.
_LEAST_TASKS_FOR_WORKERS = 8

_Task = list[tuple[int, Fields]]


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """A row that could not be graded, and why."""

    line: int
    message: str
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Column(Result):
    """A column of the log, and what it was `used_as`. That is `None` if it only passed through."""

    name: str
    used_as: str | None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Review(TableResult):
    """A log, graded. A row without a role has two entries in `deals`, and none in `summary`."""

    deals: tuple[GradedDeal, ...]
    errors: tuple[BadRow, ...]
    summary: Summary
    notes: tuple[str, ...]
    columns: tuple[Column, ...]
    _method: Method = field(repr=False)
    _others: tuple[str, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"<Review: {len(self.deals):,} deals, {len(self.errors):,} errors>"

    def _columns(self) -> list[str]:
        return [*self._place(), *self._passed_names(), *self._results()]

    def _logged(self) -> tuple[str, ...]:
        is_wide = any(logged_deal(deal).variant != SIX_CARD for deal in self.deals)
        return COLUMNS + TABLE_COLUMNS * is_wide

    def _results(self) -> tuple[str, ...]:
        return (*self._logged(), *_GRADES, *_PEGGING_GRADES)

    def _place(self) -> tuple[str, ...]:
        return ("sheet", "line") if any(deal.sheet for deal in self.deals) else ("line",)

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
            | dict(
                zip(
                    logged,
                    replace(logged_deal(deal), seat=deal.seat).cells(wide=True),
                    strict=False,
                )
            )
            | {name: getattr(deal, name) for name in _GRADES}
            | {"role": deal.role, "keep": spelled(in_order(deal.keep))}
            | {"best": spelled(in_order(deal.best)) if deal.best else None}
            | _pegging_grades(deal)
            for deal in self.deals
        ]


def method_of(review: Review) -> Method:
    return review._method


def own_columns(review: Review) -> tuple[str, ...]:
    """The names in every deal's `other`."""
    return review._others


def _pegging_grades(deal: GradedDeal) -> dict[str, Any]:
    if not logged_deal(deal).played:
        return dict.fromkeys(_PEGGING_GRADES)
    mistakes = "; ".join(
        f"on {play.count or 'the lead'}, {play.best[0]} beats {play.chosen[0]}"
        for play in deal.plays
        if play.cause
    )
    points = fsum(play.loss for play in deal.plays)
    chance = fsum(play.win_loss or 0 for play in deal.plays) if deal.score else None
    return dict(zip(_PEGGING_GRADES, (len(deal.plays), points, chance, mistakes), strict=True))


def review_log(
    path: Source,
    *,
    opponent: str = "skilled",
    pegging: bool = True,
    goal: str = "win",
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Review:
    """Advise on, or grade, every deal in a CSV file, a text file or a workbook.

    `path` may also be an open file, text or binary, a DataFrame, or `"-"` for standard input.
    A bad row goes into `errors` and the rest are graded; a file that cannot be read at all raises
    `CribbageError`. `opponent` and `pegging` choose the model for tosses, as in `rank_discards`,
    and `players`, `variant` and `target` are for rows that give none.
    """
    method = Method(opponent, pegging, goal, match_points, target, variant_for(players, variant))
    tables, notes = read_log(path, _defaults(method))
    tasks = _tasks(row for table in tables.values() for row in table.rows)
    short = len(tasks) < _LEAST_TASKS_FOR_WORKERS
    results = run_tasks(
        partial(_grade_rows, method),
        tasks,
        total=len(tasks),
        jobs=1 if jobs is None and short else jobs,
        scheduler=scheduler,
        progress="Reviewing" if read_flag("progress", progress) and len(tasks) > 1 else None,
    )
    grades = iter([graded for result in results for graded in result])
    names = tuple(dict.fromkeys(name for table in tables.values() for name in table.own_names))
    deals: list[GradedDeal] = []
    errors: list[BadRow] = []
    columns: list[Column] = []
    for sheet, table in tables.items():
        faults = dict(table.errors)
        for row, graded in zip(table.rows, grades, strict=False):
            if isinstance(graded, str):
                faults[row.line] = graded
            else:
                deals += _labelled(graded, sheet, _own_cells(row, table, names))
        errors += [BadRow(line, faults[line], sheet) for line in sorted(faults)]
        columns += [Column(name, used_as, sheet) for name, used_as in table.columns]
    summary = summarise(own_decisions(deals))
    notes += _notes(deals)
    return Review(tuple(deals), tuple(errors), summary, tuple(notes), tuple(columns), method, names)


def _defaults(method: Method) -> Defaults:
    return Defaults(method.variant, method.target and int(method.target))


def _own_cells(row: LogRow, table: LogTable, names: tuple[str, ...]) -> OwnCells:
    """Every deal has every name, though a sheet may lack another's columns."""
    cells = dict(zip(table.own_names, row.own, strict=True))
    return OwnCells(names, tuple(cells.get(name, "") for name in names))


def _labelled(
    deals: Iterable[GradedDeal], sheet: str | None, other: OwnCells
) -> Iterator[GradedDeal]:
    for deal in deals:
        deal = replace(deal, other=other) if other else deal
        yield on_sheet(deal, sheet) if sheet else deal


def own_decisions(deals: Iterable[GradedDeal]) -> list[Decision]:
    """The decisions whose seat is known. A toss from a seat that was not yours is no mistake."""
    return [decision for deal in deals if logged_deal(deal).role for decision in deal.decisions]


def _tasks(rows: Iterable[LogRow]) -> list[_Task]:
    tasks: dict[int, _Task] = {}
    work = 0
    for line, fields, _ in rows:
        tasks.setdefault(work // _TASK_WORK, []).append((line, fields))
        work += _TOSS_WORK + _PLAY_WORK * bool(fields.get("played"))
        work += _SCORE_WORK * bool(fields.get("my_score") or fields.get("score"))
    return list(tasks.values())


def _grade_rows(method: Method, rows: _Task) -> list[tuple[GradedDeal, ...] | str]:
    """Each row's grades, or else what is wrong with it."""
    graded: list[tuple[GradedDeal, ...] | str] = []
    for line, fields in rows:
        try:
            graded.append(grade_deal(read_deal(fields, _defaults(method)), method, line))
        except TableError:
            raise  # No fault of the row, and the same for all of them.
        except CribbageError as error:
            graded.append(str(error))
    return graded


def _notes(deals: list[GradedDeal]) -> Iterator[str]:
    if any(deal.best and not all(card.suit for card in deal.cards) for deal in deals):
        yield "Where suits were left out, values are means over them and count no flush."
    if any(deal.best and deal.players > 2 and deal.seat is None for deal in deals):
        yield "Without a seat_number, a toss at a larger table is the mean over its role's seats."
    if any(deal.toss and not logged_deal(deal).role for deal in deals):
        yield "A toss without a role is graded from both seats, and left out of the summary."
