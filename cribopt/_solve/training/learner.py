"""Networks in training, and one step of play and descent."""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribopt._engine.arrays import Array
from cribopt._engine.board import Board
from cribopt._engine.first_guess import Usual
from cribopt._engine.networks import TOSS_VALUE, Networks, sensible
from cribopt._rules.variant import Variant
from cribopt._solve.training.card_examples import CardExamples, card_examples
from cribopt._solve.training.dealing import Batch, deal
from cribopt._solve.training.fitting import (
    Weights,
    fresh_weights,
    optimiser,
    self_play_loss,
    toss_value_loss,
)
from cribopt._solve.training.solved_examples import SolvedExamples
from cribopt._solve.training.toss_examples import toss_examples

# The playing weights move this share of the way to those in training at each step. A long memory
# stops the seats from chasing each other's habits round in circles.
_SETTLING = 0.01
# The solution's examples in a step, for each deal of self-play.
_SOLVED_FOR_A_DEAL = 1.5


class Learner(NamedTuple):
    weights: Weights
    playing: Weights  # A running mean of them. It is what plays, and what is shipped.
    descent: Any  # The optimiser's state.


# From a learner, the board, any examples from the solution, a random key, the rate and the stride.
Step = Callable[[Learner, Board, SolvedExamples | None, Array, float, float], tuple[Learner, Array]]


def new_learner(weights: Weights) -> Learner:
    training, playing = (jax.tree.map(jnp.array, weights) for _ in range(2))
    return Learner(training, playing, optimiser().init(weights))


def untrained(variant: Variant, board: Board, usual: Usual, seed: int) -> Weights:
    """Networks that toss by the first guess, and lay any card."""
    return fresh_weights(Networks(variant, {}, board, usual), np.random.default_rng(seed))


def learn_from(
    learner: Learner, loss: Callable[[Weights], Array], rate: Array
) -> tuple[Learner, Array]:
    before, slopes = jax.value_and_grad(loss)(learner.weights)
    moves, descent = optimiser().update(slopes, learner.descent, learner.weights)
    weights = jax.tree.map(lambda weight, move: weight + rate * move, learner.weights, moves)
    playing = optax.incremental_update(weights, learner.playing, _SETTLING)
    return Learner(weights, playing, descent), before


def _some_of(networks: Networks, solved: SolvedExamples, key: Array, count: int) -> CardExamples:
    rows = jax.random.randint(key, (count,), 0, solved.deals.size)
    deals = solved.deals.take(rows)
    value, policy, holds = (labels[:, rows].T.astype(np.float32) for labels in solved[1:])
    seen = networks.card_features(deals)
    allowed = sensible(networks.variant, deals, seen.rank)
    return CardExamples(
        seen, allowed, policy, value, holds, jnp.ones(count), deals.need.min(axis=0)
    )


def compiled_step(start: Networks, batch: Batch) -> Step:
    """A step that also gives the loss. A learner has every network, or else the toss's value alone.
    The others are then held still, as they are at the `start`."""
    variant = start.variant

    def step(
        learner: Learner,
        board: Board,
        solved: SolvedExamples | None,
        key: Array,
        rate: Array,
        stride: Array,
    ) -> tuple[Learner, Array]:
        networks = Networks(variant, {**start.layers, **learner.playing}, board, start.usual)
        for_deals, for_tosses, for_cards, for_solved = jax.random.split(key, 4)
        dealt = deal(networks, for_deals, batch)
        tosses = toss_examples(networks, dealt, for_tosses)
        if learner.weights.keys() == {TOSS_VALUE}:
            return learn_from(learner, lambda weights: toss_value_loss(weights, tosses), rate)
        cards, count = card_examples(networks, dealt, for_cards), _SOLVED_FOR_A_DEAL * batch.deals
        some = _some_of(networks, solved, for_solved, int(count)) if solved else None
        return learn_from(
            learner, lambda each: self_play_loss(variant, each, cards, some, tosses, stride), rate
        )

    return jax.jit(step, donate_argnums=0)
