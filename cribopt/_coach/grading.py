"""Grading one deal: its toss, then each card that its player had a choice of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import Stakes, read_stakes
from cribopt._coach.decisions import PEG, Decision, judge_card, judge_toss
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.own_play import OwnPlay, read_play
from cribopt._logs.reader import Place
from cribopt._logs.row import in_column
from cribopt._rules.cards import Card, Cards
from cribopt._rules.play import Play
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike, Seats, read_seats, read_target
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
    """One row of a log, from one seat.

    `best` is the best toss, `keep` what it leaves, and `total` and `win` what it is worth. `loss`
    and `win_loss` are what the row's own `toss` cost, and `None` where it names none. `plays` are
    the cards of the play that had an alternative, and `other` is the row's other columns.
    `sheet` and `file` are given where there are several, and `seat` where it is known at a larger
    table. `luck_of_cut` is what the starter's rank added to the chance of the row's own toss.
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
    file: str | None = None
    starter: Card | None = None
    luck_of_cut: float | None = None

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
    """The row as the log gave it. Its role may be missing, which a graded deal's never is."""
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
    """Grade a deal from its player's seat, or from each seat where it names none."""
    method = method or Method()
    with in_column("played"):
        own = read_play(deal) if deal.played else None
        turns = _card_puzzles(deal, own, method) if own else ()
        plays = tuple(judge_card(turn.ranking, card, line) for turn, card in turns)
    seat = own.seat if own and deal.variant.players > 2 else deal.seat
    table: dict[str, Any] = deal.variant.options | {"seat": seat, "starter": deal.starter}
    if len(deal.cards) == deal.variant.kept:
        assert deal.role  # A keep comes only with a sequence, and that needs a role.
        no_toss = (None, deal.score, None, deal.cards, None, None, None, None)
        return (GradedDeal(line, deal.role, deal.cards, *no_toss, plays, deal, None, **table),)
    ranking = _toss_puzzle(deal, read_seats(deal.variant, deal.role, seat), method).ranking
    graded = []
    for role in ranking.roles:
        best, toss, cut = ranking.seat(role)[0], None, None
        if deal.toss:
            toss = replace(judge_toss(ranking, role, deal.toss, line), starter=deal.starter)
            chosen = ranking.find(role, deal.toss)
            if deal.starter and chosen.win_by_starter:
                cut = chosen.win_by_starter[deal.starter[0]] - (chosen.win or 0)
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
                luck_of_cut=cut,
                **table,
            )
        )
    return tuple(graded)


def graded_again(
    deal: LoggedDeal, line: int, made: Sequence[Decision], win: float | None, cut: float | None
) -> GradedDeal:
    """From decisions that were kept: enough to rate it and to review its game, but no advice."""
    assert deal.role
    toss = next((each for each in made if each.kind != PEG), None)
    loss, win_loss = (toss.loss, toss.win_loss) if toss else (None, None)
    plays = tuple(each for each in made if each.kind == PEG)
    row = line, deal.role, deal.cards, deal.toss, deal.score
    table: dict[str, Any] = deal.variant.options | {"seat": deal.seat, "starter": deal.starter}
    return GradedDeal(
        *row, None, (), None, win, loss, win_loss, plays, deal, toss, luck_of_cut=cut, **table
    )


def _card_puzzles(
    deal: LoggedDeal, own: OwnPlay, method: Method
) -> Iterator[tuple[CardPuzzle, Card]]:
    """Each turn at which the player had a choice, and the card that they laid."""
    # This loads the networks, which a log of tosses does without.
    from cribopt._analysis.pegging.situation import Situation

    play, start = Play.start(deal.variant), _stakes(deal, (own.seat,), method)
    for move in own.play.history:
        stakes = start and stakes_now(start, deal.starter, play)
        if stakes and stakes.position.is_over:
            return  # The game is over, even if the cards were played out.
        held = play.unplayed(own.seat, own.keep)
        if move.card and move.seat == own.seat and play.has_choice(held):
            at = Situation(play, own.keep, own.seat, deal.starter, own.toss or ())
            yield CardPuzzle(at.hand, at, stakes), move.card
        play = play.lay(move.card) if move.card else play.go()


def puzzle_for(deal: LoggedDeal, decision: Decision, method: Method) -> Puzzle:
    """The position in which one of a deal's decisions was made."""
    own = read_play(deal) if deal.played else None
    if own and decision.kind == PEG:
        turns = _card_puzzles(deal, own, method)
        for turn, _ in turns:
            if len(turn.held) == len(decision.held):
                return turn
        raise CribbageError("That choice was not made in this deal. Grade the deal again.")
    return _toss_puzzle(
        deal, read_seats(deal.variant, deal.role, own.seat if own else deal.seat), method
    )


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
