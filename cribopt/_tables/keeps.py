"""What each keep pegs, stored so that advice on a toss needs no search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import Floats, Ints

VALUE_FILES = {"skilled": "pegging_skilled.npy", "random": "pegging_random.npy"}
LEAD_FILE = "leads.npy"
UNITS_A_POINT = 2000
SPREAD_FILE = "pegging_spreads.npy.xz"
# A spread has room for 0 to 15 points a seat. The last place takes any more.
SPREAD = 16
# A larger table has these in place of the values and the spreads.
SIDE_FILE, USUAL_FILE = "pegging_sides.npy", "pegging_usual.npy"


@store.cached
def _table(variant: Variant, file: str) -> NDArray[Any]:
    return store.array(store.named(variant, file))


def net_pegging(variant: Variant, opponent: str, keeps: Ints, tosses: Ints) -> Floats:
    """[seat, choice]: my side's pegging less the mean of the others', with the score ignored.

    A larger table's is learnt against skilled keeps alone, and does not go by the toss.
    """
    if store.is_solved(variant):
        net: Floats = _table(variant, VALUE_FILES[opponent])[:, keeps, tosses] / UNITS_A_POINT
        return net
    return net_of(side_pegging(variant, keeps))


def side_pegging(variant: Variant, keeps: Ints) -> Floats:
    """[seat, keep, side from the seat's own]: what each side pegs at a larger table."""
    means: Floats = _table(variant, SIDE_FILE)[:, keeps] / UNITS_A_POINT
    return means


def net_of(by_side: Floats) -> Floats:
    """The first side's points less the mean of the others', along the last axis."""
    net: Floats = by_side[..., 0] - by_side[..., 1:].mean(axis=-1)
    return net


def usual_side_pegging(variant: Variant) -> Floats:
    """[side, points]: the chance that a side at a larger table pegs so many."""
    return _table(variant, USUAL_FILE)


def leads(variant: Variant) -> NDArray[np.uint8]:
    """[keep, toss]: the rank index of the best lead."""
    return _table(variant, LEAD_FILE)


def pegging_spreads(variant: Variant, seat: int, keeps: Ints) -> Floats:
    """[keep, my points, theirs], when both follow the solution."""
    # Square roots are stored, so that a byte is fine enough for the common and the rare alike.
    weights = _table(variant, SPREAD_FILE)[seat, keeps].astype(np.float64) ** 2
    spreads: Floats = weights / weights.sum(axis=(1, 2), keepdims=True)
    return spreads


@store.cached
def average_spread(variant: Variant, seat: int) -> Floats:
    """[my points, theirs], over all the keeps of a skilled player."""
    rates = skilled(variant, seat).keep_rates
    return np.tensordot(rates, pegging_spreads(variant, seat, np.arange(len(rates))), 1)
