"""One seat's turn in the play: what each of its cards is worth, and which to lay."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from cribopt._analysis.outcomes import Outcomes, Rollout
from cribopt._analysis.pegging.payoffs import Payoffs, played_out, search_of
from cribopt._analysis.winning.goals import (
    POINTS,
    SAME_CHANCE,
    SAME_POINTS,
    WIN,
    Stakes,
    aims_for,
    tiers,
)
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._engine.evaluate import CardSearch
from cribopt._engine.hands import NONE
from cribopt._engine.situation import Situation
from cribopt._rules.cards import RANK_LETTERS, Card, card_of
from cribopt._rules.notation import without
from cribopt._rules.play import GO, Play
from cribopt._support.results import Result
from cribopt._tables.ranks import Floats

# Play-outs that all end alike do not make a result certain. Such a chance is moved by this much.
_NOT_QUITE = 2e-6


@dataclass(frozen=True)
class Reply(Result):
    """One answer to your card: a rank such as `T`, or `go`, with its chance and what it scores.

    `then` is your best card after it, or `go`. It is `None` if you have no card left, if the game
    has ended, or if others play in between. With a score, `win` is your chance after the reply.
    """

    card: str
    chance: float
    points: int
    then: str | None
    win: float | None = None


class Question(NamedTuple):
    """A turn to advise on."""

    situation: Situation
    stakes: Stakes | None = None


class Turn:
    """Lists run over the situation's `ranks`. Nothing is worked out until it is asked for."""

    def __init__(
        self, situation: Situation, stakes: Stakes | None = None, rollout: Rollout | None = None
    ) -> None:
        self.situation, self.stakes, self.rollout = situation, stakes, rollout

    @cached_property
    def search(self) -> CardSearch:
        return search_of(self.situation, self.stakes)

    @cached_property
    def payoffs(self) -> Payoffs:
        return Payoffs(self.search, self.stakes)

    @cached_property
    def _searched(self) -> Outcomes:
        return self.payoffs.outcomes(by_reply=False)

    @cached_property
    def outcomes(self) -> Outcomes:
        if self.rollout:
            return self.rollout.run(partial(played_out, self.situation, self.stakes))
        return self._searched

    @property
    def is_sampled(self) -> bool:
        return bool(self.rollout) or not self.search.is_full

    @property
    def same_chance(self) -> float:
        """Chances closer than this are level. A full search leaves nothing but rounding."""
        return SAME_CHANCE if self.is_sampled else SAME_POINTS

    @cached_property
    def net_points(self) -> list[float]:
        """My points less theirs, from here to the end of the play or of the game."""
        points: list[float] = self.outcomes.points.tolist()
        return points

    def chances(self, race: Race | None = None) -> Floats:
        """My chance in a race, when I play on for match points. With none, it is the win."""
        chances: Floats = self.outcomes.chances(race).round(12).clip(0, 1)
        if self.rollout:
            return self.rollout.doubted(chances, self._searched.chances(race).round(12).clip(0, 1))
        return chances

    @cached_property
    def wins(self) -> list[float]:
        chances: list[float] = self.chances().tolist()
        return chances

    @cached_property
    def match_points(self) -> list[float]:
        assert self.stakes
        worths: list[float] = net_match_points(self.stakes.races, self.chances).tolist()
        return worths

    @property
    def plays_for(self) -> str:
        return self.stakes.plays_for(max(self.wins), self.chances) if self.stakes else POINTS

    @cached_property
    def order(self) -> list[int]:
        """The options, best first. One that goes out at once is ahead of any other."""
        at, stakes = self.situation, self.stakes
        aims = aims_for(self.plays_for, self.wins, lambda: self.match_points) if stakes else None
        order = [each for tier in tiers(self.net_points, aims, self.same_chance) for each in tier]
        if self.rollout and self.search.is_full and self.plays_for == WIN:
            # A hand too rare for the play-outs may be all that separates two cards.
            exact = self._searched.chances().round(9)
            order.sort(key=lambda option: (-self.wins[option], -exact[option]))
        return sorted(order, key=lambda option: not goes_out(at, stakes, at.ranks[option]))

    @property
    def errors(self) -> list[float]:
        """The best option has the error of the runner-up."""
        errors = self.outcomes.errors(self.plays_for, self.order[0])
        errors[self.order[0]] = errors[self.order[1]] if len(errors) > 1 else 0
        each: list[float] = errors.tolist()
        return each

    def best(self) -> Card:
        return card_with(self.situation, self.situation.ranks[self.order[0]])

    def replies(self, option: int, *, with_answers: bool) -> list[Reply]:
        """What the next seat may do after an option, the likeliest first. There are none if no
        other seat is next, or if the card goes out."""
        at, replies = self.situation, []
        laid = at.play.lay(card_of(at.ranks[option] + 1))
        if laid.turn in (at.seat, None) or goes_out(at, self.stakes, at.ranks[option]):
            return []
        outcomes = self.outcomes if self.rollout else self.payoffs.outcomes()
        shares = outcomes.shares[:, option]
        wins = outcomes.by_part()[:, option].round(12).clip(0, 1) if self.stakes else None
        for rank in np.flatnonzero(shares).tolist():
            after = laid.go() if rank == NONE else laid.lay(card_of(rank + 1))
            later, win = self._after(after), None if wins is None else float(wins[rank])
            if self.is_sampled and win in (0, 1) and not later._is_certain(win, self.wins[option]):
                win = abs(win - _NOT_QUITE)
            reply = Reply(
                card=GO if rank == NONE else RANK_LETTERS[rank],
                chance=float(shares[rank]),
                points=0 if rank == NONE else after.plays[-1].points,
                then=later._answer() if with_answers else None,
                win=win,
            )
            replies.append(reply)
        return sorted(replies, key=lambda each: -each.chance)

    def _after(self, play: Play) -> "Turn":
        """Once the play has moved on by my card and a reply."""
        at, stakes, last = self.situation, self.stakes, play.history[-1].card
        if stakes:
            stakes = stakes._replace(
                position=stakes.position.after(play.side_totals, at.play.side_totals)
            )
        shown = [card for card in at.they_hold if last and card.rank == last.rank][:1]
        return Turn(replace(at, play=play, they_hold=without(at.they_hold, shown)), stakes)

    @property
    def _is_over(self) -> bool:
        return bool(self.stakes and self.stakes.position.is_over)

    def _is_certain(self, found: float, before: float) -> bool:
        """Whether a chance of 0 or 1 that a sample `found` here holds. Where there is no card of
        mine to search, it goes by the chance `before` the reply."""
        at = self.situation
        if self._is_over or any(goes_out(at, self.stakes, rank) for rank in at.ranks):
            return True
        return found == (max(self.wins) if at.ranks else before)

    def _answer(self) -> str | None:
        """What I would be advised, if it is my turn."""
        at = self.situation
        if at.play.turn != at.seat or self._is_over:
            return None
        return self.best() if len(at.ranks) > 1 else at.legal[0] if at.legal else GO


def card_with(at: Situation, rank: int) -> Card:
    return next(card for card in at.legal if card.rank == rank + 1)


def goes_out(at: Situation, stakes: Stakes | None, rank: int) -> bool:
    return stakes is not None and at.play.points_with_go(card_of(rank + 1)) >= stakes.races[0].mine
