"""What each keep pegs, stored so that advice on a toss needs no search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.position import SEATS
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import Floats, Ints

VALUE_FILES = {"skilled": "pegging_skilled.npy", "random": "pegging_random.npy"}
LEAD_FILE = "leads.npy"
UNITS_A_POINT = 2000
SPREAD_FILE = "pegging_spreads.npy.xz"
# A spread has room for 0 to 15 points a seat. The last place takes any more.
SPREAD = 16


@store.cached
def _units(opponent: str) -> NDArray[Any]:
    return store.array(VALUE_FILES[opponent])


def net_pegging(opponent: str, keeps: Ints, tosses: Ints) -> Floats:
    """[seat, choice]: my pegging less theirs, when both follow the solution."""
    net: Floats = _units(opponent)[:, keeps, tosses] / UNITS_A_POINT
    return net


@store.cached
def leads() -> NDArray[np.uint8]:
    """[keep, toss]: the rank index of pone's best lead."""
    return store.array(LEAD_FILE)


@store.cached
def _spread_roots() -> NDArray[np.uint8]:
    """Square roots of chances, so that a byte is fine enough for the common and the rare alike."""
    return store.array(SPREAD_FILE)


def pegging_spreads(role: str, keeps: Ints) -> Floats:
    """[keep, my points, theirs], when both follow the solution."""
    weights = _spread_roots()[SEATS[role], keeps].astype(np.float64) ** 2
    spreads: Floats = weights / weights.sum(axis=(1, 2), keepdims=True)
    return spreads


@store.cached
def average_spread(role: str) -> Floats:
    """[my points, theirs], over all the keeps of a skilled player."""
    rates = skilled(role).keep_rates
    return np.tensordot(rates, pegging_spreads(role, np.arange(len(rates))), 1)
