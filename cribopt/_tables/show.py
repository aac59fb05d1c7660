"""The points that ranks alone decide, for every four cards and starter."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, SIX_CARD
from cribopt._tables import store
from cribopt._tables.ranks import KEPT, Floats, joined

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
