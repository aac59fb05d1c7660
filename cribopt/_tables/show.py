"""The points that ranks alone decide, for every four cards and starter."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, SIX_CARD
from cribopt._tables import store
from cribopt._tables.ranks import COPIES, JACK_INDEX, KEPT, Floats, Ints, index_of, joined

FILE = "show.npy"
KINDS = ("fifteen", "pair", "run")
# Plain numbers, which compiled kernels can read.
SCORES = BEST_HAND + 1
HAND_FLUSH, FULL_FLUSH = KEPT, KEPT + 1
HEELS_POINTS = SIX_CARD.heels


@store.cached
def points_by_kind() -> NDArray[np.uint8]:
    """[kind, four cards, starter rank], with the kinds of `KINDS`."""
    return store.array(FILE)


@store.cached
def points() -> Floats:
    """[four cards, starter rank]: fifteens, pairs and runs together."""
    total: Floats = points_by_kind().sum(axis=0, dtype=np.float64)
    return total


@store.cached
def crib_points(tossed: int) -> Floats:
    """[my toss, the rest of the crib × starter rank], for a toss of one card or two."""
    cribs = joined(tossed, CRIB_SIZE - tossed)
    return points().take(cribs, axis=0).reshape(len(cribs), -1)


def is_flush(cards: NDArray[np.signedinteger[Any]]) -> NDArray[np.bool_]:
    """For `cards`[..., card], which are indexes into DECK."""
    suited: NDArray[np.bool_] = (cards % COPIES == cards[..., :1] % COPIES).all(axis=-1)
    return suited


def shown(
    cards: NDArray[np.signedinteger[Any]], starter: NDArray[np.signedinteger[Any]], *, crib: bool
) -> Ints:
    """The show of `cards`[..., card] with `starter`[...], for many deals at once."""
    rank, suit = np.divmod(starter, COPIES)
    flush = np.where(cards[..., 0] % COPIES == suit, FULL_FLUSH, 0 if crib else HAND_FLUSH)
    # A bit for the suit of each jack that is held.
    jacks = ((cards // COPIES == JACK_INDEX) << (cards % COPIES)).sum(axis=-1)
    by_rank = points()[index_of(cards // COPIES), rank].astype(np.intp)
    total: Ints = by_rank + flush * is_flush(cards) + ((jacks >> suit) & 1) * (rank != JACK_INDEX)
    return total
