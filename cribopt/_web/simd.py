"""In a browser, the networks' layers are multiplied by a WebAssembly SIMD library."""

from collections.abc import Callable

import numpy as np

from cribopt._engine import arrays
from cribopt._tables.ranks import Singles


def multiply_with(fill: Callable[[Singles, Singles, Singles], None]) -> None:
    """`fill` takes the arguments of `arrays.affine`, and then an array for the result."""

    def affine(rows: arrays.Array, layer: arrays.Array) -> arrays.Array:
        result = np.empty((len(rows), layer.shape[1]), np.float32)
        if result.size:
            fill(np.ascontiguousarray(rows, np.float32), np.ascontiguousarray(layer), result)
        return result

    arrays.affine = affine
