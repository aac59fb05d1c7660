"""Reviewing a file of deals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from math import fsum
from typing import TYPE_CHECKING, Any

from cribopt._coach.decisions import Decision
from cribopt._coach.grading import GradedDeal, Method, OwnCells, grade_deal
from cribopt._coach.summary import Summary, summarise
from cribopt._logs.deal_log import COLUMNS
from cribopt._logs.row import read_deal
from cribopt._rules.cards import in_order, spelled
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike
from cribopt._support.errors import CribbageError, TableError
from cribopt._support.files import PathLike
from cribopt._support.parallel import run_tasks
from cribopt._support.results import Result, TableResult

if TYPE_CHECKING:
    import pandas as pd

_GRADES = ("best", "keep", "total", "win", "loss", "win_loss")
_PEGGING_GRADES = ("peg_decisions", "peg_loss", "peg_win_loss", "peg_mistakes")
_OWN_COLUMNS = ("line", *COLUMNS, *_GRADES, *_PEGGING_GRADES)

# Rough milliseconds of work, used only to cut the rows into tasks of about one size.
_TOSS_WORK, _SCORE_WORK, _PLAY_WORK = 1, 20, 10
_TASK_WORK = 500
# Workers take a second or two to start, which a short file would never win back.
_LEAST_TASKS_FOR_WORKERS = 8


@dataclass(frozen=True, slots=True)
class BadRow(Result):
    """A row that could not be graded, and why."""

    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Review(TableResult):
    """A log, graded. A row without a role has two entries in `deals`, and none in `summary`."""

    deals: tuple[GradedDeal, ...]
    errors: tuple[BadRow, ...]
    summary: Summary
    notes: tuple[str, ...]
    _method: Method = field(repr=False)
    _others: tuple[str, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"<Review: {len(self.deals):,} deals, {len(self.errors):,} errors>"

    def _columns(self) -> list[str]:
        return ["line", *self._passed_names(), *_OWN_COLUMNS[1:]]

    def _passed_names(self) -> list[str]:
        """The user's columns, renamed where one of ours has the name."""
        names: list[str] = []
        for name in self._others:
            if name in _OWN_COLUMNS:
                while name in (*_OWN_COLUMNS, *self._others, *names):
                    name = f"input_{name}"
            names.append(name)
        return names

    def _records(self) -> list[dict[str, Any]]:
        names = self._passed_names()
        return [
            {"line": deal.line}
            | dict(zip(names, deal.other.values(), strict=True))
            | dict(zip(COLUMNS, deal._deal.cells(), strict=True))
            | {name: getattr(deal, name) for name in _GRADES}
            | {"role": deal.role, "keep": spelled(in_order(deal.keep))}
            | {"best": spelled(in_order(deal.best)) if deal.best else None}
            | _pegging_grades(deal)
            for deal in self.deals
        ]


def _pegging_grades(deal: GradedDeal) -> dict[str, Any]:
    if not deal._deal.played:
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
    path: PathLike,
    *,
    opponent: str = "skilled",
    pegging: bool = True,
    goal: str = "win",
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Review:
    """Advise on, or grade, every deal in a CSV, text or .xlsx file. `"-"` is standard input.

    A bad row goes into `errors` and the rest are graded; a file that cannot be read at all raises
    `CribbageError`. `opponent` and `pegging` choose the model for tosses, as in `rank_discards`,
    and `target` is for rows that give none.
    """
    # Workers import this module too, and have no use for pandas.
    from cribopt._logs.reader import read_log

    method = Method(opponent, pegging, goal, match_points, target)
    table = read_log(path)
    tasks = _tasks(table.deals)
    short = len(tasks) < _LEAST_TASKS_FOR_WORKERS
    results = run_tasks(
        partial(_grade_rows, method),
        (list(task.itertuples(name=None)) for task in tasks),
        total=len(tasks),
        jobs=1 if jobs is None and short else jobs,
        scheduler=scheduler,
        progress="Reviewing" if progress and len(tasks) > 1 else None,
    )
    names = tuple(table.others.columns)
    own_cells = table.others.itertuples(name=None)
    deals: list[GradedDeal] = []
    errors = [BadRow(*error) for error in table.errors.items()]
    for graded in (row for result in results for row in result):
        other = OwnCells(names, next(own_cells)[1:])
        if isinstance(graded, BadRow):
            errors.append(graded)
        else:
            deals += [replace(deal, other=other) for deal in graded] if names else graded
    errors.sort(key=lambda error: error.line)
    summary = summarise(own_decisions(deals))
    notes = (*table.notes, *_notes(deals))
    return Review(tuple(deals), tuple(errors), summary, notes, method, names)


def own_decisions(deals: Iterable[GradedDeal]) -> list[Decision]:
    """The decisions whose seat is known. A toss from a seat that was not yours is no mistake."""
    return [decision for deal in deals if deal._deal.role for decision in deal.decisions]


def _tasks(rows: "pd.DataFrame") -> "list[pd.DataFrame]":
    work = _TOSS_WORK + _SCORE_WORK * rows["my_score"].ne("") + _PLAY_WORK * rows["played"].ne("")
    return [task for _, task in rows.groupby(work.cumsum() // _TASK_WORK)]


def _grade_rows(
    method: Method, rows: list[tuple[Any, ...]]
) -> list[tuple[GradedDeal, ...] | BadRow]:
    graded: list[tuple[GradedDeal, ...] | BadRow] = []
    for line, *cells in rows:
        try:
            graded.append(grade_deal(read_deal(cells, method.target), method, line))
        except TableError:
            raise  # No fault of the row, and the same for all of them.
        except CribbageError as error:
            graded.append(BadRow(line, str(error)))
    return graded


def _notes(deals: list[GradedDeal]) -> Iterator[str]:
    if any(deal.best and not all(card.suit for card in deal.cards) for deal in deals):
        yield "Where suits were left out, values are means over them and count no flush."
    if any(deal.toss and not deal._deal.role for deal in deals):
        yield "A toss without a role is graded from both seats, and left out of the summary."
