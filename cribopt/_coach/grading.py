"""Grading one deal: its toss, then each card that its player had a choice of."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import Stakes, read_stakes
from cribopt._coach.decisions import Decision, judge_card, judge_toss
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.row import OwnPlay, in_column, read_play
from cribopt._rules.cards import Cards
from cribopt._rules.play import Play
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike, read_target
from cribopt._rules.show import heels
from cribopt._rules.variant import SIX_CARD, USUAL, Variant
from cribopt._support.results import Result


@dataclass(frozen=True, slots=True)
class Method:
    """The options of the advice that deals are graded against."""

    opponent: str = "skilled"
    pegging: bool = True
    goal: str = "win"
    match_points: MatchPointsLike = MATCH_POINTS
    # For rows that give none.
    target: int | None = None
    variant: Variant = SIX_CARD

    def __post_init__(self) -> None:
        Model(self.variant, self.opponent, self.pegging)
        target = read_target(self.target, self.variant)
        read_stakes(None, self.variant, (), self.goal, target, self.match_points)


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
    `sheet` is given where a workbook has deals on several, and `seat` where it is known at a larger
    table.
    """

    line: int | None
    role: str
    cards: Cards
    toss: Cards | None
    score: tuple[int, ...] | None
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
    players: int = 2
    variant: str = USUAL
    seat: int | None = None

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
        own = read_play(deal) if deal.played else None
        plays = tuple(_graded_plays(deal, own, method, line)) if own else ()
    seat = own.seat if own and deal.variant.players > 2 else deal.seat
    table: dict[str, Any] = deal.variant.options | {"seat": seat}
    if len(deal.cards) == deal.variant.kept:
        assert deal.role  # A keep comes only with a sequence, and that needs a role.
        no_toss = (None, deal.score, None, deal.cards, None, None, None, None)
        return (GradedDeal(line, deal.role, deal.cards, *no_toss, plays, deal, None, **table),)
    ranking = rank_discards(
        deal.cards,
        role=deal.role,
        **table,
        opponent=method.opponent,
        pegging=method.pegging,
        score=deal.score,
        goal=method.goal,
        target=deal.target,
        match_points=method.match_points,
    )
    graded = []
    for role in ranking.roles:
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
                **table,
            )
        )
    return tuple(graded)


def has_choice(play: Play, held: Cards) -> bool:
    """Whether there is anything to decide. Suits do not matter in the play."""
    return len({card.rank for card in play.fitting(held)}) > 1


def _graded_plays(
    deal: LoggedDeal, own: OwnPlay, method: Method, line: int | None
) -> Iterator[Decision]:
    # These load the networks, which a log of tosses does without.
    from cribopt._analysis.pegging.rank_plays import ranking_of
    from cribopt._analysis.pegging.situation import Situation

    variant, play = deal.variant, Play.start(deal.variant)
    start = read_stakes(
        deal.score, variant, (own.seat,), method.goal, deal.target, method.match_points
    )
    for move in own.play.history:
        stakes = start and _stakes_now(start, deal, play)
        if stakes and stakes.position.is_over:
            return  # The game is over, even if the cards were played out.
        held = play.unplayed(own.seat, own.keep)
        if move.card and move.seat == own.seat and has_choice(play, held):
            at = Situation(play, own.keep, own.seat, deal.starter, own.toss or ())
            ranked = ranking_of(at, stakes, method.goal, deal.target).plays
            yield judge_card(ranked, move.card, play, held, at.role, line)
        play = play.lay(move.card) if move.card else play.go()


def _stakes_now(start: Stakes, deal: LoggedDeal, play: Play) -> Stakes:
    """With his heels and the pegging so far added to the score at the start of the deal."""
    *others, dealers = play.side_totals
    pegged = (*others, dealers + heels(deal.starter, deal.variant))
    return start._replace(position=start.position.after(pegged))
