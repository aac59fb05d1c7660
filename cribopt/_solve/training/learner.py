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
from cribopt._engine.networks import Networks, sensible
from cribopt._rules.variant import Variant
from cribopt._solve.training.experience import CardExamples, experience
from cribopt._solve.training.fitting import Losses, Weights, fresh_weights, losses, optimiser
from cribopt._solve.training.solved_examples import SolvedExamples

# The playing weights move this share of the way to those in training at each step. A long memory
# stops the seats from chasing each other's habits round in circles.
_SETTLING = 0.01
# The solution's examples in a step, for each deal of self-play.
_SOLVED_FOR_A_DEAL = 1.5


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
    learner: Learner, loss: Callable[[Weights], Losses], rate: Array
) -> tuple[Learner, Losses]:
    def total(weights: Weights) -> tuple[Array, Losses]:
        each = loss(weights)
        return sum(each), each

    slopes, each = jax.grad(total, has_aux=True)(learner.weights)
    moves, descent = optimiser().update(slopes, learner.descent, learner.weights)
    weights = jax.tree.map(lambda weight, move: weight + rate * move, learner.weights, moves)
    playing = optax.incremental_update(weights, learner.playing, _SETTLING)
    return Learner(weights, playing, descent), each


def _some_of(networks: Networks, solved: SolvedExamples, key: Array, count: int) -> CardExamples:
    rows = jax.random.randint(key, (count,), 0, solved.deals.size)
    deals = solved.deals.take(rows)
    value, policy, holds = (labels[:, rows].T.astype(np.float32) for labels in solved[1:])
    seen = networks.card_features(deals)
    allowed = sensible(networks.variant, deals, seen.rank)
    return CardExamples(
        seen, allowed, policy, value, holds, jnp.ones(count), deals.need.min(axis=0)
    )


def self_play(
    variant: Variant, usual: Usual, batch: Batch
) -> Callable[[Learner, Board, SolvedExamples | None, Array, float, float], tuple[Learner, Losses]]:
    """A compiled step, from a learner, the board, any examples from the solution, a random key, the
    rate and the stride."""

    def step(
        learner: Learner,
        board: Board,
        solved: SolvedExamples | None,
        key: Array,
        rate: Array,
        stride: Array,
    ) -> tuple[Learner, Losses]:
        networks, keys = Networks(variant, learner.playing, board, usual), jax.random.split(key)
        examples = experience(networks, keys[0], *batch)
        count = int(_SOLVED_FOR_A_DEAL * batch.scores * batch.deals_each)
        some = _some_of(networks, solved, keys[1], count) if solved else None
        loss = partial(losses, variant, examples=examples, solved=some, stride=stride)
        return learn_from(learner, loss, rate)

    return jax.jit(step, donate_argnums=0)
