"""The points that ranks alone decide, for every hand or crib and starter."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, FIVE_CARD
from cribopt._tables import store
from cribopt._tables.ranks import Floats, joined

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
