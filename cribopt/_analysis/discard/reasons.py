"""What separates two tosses at a score.

The gap between their chances is split three ways. The hand's part and the crib's are those of the
first guess, in which the pegging is as usual, and the rest is the pegging's.
"""

from functools import partial

import numpy as np

from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.discard.rollouts import won
from cribopt._analysis.pegging.evidence import (
    CRIB,
    HAND,
    PEGGING,
    Evidence,
    pegging_thresholds,
    thresholds,
)
from cribopt._analysis.winning.goals import DECIDED, SKUNK, WIN
from cribopt._analysis.winning.races import Race
from cribopt._engine.deal import joined
from cribopt._tables.ranks import Floats
from cribopt._tables.show import SCORES


class Comparison:
    """Two tosses of one seat, in the race that does most to put the first ahead."""

    def __init__(self, first: TossValue, second: TossValue) -> None:
        self._at_score = at_score(first)
        self._odds, self._splits = self._at_score.odds, [source_of(first)[1], source_of(second)[1]]
        races = [self._odds.game] if first.plays_for == WIN else self._odds.races
        # In a decided game the race to the finish matters only if a toss reopens it.
        if first.plays_for == SKUNK and self._gap(races[0]) < DECIDED:
            races = races[1:]
        self.race: Race = max(races, key=lambda race: race.worth * self._gap(race))

        values = self._odds.values
        self._usual, slope = self._odds.by_show(self.race)
        self._hands = values.hand_spread.by_starter[self._splits]  # [toss, starter rank, show]
        self._crib_slope = (self._hands[0] * slope).sum()
        self.parts = {
            HAND: float(((self._hands[0] - self._hands[1]) * self._usual).sum()),
            CRIB: float(self._crib_slope * np.subtract(*values.crib[self._splits])),
        }
        if values.model.pegging:
            self.parts[PEGGING] = self._gap(self.race) - sum(self.parts.values())

    def _gap(self, race: Race) -> float:
        first, second = self._odds.chances(race)[self._splits]
        return float(first - second)

    def evidence(self, part: str) -> Evidence | None:
        """The one threshold that accounts for most of a part, if any favours the first toss."""
        found = (
            self._of_pegging()
            if part == PEGGING
            else thresholds(self.race, part, *self._of_show(part))
        )
        best = max(found, default=None)
        # The same cuts often meet several thresholds. The plainest is the one that gets there.
        plain = [each for each in found if each.source == HAND and each.points == self.race.mine]
        return plain[0] if plain and best and np.isclose(plain[0].first, best.first) else best

    def _of_show(self, part: str) -> tuple[Floats, Floats]:
        """The chances of [toss, points], and my chance of winning with so many."""
        values = self._odds.values
        if part == HAND:
            return self._hands.sum(axis=1), values.holding.cut @ self._usual
        return values.crib_spread.overall[self._splits], self._crib_slope * np.arange(SCORES)

    def _of_pegging(self) -> list[Evidence]:
        """A role with two seats is spread too widely for one threshold to tell."""
        if len(self._odds.values.seats) > 1:
            return []
        (first,), (second,) = (self._at_score.played(split, self.race) for split in self._splits)
        ends = joined([first.ends, second.ends])
        weights = np.eye(2).repeat(first.ends.size, axis=1) / first.ends.size
        chances = partial(won, self._odds.values.model, first, self.race)
        return pegging_thresholds(self.race, first.seat, first.need, ends, weights, chances)
