"""What lets the same lines run under numpy, for advice, and under JAX, for training.

Such code asks an array for its library, which is `xp` by convention. It never branches on data or
writes in place, and its shapes are fixed.
"""

from typing import Any

import numpy as np

# An array of either library.
Array = Any


def library_of(array: Array) -> Any:
    return np if isinstance(array, (np.ndarray, np.generic)) else array.__array_namespace__()


def look_up(table: Array, index: Array) -> Array:
    """Rows of a table. An index past either end takes the row at that end."""
    if type(index) is np.ndarray:  # The method is twice as quick to call.
        return table.take(index, 0, None, "clip")
    return library_of(index).take(table, index, axis=0, mode="clip")


def pick(values: Array, index: Array) -> Array:
    """[deal], from `values`[seat or side, deal] and the `index`[deal] of one."""
    xp, picked = library_of(index), values[0]
    for at in range(1, len(values)):
        picked = xp.where(index == at, values[at], picked)
    return picked


def affine(rows: Array, layer: Array) -> Array:
    """[row, output], for `rows`[row, input] and a `layer`[input, output] with a last row of biases.

    numpy has no BLAS in a browser, where `_web/simd.py` puts a quicker function in its place.
    """
    return rows @ layer[:-1] + layer[-1]


def softmax(logits: Array) -> Array:
    weights = library_of(logits).exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def logistic(log_odds: Array) -> Array:
    return 0.5 + 0.5 * library_of(log_odds).tanh(0.5 * log_odds)


def drawn(chances: Array, luck: Array) -> Array:
    """A place along the last axis of some chances, for `luck` from 0 up to 1."""
    totals = chances.cumsum(axis=-1)
    return (totals < totals[..., -1:] * (1 - luck[..., None])).sum(axis=-1)
