"""What each keep pegs, stored so that advice on a toss needs no search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._tables import store
from cribopt._tables.ranks import Floats, Ints

VALUE_FILES = {"skilled": "pegging_skilled.npy", "random": "pegging_random.npy"}
LEAD_FILE = "leads.npy"
UNITS_A_POINT = 2000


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
