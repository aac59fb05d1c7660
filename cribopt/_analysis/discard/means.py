"""The exact mean hand and crib of every toss, without visiting a single crib.

Fifteens, pairs and runs depend on ranks alone, so they are a table times the chances of
(their toss, starter rank). Flushes and nobs have closed forms, since an unseen card of a known
rank is equally likely to be any suit that is left. A card typed without a suit is treated as
unseen in just that way, which averages over every filling.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import show
from cribopt._tables.ranks import (
    COPIES,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    hands,
    joined,
    kinds,
    splits,
)

NO_SUIT = 4
CRIB_FLUSH = CRIB_SIZE + 1
_SUIT_COLUMNS = np.eye(5, 4)
_RANK_COLUMNS = np.eye(RANKS)
_NOT_JACK = 1 - _RANK_COLUMNS[JACK_INDEX]
# A product with ones is quicker than a sum, on arrays this small.
_ONES = np.ones(kinds(CRIB_SIZE - 1))
_EVERY_SUIT = _ONES[:4]


def split_indexes(variant: Variant, ranks: Ints) -> tuple[Ints, Ints]:
    """The table index of each split's keep and toss, for `ranks`[..., place]."""
    split = splits(variant)
    return _index(ranks.take(split.keeps, axis=-1)), _index(ranks.take(split.tosses, axis=-1))


def _index(ranks: Ints) -> Ints:
    """As `index_of`, and quicker for a few small hands."""
    size = ranks.shape[-1]
    if size == 1:
        return ranks[..., 0]
    if size == 3:
        return joined(2, 1)[_index(ranks[..., :2]), ranks[..., 2]]
    pairs = joined(1, 1)[ranks[..., ::2], ranks[..., 1::2]]
    return pairs[..., 0] if size == 2 else joined(2, 2)[pairs[..., 0], pairs[..., 1]]


@cache
def crib_fillers(size: int) -> tuple[Ints, Floats, Floats]:
    """For the cards that complete a crib: [place, hand] ranks, [hand] jacks, and the
    [hand, starter rank] mask of all-different ranks, without which there is no flush."""
    held = counts(size)
    different = (held.max(axis=1, keepdims=True) == 1) & (held == 0)
    return np.ascontiguousarray(hands(size).T), held[:, JACK_INDEX].copy(), different * 1.0


class Holding:
    """One deal, from the rank and the suit of each place."""

    def __init__(self, variant: Variant, ranks: Ints, suits: Ints) -> None:
        self.ranks, self.kept, self.tossed = ranks, variant.kept, variant.tossed
        self.split = splits(variant)
        self.keeps, self.tosses = split_indexes(variant, ranks)
        placed = _RANK_COLUMNS.take(ranks, axis=1)  # [rank, place]
        self.left: Floats = COPIES - placed @ _ONES[: len(ranks)]
        self.cut: Floats = self.left / (RANKS * COPIES - len(ranks))

        typed = _SUIT_COLUMNS.take(suits, axis=0)  # [place, suit]
        free = 1 - placed @ typed
        # [rank, suit]: the chance that an unseen card of this rank has this suit.
        self.suit: Floats = free / np.maximum(free @ _EVERY_SUIT, 1)[:, None]
        # [split, suit]: whether the cards kept, or tossed, were all typed in this suit.
        self.keep_suited = self.split.kept @ typed == self.kept
        self.toss_suited = self.split.tossed @ typed == self.tossed
        # [place, suit]: the chance that this card is the jack of this suit.
        self.jack: Floats | None = None
        if self.left[JACK_INDEX] < COPIES:
            untyped = suits[:, None] == NO_SUIT
            self.jack = placed[JACK_INDEX, :, None] * (typed + untyped * self.suit[JACK_INDEX])

    def means(self, chances: Sequence[Floats]) -> tuple[Floats, list[Floats]]:
        """The hand, and the crib under each [rest of the crib, starter rank] table of chances.

        Each is [split].
        """
        starter = self.cut @ self.suit
        hand = self.keep_suited * (self.kept + starter)
        my_nobs: Floats | float = 0.0
        if self.jack is not None:
            nobs = self.jack * (starter - self.cut[JACK_INDEX] * self.suit[JACK_INDEX])
            hand += self.split.kept @ nobs
            my_nobs = self.split.tossed @ nobs

        places, jacks, different = crib_fillers(CRIB_SIZE - self.tossed)
        all_in_suit = self.suit.take(places, axis=0).prod(axis=0)
        crib_points = show.crib_points(self.tossed).take(self.tosses, axis=0)
        cribs = []
        for chance in chances:
            their_nobs = (jacks @ chance * _NOT_JACK) @ self.suit * self.suit[JACK_INDEX]
            flush = _ONES[: len(chance)] @ ((chance * different) @ self.suit * all_in_suit)
            by_suit = self.toss_suited * (CRIB_FLUSH * flush) + their_nobs + my_nobs
            cribs.append(crib_points @ chance.ravel() + by_suit @ _EVERY_SUIT)
        by_rank = show.points(self.kept).take(self.keeps, axis=0) @ self.cut
        return by_rank + hand @ _EVERY_SUIT, cribs
