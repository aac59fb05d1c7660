"""The points that ranks alone decide, for every hand or crib and starter."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, FIVE_CARD, Variant
from cribopt._tables import store
from cribopt._tables.ranks import COPIES, JACK_INDEX, Floats, Ints, index_of, joined

# By the number of cards held.
FILES = {CRIB_SIZE: "show.npy", FIVE_CARD.kept: store.named(FIVE_CARD, "show.npy")}
KINDS = ("fifteen", "pair", "run")
SCORES = BEST_HAND + 1


@store.cached
def points_by_kind(size: int) -> NDArray[np.uint8]:
    """[kind, so many cards, starter rank], with the kinds of `KINDS`."""
    return store.array(FILES[size])


@store.cached
def points(size: int) -> Floats:
    """[so many cards, starter rank]: fifteens, pairs and runs together."""
    total: Floats = points_by_kind(size).sum(axis=0, dtype=np.float64)
    return total


@store.cached
def crib_points(tossed: int) -> Floats:
    """[my toss, the rest of the crib × starter rank], for a toss of one card or two."""
    cribs = joined(tossed, CRIB_SIZE - tossed)
    return points(CRIB_SIZE).take(cribs, axis=0).reshape(len(cribs), -1)


def heels_of(variant: Variant, starter_ranks: NDArray[np.signedinteger[Any]]) -> Ints:
    """What the dealer pegs for each cut."""
    pegged: Ints = variant.heels * (starter_ranks == JACK_INDEX)
    return pegged


def is_flush(cards: NDArray[np.signedinteger[Any]]) -> NDArray[np.bool_]:
    """For `cards`[..., card], which are indexes into DECK."""
    suited: NDArray[np.bool_] = (cards % COPIES == cards[..., :1] % COPIES).all(axis=-1)
    return suited


def shown(
    cards: NDArray[np.signedinteger[Any]], starter: NDArray[np.signedinteger[Any]], *, crib: bool
) -> Ints:
    """The show of `cards`[..., card] with `starter`[...], for many deals at once."""
    size, (rank, suit) = cards.shape[-1], np.divmod(starter, COPIES)
    flush = np.where(cards[..., 0] % COPIES == suit, size + 1, 0 if crib else size)
    # A bit for the suit of each jack that is held.
    jacks = ((cards // COPIES == JACK_INDEX) << (cards % COPIES)).sum(axis=-1)
    by_rank = points(size)[index_of(cards // COPIES), rank].astype(np.intp)
    total: Ints = by_rank + flush * is_flush(cards) + ((jacks >> suit) & 1) * (rank != JACK_INDEX)
    return total
