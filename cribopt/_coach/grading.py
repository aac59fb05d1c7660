"""Grading one deal: its toss, then each card that its player had a choice of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from cribopt._analysis.discard.ranking import DiscardRanking
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import Stakes, read_stakes
from cribopt._coach.agreement import agreed, alike
from cribopt._coach.decisions import PEG, Decision, judge_toss
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.fields import in_column
from cribopt._logs.fillings import play_ways, toss_ways
from cribopt._logs.gaps import known
from cribopt._logs.own_play import OwnPlay, read_play, whole_play
from cribopt._logs.reader import Place
from cribopt._rules.cards import Card, Cards, in_order
from cribopt._rules.play import Play, read_card
from cribopt._rules.position import (
    MATCH_POINTS,
    MatchPointsLike,
    Seats,
    read_seats,
    read_target,
    roles_for,
)
from cribopt._rules.variant import SIX_CARD, USUAL, Variant
from cribopt._support.errors import CribbageError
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
        _ = self.model
        target = read_target(self.target, self.variant)
        read_stakes(None, self.variant, (), self.goal, target, self.match_points)

    @property
    def model(self) -> Model:
        return Model(self.variant, self.opponent, self.pegging)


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
    """One row of a log, from one seat. Only a row without cards can have no `role`.

    `best` is the best toss, `keep` what it leaves, and `total` and `win` what it is worth. `toss`
    is the one first chosen, and `loss` and `win_loss` what it cost, if it is graded. `plays` are
    the cards of the play that had an alternative, and `other` is the row's other columns.
    `sheet` and `file` are given where there are several, and `seat` where it is known at a larger
    table. `luck_of_cut` is what the starter's rank added to the chance of the toss made.
    `ungraded` counts the choices whose grade would depend on what a gap was.
    """

    line: int | None
    role: str | None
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
    file: str | None = None
    starter: Card | None = None
    luck_of_cut: float | None = None
    ungraded: int = 0

    @property
    def severity(self) -> str | None:
        """That of the toss."""
        return self._toss.severity if self._toss else None

    @property
    def goal_loss(self) -> float | None:
        """That of the toss."""
        return self._toss.goal_loss if self._toss else None

    def to_dict(self) -> dict[str, Any]:
        return Result.to_dict(self) | {"severity": self.severity, "goal_loss": self.goal_loss}

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The toss, if one was named, and then the plays."""
        return (self._toss, *self.plays) if self._toss else self.plays


def logged_deal(deal: GradedDeal) -> LoggedDeal:
    """The row as the log gave it. Its role may be missing, though it was graded from a seat."""
    return deal._deal


def own_decisions(deals: Iterable[GradedDeal]) -> list[Decision]:
    """The decisions whose seat is known. A toss from a seat that was not yours is no mistake."""
    return [decision for deal in deals if deal._deal.role for decision in deal.decisions]


def placed(deal: GradedDeal, place: Place, other: OwnCells) -> GradedDeal:
    """A deal with the user's own cells, that names its file and sheet as its decisions do."""
    if any(place):
        toss = deal._toss and replace(deal._toss, **place._asdict())
        plays = tuple(replace(decision, **place._asdict()) for decision in deal.plays)
        deal = replace(deal, **place._asdict(), plays=plays, _toss=toss)
    return replace(deal, other=other) if other else deal


def grade_deal(
    deal: LoggedDeal, method: Method | None = None, line: int | None = None
) -> tuple[GradedDeal, ...]:
    """Grade a deal's first choices from its player's seat, or from each where it names none."""
    method, variant = method or Method(), deal.variant
    with in_column("played"):
        seat, plays = _graded_cards(deal, method, line)
    graded = tuple(filter(None, plays))
    entry = partial(
        GradedDeal,
        line=line,
        cards=deal.cards,
        toss=deal.first_toss or deal.toss,
        score=deal.score,
        plays=graded,
        _deal=deal,
        seat=seat,
        starter=deal.starter,
        **variant.options,
    )
    if len(deal.cards) < variant.dealt:
        advice = {deal.role: _Advice(keep=deal.cards)}
    elif known(deal.cards) == deal.cards:
        ranking = _toss_puzzle(deal, read_seats(variant, deal.role, seat), method).ranking
        advice = {role: _advice(deal, ranking, role, line) for role in ranking.roles}
    else:
        roles = roles_for(deal.role)
        advice = {role: _agreed_advice(deal, role, seat, method, line) for role in roles}
    return tuple(
        entry(
            role=role,
            best=each.best,
            keep=each.keep,
            total=each.total,
            win=each.win,
            loss=each.toss.loss if each.toss else None,
            win_loss=each.toss.win_loss if each.toss else None,
            _toss=each.toss,
            luck_of_cut=each.cut,
            ungraded=len(plays) - len(graded) + bool(deal.toss and not each.toss),
        )
        for role, each in advice.items()
    )


class _Advice(NamedTuple):
    best: Cards | None = None
    keep: Cards = ()
    total: float | None = None
    win: float | None = None
    toss: Decision | None = None
    cut: float | None = None


