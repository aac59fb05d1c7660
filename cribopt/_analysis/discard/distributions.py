"""Whole distributions of the hand and the crib, and where their points come from."""

from functools import cached_property

import numpy as np

from cribopt._analysis.discard.means import Holding, crib_fillers
from cribopt._rules.variant import CRIB_SIZE
from cribopt._tables import show
from cribopt._tables.ranks import JACK_INDEX, RANKS, Floats, Ints, counts, joined
from cribopt._tables.show import SCORES

# Far below the chance of any one crib, and far above the noise of subtracting chances.
_NOISE = 1e-14


class Spread:
    """The show of `size` cards, for each split of a holding.

    Arguments broadcast to [split, cards that I cannot see, starter rank].
    """

    def __init__(
        self,
        size: int,
        cards: Ints,
        chance: Floats,
        full_flush: Floats,
        nobs: Floats,
        held_flush: Floats,
    ) -> None:
        nobs[..., JACK_INDEX] = 0
        self._size, self._cards, self._chance = size, cards, chance
        self._full_flush, self._nobs, self._held_flush = full_flush, nobs, held_flush

    @cached_property
    def by_starter(self) -> Floats:
        """[split, starter rank, score]: the chance of both."""
        splits = len(self._cards)
        room = SCORES + self._size + 2  # Impossible cases carry no chance, but need a place.
        cells = show.points(self._size).take(self._cards, axis=0).astype(np.intp)
        cells += room * np.arange(splits * RANKS).reshape(splits, 1, RANKS)
        # A jack inside a flush with the starter is always nobs.
        jack = counts(self._size)[self._cards, JACK_INDEX, None] > 0
        nobs_alone = self._nobs - self._full_flush * jack
        cases = (
            (self._size + 1 + jack, self._full_flush),
            (1, nobs_alone),
            (self._held_flush.astype(np.intp), 1 - self._full_flush - nobs_alone),
        )
        table = np.zeros(splits * RANKS * room)
        for bonus, share in cases:
            table += np.bincount(
                (cells + bonus).ravel(), (share * self._chance).ravel(), len(table)
            )
        table[table < _NOISE] = 0
        return table.reshape(splits, RANKS, room)[:, :, :SCORES]

    @cached_property
    def overall(self) -> Floats:
        """[split, score]."""
        chances: Floats = self.by_starter.sum(axis=1)
        return chances

    @cached_property
    def sources(self) -> dict[str, Floats]:
        """The mean points of each split from fifteens, pairs, runs, flush and nobs."""
        by_kind = show.points_by_kind(self._size)[:, self._cards] * 1.0
        points = dict(zip(show.KINDS, by_kind, strict=True))
        points["flush"] = self._held_flush + self._full_flush * (self._size + 1 - self._held_flush)
        points["nobs"] = self._nobs
        return {kind: (each * self._chance).sum(axis=(1, 2)) for kind, each in points.items()}


def hand_spread(holding: Holding) -> Spread:
    suit = holding.suit.T  # [suit, starter rank]
    return Spread(
        size=holding.kept,
        cards=holding.keeps[:, None],
        chance=holding.cut,
        full_flush=(holding.keep_suited @ suit)[:, None],
        nobs=(_jacks(holding, holding.split.kept) @ suit)[:, None],
        held_flush=holding.kept * holding.keep_suited.sum(axis=1, dtype=np.float64)[:, None, None],
    )


def crib_spread(holding: Holding, chance: Floats) -> Spread:
    suit = holding.suit.T
    rest = CRIB_SIZE - holding.tossed
    places, jacks, different = crib_fillers(rest)
    all_in_suit = holding.suit[places].prod(axis=0)  # [rest of the crib, suit]
    mine = _jacks(holding, holding.split.tossed) @ suit
    return Spread(
        size=CRIB_SIZE,
        cards=joined(holding.tossed, rest)[holding.tosses],
        chance=chance,
        full_flush=(holding.toss_suited[:, None] * all_in_suit) @ suit * different,
        nobs=mine[:, None] + jacks[:, None] * (holding.suit[JACK_INDEX] @ suit),
        held_flush=np.zeros(1),
    )


def _jacks(holding: Holding, chosen: Floats) -> Floats:
    """[split, suit]: the chance that the chosen cards include the jack of each suit."""
    return np.zeros((len(chosen), 4)) if holding.jack is None else chosen @ holding.jack
