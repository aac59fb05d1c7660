"""Each side's chance of winning from each score, at the start of a deal.

A table goes by holes to go, so that one serves every target. It gives the skunks too, since to
escape one is to win a race whose finish is the skunk line. Side 0 is the one that leads.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.position import TARGETS
from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.ranks import Floats, Shorts, Singles

FILE = "wins.npy.xz"
LONGEST = max(TARGETS)
HOLES = LONGEST + 1
# Three sides have so many scores that each chance is stored coarsely, as the angle whose squared
# sine it is. That is finest near 0 and 1, and never further off than 1 in 10,000.
_ANGLE = np.pi / 2 / 2**13


def packed(table: Floats) -> NDArray[Any]:
    """What is stored of [side, each side's holes to go…]. The first side's is left out."""
    if len(table) == 2:
        return np.asarray(table[1], np.float32)
    angles = np.rint(np.arcsin(np.sqrt(table[1:].clip(0, 1))) / _ANGLE).astype(np.int16)
    # Second differences of a smooth table are small, and compress well.
    steps: Shorts = np.diff(angles, 2, prepend=np.zeros((*angles.shape[:-1], 2), np.int16))
    return steps


@store.cached
def by_side(variant: Variant) -> Singles:
    """[side, each side's holes to go…]. A side with none to go has won."""
    stored = store.array(store.named(variant, FILE))
    if variant.side_count == 2:
        return np.array([1 - stored, stored])
    angles = stored.cumsum(axis=-1, dtype=np.int16).cumsum(axis=-1, dtype=np.int16)
    table = np.empty((variant.side_count, *stored.shape[1:]), np.float32)
    chances = (np.sin(np.arange(angles.max() + 1) * _ANGLE) ** 2).astype(np.float32)
    for holes in range(table.shape[1]):  # In slices, since a browser never gives memory back.
        table[1:, holes] = chances[angles[:, holes]]
        table[0, holes] = np.maximum(1 - table[1:, holes].sum(axis=0), 0)
    return table
