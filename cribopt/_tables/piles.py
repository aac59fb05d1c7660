"""The pairs and runs of the play, as a machine with a state for each pile.

A state stands for the last cards of a count, as far back as they could still score. State 0 is a
new count. Moves are rank indexes, and the last move is no card.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._tables import store

FILE = "piles.npy.xz"
# So many of a pile's last cards are listed.
DEPTH = 3


class Piles(NamedTuple):
    after: NDArray[np.int32]  # [state, move]: the next state
    points: NDArray[np.int32]  # [state, move]
    top: NDArray[np.int32]  # [state, depth]: the last ranks, or the move that is no card


@store.cached
def piles() -> Piles:
    table = store.array(FILE)
    return Piles(*(table[field].astype(np.int32) for field in Piles._fields))
