"""Deals and their grades, in the form that a browser keeps them.

A row is the filled cells of a deal log's row. A grade is text that only this module reads. It is
kept to save time, and the page has it made again whenever the engine changes. A run of
mistakes keeps its own, so every form of grade must stay readable.
"""

import json
from collections.abc import Sequence
from typing import Any

from cribopt._coach.decisions import CAUSES, PEG, SEVERITIES, TOSS, Decision
from cribopt._coach.game_rows import Played
from cribopt._coach.grading import graded_again, own_decisions
from cribopt._logs.deal_log import ROW_FIELDS, LoggedDeal
from cribopt._logs.gaps import read_cards
from cribopt._logs.row import Defaults, Fields, read_deal
from cribopt._rules.cards import spelled
from cribopt._support.errors import CribbageError, check_choice, check_range
from cribopt._web.facts import MOST_DEALS

_LARGEST = 1000


def check_columns(rows: Sequence[Fields]) -> None:
    for name in {name for row in rows for name in row}:
        check_choice("A row's column", name, ROW_FIELDS)


def deal_in(row: Fields) -> LoggedDeal:
    check_columns([row])
    return read_deal(row, Defaults())


def packed(played: Played) -> str:
    deal = played.graded
    decisions = [
        [
            *(each.kind, *map(spelled, (each.held, each.chosen, each.best))),
            *map(_rounded, (each.loss, each.win_loss, each.goal_loss)),
            *(each.cause, each.severity, each.played, each.count, each.score),
        ]
        for each in own_decisions([deal])
    ]
    figures = map(_rounded, (deal.win, deal.luck_of_cut, played.opponent_loss, played.taken_back))
    return json.dumps([*figures, decisions], separators=(",", ":"))


def played_deals(rows: Sequence[Fields], grades: Sequence[str]) -> list[Played]:
    """A deal's `line` is its place among the rows, from 1."""
    check_range("The number of deals", len(rows), 0, MOST_DEALS)
    if len(grades) != len(rows):
        raise CribbageError("Give one grade for each row.")
    pairs = enumerate(zip(rows, grades, strict=True), 1)
    return [_unpacked(deal_in(row), grade, line) for line, (row, grade) in pairs]


def _unpacked(deal: LoggedDeal, grade: str, line: int) -> Played:
    try:
        *figures, decisions = json.loads(grade)
        # The grades of release 1.1 have three figures.
        win, cut, theirs, taken_back = map(_rounded, [*figures, 0][:4])
        made = [_decision(deal, line, *each) for each in decisions]
    except (ValueError, TypeError, RecursionError) as error:
        raise CribbageError(f"The grade of deal {line} is damaged. Grade it again.") from error
    return Played(graded_again(deal, line, made, win, cut), theirs, taken_back or 0)


def _decision(deal: LoggedDeal, line: int, kind: str, *fields: Any) -> Decision:
    *cards, loss, win_loss, goal_loss, cause, severity, played, count, score = fields
    held, chosen, best = (read_cards(str(text)) for text in cards)
    is_sound = (cause, severity) == (None, None) or (cause in CAUSES and severity in SEVERITIES)
    has_choice = deal.played if kind == PEG else kind == TOSS and deal.toss
    if not (is_sound and has_choice and deal.role and isinstance(played, str | None)):
        raise ValueError(kind)
    return Decision(
        kind,
        line,
        deal.role,
        held,
        chosen,
        best,
        _rounded(loss) or 0,
        _rounded(win_loss),
        cause,
        played,
        None if count is None else int(_rounded(count) or 0),
        severity=severity,
        goal_loss=_rounded(goal_loss),
        score=None if score is None else tuple([int(_rounded(each) or 0) for each in score]),
        starter=deal.starter,
    )


def _rounded(figure: float | None) -> float | None:
    if figure is not None and not abs(figure) < _LARGEST:
        raise ValueError(figure)
    return None if figure is None else round(figure, 7)
