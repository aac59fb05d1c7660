"""Columns of cards as text, with no Python string for each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.cards import DECK

_SPACED = np.array([f"{card} " for card in DECK], "S3").view(np.uint8).reshape(len(DECK), -1)


def spelled(cards: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    """[place, row] indexes into `DECK`, as a row of ASCII each."""
    letters = _SPACED.take(cards.T, axis=0).reshape(cards.shape[1], 3 * len(cards))[:, :-1]
    return np.ascontiguousarray(letters).view(f"S{letters.shape[1]}")[:, 0]


def as_text(column: NDArray[np.bytes_]) -> Any:
    """The same as an Arrow array."""
    import pyarrow as pa

    return pa.array(column, pa.string())
