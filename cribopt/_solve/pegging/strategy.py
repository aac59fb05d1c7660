"""The pegging strategy's file: running totals, out of STEPS, along the tree of the play."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.solution import STEPS

FILE = "strategy.npy.xz"


def encoded(totals: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Nearly every total is 0 or STEPS: a bit for which, a bit for the others, and their values."""
    mixed = (totals > 0) & (totals < STEPS)
    return np.concatenate([np.packbits(totals == STEPS), np.packbits(mixed), totals[mixed]])


def decoded(variant: Variant) -> NDArray[np.uint8]:
    name = store.named(variant, FILE)
    table, size = store.array(name), store.entry(name)["totals"]
    plane = -(-size // 8)
    pure, mixed, values = np.split(table, [plane, 2 * plane])
    totals = np.unpackbits(pure, count=size)
    totals *= STEPS
    totals[np.unpackbits(mixed, count=size).view(np.bool_)] = values
    return totals
