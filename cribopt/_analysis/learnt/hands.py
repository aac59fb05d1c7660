"""Every hand of up to four ranks as one number, its row, so that cards move by look-up.

Row 0 is the empty hand, which also stands for a toss that is not known.
"""

import numpy as np
from numpy.typing import ArrayLike

from cribopt._tables import show, store
from cribopt._tables.ranks import (
    COPIES,
    FIRST_ROW,
    MOST_KEPT,
    RANKS,
    SIZES,
    Ints,
    Shorts,
    Singles,
    counts,
    index_of,
    joined,
)
from cribopt._tables.show import SCORES

Numbers = Ints | Shorts

SIZE = np.repeat(np.arange(MOST_KEPT + 1), SIZES).astype(np.int16)  # [row]
# [row, rank]: how many the hand holds.
HELD = np.concatenate([counts(size) for size in range(MOST_KEPT + 1)]).astype(np.int16)

# [row, move]: the hand with a card more, or a card fewer. A go, in the last column, changes none.
WITH = np.repeat(np.arange(len(SIZE), dtype=np.int16)[:, None], RANKS + 1, axis=1)
WITHOUT = WITH.copy()
for _size in range(MOST_KEPT):
    _smaller = FIRST_ROW[_size] + np.arange(SIZES[_size])
    _larger = FIRST_ROW[_size + 1] + joined(_size, 1)
    WITH[_smaller, :RANKS] = _larger
    WITHOUT[_larger, np.arange(RANKS)] = _smaller[:, None]


def row_of(ranks: ArrayLike) -> Shorts:
    """The row of each hand of rank indexes along the last axis."""
    held = np.asarray(ranks, np.intp)
    rows: Shorts = (FIRST_ROW[held.shape[-1]] + index_of(held)).astype(np.int16)
    return rows


@store.cached
def prospects(full_size: int) -> Singles:
    """[row, starter rank, points]: the chance that ranks alone show at least so many, once
    random cards have filled it to a size. It serves for part of a keep, and part of a crib."""
    full = show.points(full_size)[:, :, None] >= np.arange(SCORES + 1)
    table = np.zeros((len(SIZE), RANKS, SCORES + 1), np.float32)
    table[FIRST_ROW[full_size] :][: len(full)] = full
    for size in reversed(range(full_size)):
        rows = slice(FIRST_ROW[size], FIRST_ROW[size + 1])
        shares = (COPIES - HELD[rows]).astype(np.float32) / (RANKS * COPIES - size)
        for rank in range(RANKS):
            table[rows] += shares[:, rank, None, None] * table[WITH[rows, rank]]
    return table
