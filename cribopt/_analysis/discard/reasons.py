"""What separates two tosses at a score.

The gap between their chances is split three ways. The hand's part and the crib's are found by
changing each in turn while the pegging stays average, and the rest is the pegging's.
"""

import numpy as np

from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.discard.two_handed_deal import TwoHandedDeal
from cribopt._analysis.pegging.evidence import (
    CRIB,
    HAND,
    PEGGING,
    THEIR_PEGGING,
    Evidence,
    thresholds,
)
from cribopt._analysis.winning.goals import DECIDED, SKUNK, WIN
from cribopt._analysis.winning.races import Race
from cribopt._tables.keeps import SPREAD
from cribopt._tables.ranks import RANKS, Floats
from cribopt._tables.show import SCORES


class Comparison:
    """Two tosses of one seat, in the race that does most to put the first ahead."""

    def __init__(self, first: TossValue, second: TossValue) -> None:
        self._at_score = at_score(first)
        self._odds, self._splits = self._at_score.odds, [source_of(first)[1], source_of(second)[1]]
        races = [self._odds.game] if first.plays_for == WIN else self._odds.stakes.races
        # In a decided game the race to the finish matters only if a toss reopens it.
        if first.plays_for == SKUNK and self._gap(races[0]) < DECIDED:
            races = races[1:]
        self.race: Race = max(races, key=lambda race: race.worth * self._gap(race))

        deal = self._odds.deals[0]
        self._hand, self._crib = deal.hand[self._splits], deal.crib[self._splits]
        both, hand_alone, neither = self._valued(
            self._hand[[0, 0, 1]], self._crib[[0, 1, 1]]
        ).tolist()
        self.parts = {HAND: hand_alone - neither, CRIB: both - hand_alone}
        if self._odds.values.model.pegging:
            self.parts[PEGGING] = self._gap(self.race) - (both - neither)

    def _gap(self, race: Race) -> float:
        first, second = self._odds.chances(race)[self._splits]
        return float(first - second)

    def _valued(self, hand: Floats, crib: Floats) -> Floats:
        each = [deal.by_starter(self.race, hand, crib, None) for deal in self._odds.deals]
        chances = np.mean(each, axis=0)
        valued: Floats = chances @ self._odds.values.holding.cut
        return valued

    def evidence(self, part: str, *, rolls_out: bool = True) -> Evidence | None:
        """The one threshold that accounts for most of a part, if any favours the first toss. Near
        the end, the pegging has none without `rolls_out`."""
        found = self._of_pegging(rolls_out) if part == PEGGING else self._of_show(part)
        best = max(found, default=None)
        # The same cuts often meet several thresholds. The plainest is the one that gets there.
        plain = [each for each in found if each.source == HAND and each.points == self.race.mine]
        return plain[0] if plain and best and np.isclose(plain[0].first, best.first) else best

    def _of_show(self, part: str) -> list[Evidence]:
        mine, crib = self._hand, self._crib
        each_score = np.eye(SCORES)[:, None].repeat(RANKS, axis=1)
        if part == HAND:
            worth, chances = self._valued(each_score, crib[:1]), mine
        else:
            worth, chances = self._valued(mine[:1], each_score), crib
        return thresholds(self.race, part, self._odds.values.holding.cut @ chances, worth)

    def _of_pegging(self, rolls_out: bool) -> list[Evidence]:
        """A larger table's pegging is spread over too many seats for one threshold to tell."""
        if not isinstance(deal := self._odds.deals[0], TwoHandedDeal):
            return []
        if deal.learnt_share(self.race):
            if not rolls_out:
                return []
            pegged = np.zeros((2, SPREAD, SPREAD))
            for room, split in zip(pegged, self._splits, strict=True):
                spread = self._at_score.outlook(split, self.race).with_heels[:SPREAD, :SPREAD]
                room[: len(spread), : spread.shape[1]] = spread
        else:
            pegged = deal.pegging(np.array(self._splits))
        by_cut = deal.by_pegging(self.race, self._hand, self._crib)[0]
        worth = np.tensordot(self._odds.values.holding.cut, by_cut, 1)
        (average,) = deal.pegging(None)
        by_mine, by_theirs = worth @ average.sum(axis=0), average.sum(axis=1) @ worth
        return [
            *thresholds(self.race, PEGGING, pegged.sum(axis=2), by_mine),
            *thresholds(self.race, THEIR_PEGGING, pegged.sum(axis=1), by_theirs),
        ]
