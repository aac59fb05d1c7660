"""The pegging strategy's file: running totals, out of STEPS, along the tree of the play."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store

FILE = "strategy.npy.xz"
STEPS = 240


def encoded(totals: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Nearly every total is 0 or STEPS: a bit for which, a bit for the others, and their values."""
    mixed = (totals > 0) & (totals < STEPS)
    return np.concatenate([np.packbits(totals == STEPS), np.packbits(mixed), totals[mixed]])


def _decoded(name: str) -> NDArray[np.uint8]:
    table, size = store.array(name), store.entry(name)["totals"]
    plane = -(-size // 8)
    pure, mixed, values = np.split(table, [plane, 2 * plane])
    totals = np.unpackbits(pure, count=size)
    totals *= STEPS
    totals[np.unpackbits(mixed, count=size).view(np.bool_)] = values
    return totals


@store.cached
def start_loading(variant: Variant) -> Callable[[], NDArray[np.uint8]]:
    """Unpack the totals on another core, and return a function that waits for them.

    That takes as long as importing numba, so a command does both at once.
    """
    loader = ThreadPoolExecutor(1)
    loading = loader.submit(_decoded, store.named(variant, FILE))
    loader.shutdown(wait=False)
    return loading.result
