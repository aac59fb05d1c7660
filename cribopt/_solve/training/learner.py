"""Networks in training, and one step of self-play and descent."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribopt._engine.arrays import Array
from cribopt._engine.board import Board
from cribopt._engine.first_guess import Usual
from cribopt._engine.networks import Networks
from cribopt._rules.variant import Variant
from cribopt._solve.training.experience import experience
from cribopt._solve.training.fitting import Losses, Weights, fresh_weights, losses, optimiser

# The playing weights move this share of the way to those in training at each step. A long memory
# stops the seats from chasing each other's habits round in circles.
_SETTLING = 0.01


class Learner(NamedTuple):
    weights: Weights
    playing: Weights  # A running mean of them. It is what plays, and what is shipped.
    descent: Any  # The optimiser's state.


class Batch(NamedTuple):
    """Deals share scores, since the first guess at a toss is worked out for each score."""

    scores: int
    deals_each: int
    for_points: bool = False  # Whether every deal is, as it must be until there is a win table.


def new_learner(weights: Weights) -> Learner:
    training, playing = (jax.tree.map(jnp.array, weights) for _ in range(2))
    return Learner(training, playing, optimiser().init(weights))


def untrained(variant: Variant, board: Board, usual: Usual, seed: int) -> Weights:
    """Networks that toss by the first guess, and lay any card."""
    return fresh_weights(Networks(variant, {}, board, usual), np.random.default_rng(seed))


def learn_from(
    variant: Variant, learner: Learner, loss: Callable[[Weights], Losses], rate: Array
) -> tuple[Learner, Losses]:
    def total(weights: Weights) -> tuple[Array, Losses]:
        each = loss(weights)
        return sum(each), each

    slopes, each = jax.grad(total, has_aux=True)(learner.weights)
    moves, descent = optimiser().update(slopes, learner.descent, learner.weights)
    weights = jax.tree.map(lambda weight, move: weight + rate * move, learner.weights, moves)
    playing = optax.incremental_update(weights, learner.playing, _SETTLING)
    return Learner(weights, playing, descent), each


def self_play(
    variant: Variant, usual: Usual, batch: Batch
) -> Callable[[Learner, Board, Array, float, float], tuple[Learner, Losses]]:
    """A compiled step, from a learner, the board, a random key, the rate and the stride."""

    def step(
        learner: Learner, board: Board, key: Array, rate: Array, stride: Array
    ) -> tuple[Learner, Losses]:
        examples = experience(Networks(variant, learner.playing, board, usual), key, *batch)
        loss = partial(losses, variant, examples=examples, stride=stride)
        return learn_from(variant, learner, loss, rate)

    return jax.jit(step, donate_argnums=0)
