"""Grading one deal: its toss, then each card that its player had a choice of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import read_stakes
from cribopt._coach.decisions import Decision, judge_card, judge_toss
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.row import in_column, read_play
from cribopt._rules.cards import Cards
from cribopt._rules.play import Play
from cribopt._rules.position import DEALER, MATCH_POINTS, SEATS, MatchPointsLike, roles_for
from cribopt._rules.show import heels
from cribopt._rules.variant import SIX_CARD
from cribopt._support.results import Result


@dataclass(frozen=True, slots=True)
class Method:
    """The options of the advice that deals are graded against."""

    opponent: str = "skilled"
    pegging: bool = True
    goal: str = "win"
    match_points: MatchPointsLike = MATCH_POINTS
    target: int = 121  # for rows that give none

    def __post_init__(self) -> None:
        Model(self.opponent, self.pegging)
        read_stakes(None, None, self.goal, self.target, self.match_points)


@dataclass(frozen=True, slots=True)
class OwnCells(Mapping[str, str], Result):
    """The user's own columns of a row. Rows share one tuple of names."""

    names: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> str:
        if name not in self.names:
            raise KeyError(name)
        return self.cells[self.names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        return dict(self) == other

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr(dict(self))

    def to_dict(self) -> dict[str, Any]:
        """The mapping has a key of its own, since a column may be called `names` or `cells`."""
        by_name = dict(zip(self.names, self.cells, strict=True))
        return {"names": list(self.names), "cells": list(self.cells), "by_name": by_name}


@dataclass(frozen=True, slots=True)
class GradedDeal(Result):
    """One row of a log, from one seat.

    `best` is the best toss, `keep` what it leaves, and `total` and `win` what it is worth. `loss`
    and `win_loss` are what the row's own `toss` cost, and `None` where it names none. `plays` are
    the cards of the play that had an alternative, and `other` is the row's other columns.
    `sheet` is given where a workbook has deals on several.
    """

    line: int | None
    role: str
    cards: Cards
    toss: Cards | None
    score: tuple[int, int] | None
    best: Cards | None
    keep: Cards
    total: float | None
    win: float | None
    loss: float | None
    win_loss: float | None
    plays: tuple[Decision, ...]
    _deal: LoggedDeal = field(repr=False)
    _toss: Decision | None = field(repr=False)
    other: Mapping[str, str] = field(default_factory=OwnCells)
    sheet: str | None = None

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The toss, if one was named, and then the plays."""
        return (self._toss, *self.plays) if self._toss else self.plays


def logged_deal(deal: GradedDeal) -> LoggedDeal:
    """The row as the log gave it. Its role may be missing, which a graded deal's never is."""
    return deal._deal


def on_sheet(deal: GradedDeal, sheet: str) -> GradedDeal:
    """A deal that names its sheet, as does each of its decisions."""
    toss = deal._toss and replace(deal._toss, sheet=sheet)
    plays = tuple(replace(decision, sheet=sheet) for decision in deal.plays)
    return replace(deal, sheet=sheet, plays=plays, _toss=toss)


def grade_deal(
    deal: LoggedDeal, method: Method | None = None, line: int | None = None
) -> tuple[GradedDeal, ...]:
    """Grade a deal from its player's seat, or from each seat where it names none."""
    method = method or Method()
    with in_column("played"):
        plays = tuple(_graded_plays(deal, method, line)) if deal.played else ()
    if len(deal.cards) == SIX_CARD.kept:
        assert deal.role  # Four cards come only with a sequence, and that needs a role.
        no_toss = (None, deal.score, None, deal.cards, None, None, None, None)
        return (GradedDeal(line, deal.role, deal.cards, *no_toss, plays, deal, None),)
    ranking = rank_discards(
        deal.cards,
        role=deal.role,
        opponent=method.opponent,
        pegging=method.pegging,
        score=deal.score,
        goal=method.goal,
        target=deal.target,
        match_points=method.match_points,
    )
    graded = []
    for role in roles_for(deal.role):
        best = ranking.seat(role)[0]
        toss = None
        if deal.toss:
            toss = judge_toss(best, ranking.find(role, deal.toss), role, line)
        graded.append(
            GradedDeal(
                line=line,
                role=role,
                cards=deal.cards,
                toss=deal.toss,
                score=deal.score,
                best=best.toss,
                keep=best.keep,
                total=best.total,
                win=best.win,
                loss=toss.loss if toss else None,
                win_loss=toss.win_loss if toss else None,
                plays=plays,
                _deal=deal,
                _toss=toss,
            )
        )
    return tuple(graded)


def has_choice(play: Play, held: Cards) -> bool:
    """Whether there is anything to decide. Suits do not matter in the play."""
    return len({card.rank for card in play.fitting(held)}) > 1


def _graded_plays(deal: LoggedDeal, method: Method, line: int | None) -> Iterator[Decision]:
    keep, toss, whole = read_play(deal)
    assert deal.role  # A sequence cannot be read without one.
    seat = SEATS[deal.role]

    from cribopt._analysis.pegging.rank_plays import (
        rank_position,  # Needs numba, which is slow to import.
    )

    play = Play.start()
    for move in whole.history:
        score = _score_now(deal, play, seat)
        if score and max(score) >= deal.target:
            return  # The game is over, even if the cards were played out.
        held = play.unplayed(seat, keep)
        if move.card and move.seat == seat and has_choice(play, held):
            ranked = rank_position(
                play,
                keep,
                deal.role,
                starter=deal.starter,
                toss=toss,
                score=score,
                goal=method.goal,
                target=deal.target,
                match_points=method.match_points,
            ).plays
            yield judge_card(ranked, move.card, play, held, deal.role, line)
        play = play.lay(move.card) if move.card else play.go()


def _score_now(deal: LoggedDeal, play: Play, seat: int) -> tuple[int, int] | None:
    """The score at the start of the deal, with his heels and the pegging so far."""
    if deal.score is None:
        return None
    pegged = list(play.totals)
    pegged[SEATS[DEALER]] += heels(deal.starter)
    return deal.score[0] + pegged[seat], deal.score[1] + pegged[1 - seat]
