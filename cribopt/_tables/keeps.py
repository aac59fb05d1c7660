"""What each keep pegs, stored so that advice on a toss needs no search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._support.choices import PEGGING_OPPONENTS
from cribopt._tables import store
from cribopt._tables.ranks import Floats, Ints

VALUE_FILES = {opponent: f"pegging_{opponent}.npy" for opponent in PEGGING_OPPONENTS}
LEAD_FILE, LEAD_VALUE_FILE = "leads.npy", "lead_values.npy"
SIDE_FILE, USUAL_FILE = "pegging_sides.npy", "pegging_usual.npy"
UNITS_A_POINT = 2000
# A side that pegs more in a deal is counted as pegging this.
MOST_PEGGED = 40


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
    """[seat, keep, side from the seat's own]: what each side pegs."""
    means: Floats = _table(variant, SIDE_FILE)[:, keeps].astype(np.float64) / UNITS_A_POINT
    return means


def net_of(by_side: Floats) -> Floats:
    """The first side's points less the mean of the others', along the last axis."""
    net: Floats = by_side[..., 0] - by_side[..., 1:].mean(axis=-1)
    return net


def usual_side_pegging(variant: Variant) -> Floats:
    """[side, points]: the chance that a side pegs so many."""
    return _table(variant, USUAL_FILE)


def leads(variant: Variant) -> NDArray[np.uint8]:
    """[keep, toss]: the rank index of the best lead."""
    return _table(variant, LEAD_FILE)


def lead_values(variant: Variant) -> Floats:
    """[keep, rank]: net pegging after each lead, and −∞ for no such lead."""
    return _table(variant, LEAD_VALUE_FILE).astype(np.float64)
