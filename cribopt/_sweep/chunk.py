"""The means of every toss, for many deals of one shape. It is `Holding.means`, in bulk.

Arrays have the axes [split, class of suits, deal of ranks], with a length of 1 along any that
they do not depend on. Splits are in the order of `ranks.splits`.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.means import CRIB_FLUSH
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import Seats
from cribopt._rules.variant import CRIB_SIZE
from cribopt._sweep.crib_chances import crib_chances
from cribopt._sweep.suits import classes_of
from cribopt._tables import keeps, show, store
from cribopt._tables.ranks import (
    COPIES,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    index_of,
    kinds,
    splits,
)


class Means(NamedTuple):
    """One role's. At a larger table each is the mean over that role's seats."""

    hand: Floats
    crib: Floats
    peg: Floats  # 0 where the model leaves pegging out
    total: Floats


class Chunk:
    """Some deals of ranks, `ranks`[place, deal], in every class of suits."""

    def __init__(self, model: Model, chairs: Mapping[str, Seats], ranks: Ints) -> None:
        self.model, self.variant, self.chairs, self.ranks = model, model.variant, chairs, ranks
        self.split = splits(self.variant)
        self.classes = classes_of(self.variant, ranks[:, 0])
        self.shape = (len(self.split.keeps), len(self.classes.weight), ranks.shape[1])
        # The places in `hands` of the ranks that are dealt, kept and tossed.
        self.dealt = index_of(ranks.T)[None, None]
        self.keeps, self.tosses = (
            index_of(ranks[places].swapaxes(1, 2))[:, None]
            for places in (self.split.keeps, self.split.tosses)
        )
        self._left = COPIES - counts(self.variant.dealt)[self.dealt.ravel()]  # [deal, rank]
        self._jacks = (ranks == JACK_INDEX) * 1.0

    def means(self, role: str) -> Means:
        seats, model = self.chairs[role], self.model
        crib, peg = self._crib(seats), np.zeros(self.keeps.shape)
        if model.pegging:
            by_seat = keeps.net_pegging(self.variant, model.opponent, self.keeps, self.tosses)
            peg = by_seat[list(seats)].mean(axis=0)
        total = model.crib_share(role) * crib
        total += self._hand
        total += peg
        return Means(self._hand, crib, peg, total)

    @cached_property
    def _hand(self) -> Floats:
        kept, classes = self.variant.kept, self.classes
        cut = self._left / (len(DECK) - self.variant.dealt)
        by_rank = np.einsum("sdr,dr->sd", show.points(kept)[self.keeps[:, 0]], cut)
        flush = classes.flush * (kept + classes.starter.T[self.split.keeps[:, 0]])
        hand: Floats = by_rank[:, None] + flush[..., None]
        self._add_nobs(hand, self.split.kept)
        return hand

    def _add_nobs(self, points: Floats, chosen: Floats) -> None:
        """What my own jacks add, among the cards `chosen`[split, place]."""
        if self._jacks.any():
            by_place = (chosen[:, None] * self.classes.starter).reshape(-1, len(self._jacks))
            points += (by_place @ self._jacks).reshape(self.shape)

    def _crib(self, seats: Seats) -> Floats:
        tossed, classes = self.variant.tossed, self.classes
        chances = crib_chances(self.model, seats, self._left)
        # [rank, deal]: the chance that an unseen card of this rank is one particular card.
        each = 1 / np.maximum(self._left.T, 1)

        # Their jack must be of a suit whose own I do not hold, and the starter of that suit too.
        starters = (chances @ counts(CRIB_SIZE - tossed)[:, JACK_INDEX]).T * each
        starters[JACK_INDEX] = 0
        mine = classes.holdings @ np.take_along_axis(starters, self.ranks, axis=0)
        nobs = (starters.sum(axis=0) - mine) * (1 - classes.holdings @ self._jacks)

        chances = chances.reshape(len(chances), -1)
        by_rank = np.take_along_axis((chances @ _crib_points(tossed)).T, self.tosses[:, 0], axis=0)
        crib: Floats = self._flushes(chances, each).take(classes.toss_holding, axis=0)
        crib += by_rank[:, None]
        crib += classes.holds @ nobs * each[JACK_INDEX]
        self._add_nobs(crib, self.split.tossed)
        return crib

    def _flushes(self, chances: Floats, each: Floats) -> Floats:
        """[holding, deal]: what a flush adds to the crib, if my toss comes from that holding.

        The other cards must have different ranks, and none that the holding has. Those that have
        one are taken away by inclusion and exclusion.
        """
        sets = _rank_sets(CRIB_SIZE - self.variant.tossed + 1)
        in_suit = chances.take(sets.cells, axis=1).sum(axis=1).T * each[sets.ranks].prod(axis=0)
        containing = np.vstack([sets.contain @ in_suit, in_suit, np.zeros(len(chances))])
        held = (self.classes.holdings @ 2.0**self.ranks).astype(np.intp)
        parts = np.take_along_axis(containing, sets.row[held], axis=0)
        flushes: Floats = CRIB_FLUSH * (self.classes.signs @ parts)
        flushes[0] = 0
        return flushes


@store.cached
def _crib_points(tossed: int) -> Floats:
    """[starter rank × the rest of the crib, my toss]."""
    by_toss = show.crib_points(tossed).reshape(kinds(tossed), -1, RANKS)
    return by_toss.T.reshape(-1, kinds(tossed))


class _RankSets(NamedTuple):
    """The sets of so many different ranks, which the rest of a crib and a starter may have."""

    ranks: Ints  # [place, set]
    cells: Ints  # [place, set]: starter rank × rest of the crib, with that place as the starter
    contain: Floats  # [smaller set, set]
    row: Ints  # [ranks as bits]: its place among the smaller sets and then these, or else −1


@cache
def _rank_sets(size: int) -> _RankSets:
    ranks = np.array(list(combinations(range(RANKS), size)))
    rests = np.array([index_of(np.delete(ranks, place, axis=1)) for place in range(size)])
    codes, every = (1 << ranks).sum(axis=1), np.arange(2**RANKS)
    smaller = every[np.bitwise_count(every) < size]
    row = np.full(len(every), -1)
    row[np.hstack([smaller, codes])] = np.arange(len(smaller) + len(codes))
    contain = (smaller[:, None] & codes == smaller[:, None]) * 1.0
    return _RankSets(ranks.T.copy(), ranks.T * kinds(size - 1) + rests, contain, row)
