"""A small fully connected network."""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from cribopt._analysis.learnt.features import UNIT
from cribopt._tables.ranks import Shorts, Singles

# Each layer is [input, output], with its bias as the last row.
Layers = Sequence[Singles]
# So many rows at a time stay in the processor's cache.
_BLOCK = 512


def _times(signal: Singles, weights: Singles) -> Singles:
    if sys.platform == "emscripten":  # With no BLAS, this is four times as quick.
        return np.einsum("ij,kj->ik", signal, np.ascontiguousarray(weights.T))
    return signal @ weights


def activations(layers: Layers, features: Shorts) -> Iterator[Singles]:
    """The input of each layer, and then the output."""
    signal = np.multiply(features, np.float32(1 / UNIT), dtype=np.float32)
    for depth, layer in enumerate(layers):
        if depth:
            np.maximum(signal, 0, out=signal)
        yield signal
        signal = _times(signal, layer[:-1])
        signal += layer[-1]
    yield signal


def evaluate(layers: Layers, features: Shorts) -> Singles:
    """[row, output]."""
    outputs = np.empty((len(features), layers[-1].shape[1]), np.float32)
    for start in range(0, len(features), _BLOCK):
        *_, outputs[start : start + _BLOCK] = activations(layers, features[start : start + _BLOCK])
    return outputs


def logistic(log_odds: Singles) -> Singles:
    half = np.float32(0.5)
    chances: Singles = half + half * np.tanh(half * log_odds)
    return chances