def _advice(deal: LoggedDeal, ranking: DiscardRanking, role: str, line: int | None) -> _Advice:
    best, toss, cut = ranking.seat(role)[0], None, None
    if deal.toss:
        toss = judge_toss(ranking, role, deal.first_toss or deal.toss, line)
    if deal.toss and toss and deal.starter and known([deal.starter]):
        toss, made = replace(toss, starter=deal.starter), ranking.find(role, deal.toss)
        if made.win_by_starter:
            cut = made.win_by_starter[deal.starter[0]] - (made.win or 0)
    return _Advice(best.toss, best.keep, best.total, best.win, toss, cut)


def _agreed_advice(
    deal: LoggedDeal, role: str, seat: int | None, method: Method, line: int | None
) -> _Advice:
    """What the hand is worth differs from one way to the next, so it has no total."""
    seats = read_seats(deal.variant, role, seat)
    ways = (
        _advice(way, _toss_puzzle(way, seats, method).ranking, role, line)
        for way in toss_ways(deal)
    )
    toss, best = None, None
    if deal.toss:
        toss = agreed(way.toss for way in ways)
        best = toss.best if toss else None
    elif bests := [way.best for way in ways if way.best]:
        best = alike(bests, deal.cards)
    keep = in_order((Counter(deal.cards) - Counter(best)).elements()) if best else ()
    return _Advice(best, keep, toss=toss)


def _graded_cards(
    deal: LoggedDeal, method: Method, line: int | None
) -> tuple[int | None, list[Decision | None]]:
    """The seat at a larger table, and each choice of a card, with `None` for one not graded."""
    if not deal.played:
        return deal.seat, []
    if not deal.has_gaps:
        own = read_play(deal)
        turns = _card_puzzles(deal, own, method)
        seat = own.seat if deal.variant.players > 2 else None
        return seat, [turn.judge_in_a_log(card, line) for turn, card in turns]
    ways = [
        {len(turn.held): (turn, card) for turn, card in _card_puzzles(way, read_play(way), method)}
        for way in play_ways(deal)
    ]
    plays = []
    for held in sorted({held for way in ways for held in way}, reverse=True):
        # A gap that comes after a turn changes nothing at it.
        distinct = dict.fromkeys(way.get(held) for way in ways)
        plays.append(agreed(turn and turn[0].judge_in_a_log(turn[1], line) for turn in distinct))
    return deal.seat, plays if ways else [None]


def graded_again(
    deal: LoggedDeal, line: int, made: Sequence[Decision], win: float | None, cut: float | None
) -> GradedDeal:
    """From decisions that were kept: enough to rate it and to review its game, but no advice."""
    toss = next((each for each in made if each.kind != PEG), None)
    loss, win_loss = (toss.loss, toss.win_loss) if toss else (None, None)
    plays = tuple(each for each in made if each.kind == PEG)
    row = line, deal.role, deal.cards, deal.first_toss or deal.toss, deal.score
    table: dict[str, Any] = deal.variant.options | {"seat": deal.seat, "starter": deal.starter}
    return GradedDeal(
        *row, None, (), None, win, loss, win_loss, plays, deal, toss, luck_of_cut=cut, **table
    )


def _card_puzzles(
    deal: LoggedDeal, own: OwnPlay, method: Method
) -> Iterator[tuple[CardPuzzle, Card]]:
    """Each turn at which the player had a choice, and the card that they first chose."""
    # This loads the networks, which a log of tosses does without.
    from cribopt._engine.situation import Situation

    play, start = Play.start(deal.variant), _stakes(deal, (own.seat,), method)
    for move in own.play.history:
        stakes = start and stakes_now(start, deal.starter, play)
        if stakes and stakes.position.is_over:
            return  # The game is over, even if the cards were played out.
        held = play.unplayed(own.seat, own.keep)
        if move.card and move.seat == own.seat and play.has_choice(held):
            at = Situation(play, own.keep, own.seat, deal.starter, own.toss or ())
            first = deal.first_laid[len(own.keep) - len(held) :][:1]
            yield (
                CardPuzzle(at.hand, at, stakes),
                read_card(first, at.hand, at.legal) if first else move.card,
            )
        play = play.lay(move.card) if move.card else play.go()


def puzzle_for(deal: LoggedDeal, decision: Decision, method: Method) -> Puzzle:
    """The position in which one of a deal's decisions was made, with any gaps filled."""
    if decision.kind == PEG:
        for way in play_ways(deal) if deal.has_gaps else [deal]:
            for turn, _ in _card_puzzles(way, read_play(way), method):
                if len(turn.held) == len(decision.held):
                    return turn
    else:
        own = whole_play(deal)
        seats = read_seats(deal.variant, deal.role, own.seat if own else deal.seat)
        for way in toss_ways(deal) if deal.has_gaps else [deal]:
            return _toss_puzzle(way, seats, method)
    raise CribbageError("That choice was not made in this deal. Grade the deal again.")


def _toss_puzzle(deal: LoggedDeal, seats: Seats, method: Method) -> TossPuzzle:
    model = Model(deal.variant, method.opponent, method.pegging)
    return TossPuzzle(deal.cards, seats, model, _stakes(deal, seats, method))


def _stakes(deal: LoggedDeal, seats: Seats, method: Method) -> Stakes | None:
    return read_stakes(
        deal.score, deal.variant, seats, method.goal, deal.target, method.match_points
    )


def stakes_now(start: Stakes, starter: Card | None, play: Play) -> Stakes:
    """With his heels and the pegging so far added to the score at the start of the deal."""
    return start._replace(position=start.position.after(play.totals_with_heels(starter)))
