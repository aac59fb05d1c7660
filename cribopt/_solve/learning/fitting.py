"""Fitting one network to examples, by gradient descent."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from cribopt._analysis.learnt.network import activations, logistic
from cribopt._analysis.learnt.player import keep_shares
from cribopt._analysis.learnt.replies import CHANCE, GAIN, LIKELIHOOD, by_output, by_reply
from cribopt._rules.variant import Variant
from cribopt._solve.learning.experience import Examples
from cribopt._tables.ranks import Ints, Singles

# The slope of the loss at each output of each row.
Loss = Callable[[Variant, Singles, Examples], Singles]

# A choice turns on the differences within a group, which also carry less luck than its level.
_DIFFERENCES = 5
_CROSS_ENTROPY, _PULL = 0.3, 5e-5
_REPLY_WEIGHT = 0.6
_LAST_LAYER_RATE, _WEIGHT_DECAY = 0.3, 0.04
# Steps along axes that the examples hardly move are held back by this share of the usual spread.
_DAMPING = 0.05
_MOMENTUM, _SQUARES_KEPT = 0.9, 0.995
# A layer's axes are found afresh after so many steps.
_TURN_EVERY = 40
_PARTS = ("layers", "settled", "momentum", "squares", "spread", "axes")


def _stressed(errors: Singles, group: Ints) -> Singles:
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    sizes = np.diff(starts, append=len(group))
    means = (np.add.reduceat(errors, starts) / sizes).astype(np.float32).repeat(sizes)
    return errors + _DIFFERENCES * (errors - means)


def _chance_slopes(outputs: Singles, targets: Singles, examples: Examples) -> Singles:
    """Squared error, with some cross-entropy so that near certainties are learnt too. A target is
    an estimate that can pass 0 or 1, so a slight pull to the guess keeps the log-odds finite."""
    chances = logistic(outputs + examples.guess)
    errors = chances - targets
    squared = _stressed(errors, examples.group) * 4 * chances * (1 - chances)
    slopes: Singles = squared + _CROSS_ENTROPY * errors + _PULL * outputs
    return slopes


def toss_loss(_variant: Variant, outputs: Singles, examples: Examples) -> Singles:
    return _chance_slopes(outputs[:, 0], examples.targets[:, 0], examples)[:, None]


def card_loss(_variant: Variant, outputs: Singles, examples: Examples) -> Singles:
    """The gain and the chance are learnt only for the reply that came."""
    replies = examples.replies.transpose(1, 2, 0)
    gain, chance, reply = examples.targets.T
    came = reply.astype(np.intp), np.arange(len(outputs))
    values = by_reply(outputs, replies)
    slopes = np.zeros_like(values)
    slopes[LIKELIHOOD] = _REPLY_WEIGHT * values[LIKELIHOOD]
    slopes[LIKELIHOOD][came] -= _REPLY_WEIGHT
    slopes[GAIN][came] = _stressed(values[GAIN][came] - gain, examples.group)
    slopes[CHANCE][came] = _chance_slopes(values[CHANCE][came], chance, examples)
    return by_output(slopes, replies)


def keep_loss(variant: Variant, outputs: Singles, examples: Examples) -> Singles:
    shares = keep_shares(variant, outputs)
    stated = np.column_stack([shares.sum(axis=1), shares[:, 1].sum(axis=1)])
    slopes: Singles = (stated - examples.targets).astype(np.float32)
    return slopes


class Fitter:
    """A network in training: Adam, along the principal axes of each layer's inputs (one-sided
    SOAP). The features overlap so much that plain Adam learns far less from the same deals.

    `settled` is a running mean of the weights. It is what plays, and what is shipped.
    """

    def __init__(self, sizes: Sequence[int], random: np.random.Generator) -> None:
        self.layers = [
            (random.normal(size=(rows + 1, columns)) * np.sqrt(2 / rows)).astype(np.float32)
            for rows, columns in pairwise(sizes)
        ]
        for layer in self.layers:
            layer[-1] = 0
        self.layers[-1] *= 0.02
        self.settled = [layer.copy() for layer in self.layers]
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]
        self.spread = [np.zeros((len(layer),) * 2, np.float32) for layer in self.layers]
        self.axes = [np.eye(len(layer), dtype=np.float32) for layer in self.layers]
        self.steps = 0

    def state(self, name: str) -> dict[str, Any]:
        """Everything that training needs in order to go on, under keys that start with `name`."""
        arrays = {
            f"{name} {part} {depth}": array
            for part in _PARTS
            for depth, array in enumerate(getattr(self, part))
        }
        return arrays | {f"{name} steps": self.steps}

    def restore(self, name: str, state: Mapping[str, Any]) -> None:
        self.steps = int(state[f"{name} steps"])
        for part in _PARTS:
            setattr(self, part, [state[f"{name} {part} {at}"] for at in range(len(self.layers))])

    def step(
        self, variant: Variant, loss: Loss, examples: Examples, rate: float, settling: float
    ) -> None:
        *inputs, outputs = activations(self.layers, examples.features)
        slope = loss(variant, outputs, examples) / np.float32(len(outputs))
        self.steps += 1
        for depth in reversed(range(len(self.layers))):
            gradient = np.vstack([inputs[depth].T @ slope, slope.sum(axis=0)])
            if depth:
                slope = slope @ self.layers[depth][:-1].T
                slope *= inputs[depth] > 0
            if self.steps % _TURN_EVERY == 1:
                self._turn_axes(depth, inputs[depth])
            self._descend(depth, gradient, rate * min(self.steps / 100, 1))
            self.settled[depth] += np.float32(settling) * (self.layers[depth] - self.settled[depth])

    def _turn_axes(self, depth: int, inputs: Singles) -> None:
        sample = np.column_stack([inputs, np.ones(len(inputs), np.float32)])
        self.spread[depth] += np.float32(0.2) * (
            sample.T @ sample / len(sample) - self.spread[depth]
        )
        axes = np.linalg.eigh(self.spread[depth])[1]
        turn = axes.T @ self.axes[depth]
        self.momentum[depth] = turn @ self.momentum[depth]
        self.squares[depth] = turn**2 @ self.squares[depth]
        self.axes[depth] = axes

    def _descend(self, depth: int, gradient: Singles, rate: float) -> None:
        momentum, squares = self.momentum[depth], self.squares[depth]
        turned = self.axes[depth].T @ gradient
        momentum += np.float32(1 - _MOMENTUM) * (turned - momentum)
        # The constants keep dead units from sinking into subnormal numbers, which are slow.
        momentum += np.float32(1e-20)
        squares += np.float32(1 - _SQUARES_KEPT) * (turned * turned + np.float32(1e-16) - squares)
        spread = np.sqrt(squares)
        spread += _DAMPING * spread.mean()
        size = rate * np.sqrt(1 - _SQUARES_KEPT**self.steps)
        if depth == len(self.layers) - 1:
            size *= _LAST_LAYER_RATE
        self.layers[depth] -= self.axes[depth] @ (np.float32(size) * momentum / spread)
        self.layers[depth][:-1] *= np.float32(1 - _WEIGHT_DECAY * rate)
