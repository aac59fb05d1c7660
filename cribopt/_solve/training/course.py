"""A course of training, with checkpoints. JAX uses every core, or a GPU where it finds one."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import jax
import numpy as np

from cribopt._engine.board import Board
from cribopt._engine.first_guess import Usual
from cribopt._engine.networks import TOSS_VALUE, Networks
from cribopt._rules.variant import Variant
from cribopt._solve.training.dealing import HANDS_A_PACK, Batch
from cribopt._solve.training.learner import compiled_step, new_learner, untrained
from cribopt._solve.training.solved_examples import SolvedExamples, solved_examples, together
from cribopt._solve.workspace import Workspace
from cribopt._tables import networks, store
from cribopt._tables.ranks import RANKS
from cribopt._tables.show import SCORES

_SEED = 3
# A round ends with a checkpoint. It is so many deals, whatever the size of a batch.
ROUND = 2**17
# The deals in a step. A GPU is idle with fewer, and a CPU learns more from more steps.
_DEALS_A_STEP = {"cpu": 512}
_DEALS_A_STEP_ELSEWHERE = 8192
# A first guess for three sides sums over a cube of scores, so more packs share each.
_PACKS_A_SCORE = {2: 1, 3: 4}
# A hand meets others so often. The toss's value alone learns from play-outs, which are cheap, so
# its steps and rounds have so many times the meetings.
_MEETINGS, _MORE_FOR_TOSSES = 2, 4
_WARM_UP = 50
# A course has a batch of the solution's examples for each round, up to so many: 4 million or so.
_MOST_SOLVED = 150


class Course(NamedTuple):
    """The rate of descent, and the policy's stride, each fall from a first figure to a last."""

    rounds: int
    rates: tuple[float, float]
    strides: tuple[float, float]
    for_points: bool = False
    tosses_alone: bool = False  # Whether all but the toss's value are held still.


def blank(variant: Variant) -> Networks:
    """Networks that know nothing, with no win table and the roughest notion of a usual deal."""
    sides, even = variant.side_count, np.repeat([0.1, 0.0], [10, SCORES - 10])
    board = Board(np.full((sides, *[2] * sides), 1 / sides, np.float32))
    usual = Usual(
        np.tile(even, (variant.players, RANKS, 1)),
        np.tile(even, (RANKS, 1)),
        np.tile(even[:10], (sides, 1)),
    )
    return Networks(variant, untrained(variant, board, usual, _SEED), board, usual)


def put_networks(workspace: Workspace, each: Networks, deals: int) -> None:
    """`deals` is how many they have learnt from in all."""
    record = networks.packed({**each.layers, networks.USUAL: each.usual._asdict()})
    workspace.put(store.named(each.variant, networks.FILE), record, deals=deals)


def _solved(workspace: Workspace, start: Networks, before: int, course: Course) -> SolvedExamples:
    batches = before // ROUND + np.arange(min(course.rounds, _MOST_SOLVED))
    label = partial(solved_examples, start, course.for_points)
    return together([*workspace.map(label, batches.tolist())])


def train(workspace: Workspace, start: Networks, before: int, course: Course) -> Iterator[None]:
    """Go on from some networks that have learnt from so many deals `before`, and store the result.
    It yields after each round."""
    variant, stage = start.variant, f"{start.variant.title}-training-{before}"
    deals = min(_DEALS_A_STEP.get(jax.default_backend(), _DEALS_A_STEP_ELSEWHERE), ROUND)
    packs, steps = _PACKS_A_SCORE[variant.side_count], ROUND // deals
    batch = Batch(deals // (packs * HANDS_A_PACK * _MEETINGS), packs, _MEETINGS, course.for_points)
    weights, solved = start.layers, None
    if course.tosses_alone:
        batch = batch._replace(meetings=_MEETINGS * _MORE_FOR_TOSSES)
        weights = {TOSS_VALUE: weights[TOSS_VALUE]}
    elif store.is_solved(variant):
        solved = jax.device_put(_solved(workspace, start, before, course))
    step, learner = compiled_step(start, batch), new_learner(weights)
    board = jax.device_put(start.board)
    leaves, shape = jax.tree.flatten(learner)
    saved = workspace.progress(stage)
    if saved:
        learner = jax.tree.unflatten(
            shape, [jax.numpy.asarray(saved[str(at)]) for at in range(len(leaves))]
        )
    for number in range(course.rounds):
        if number >= saved.get("rounds", 0):
            for at in range(number * steps, (number + 1) * steps):
                done = at / (course.rounds * steps)
                rate = np.interp(done, (0, 1), course.rates) * min((at + 1) / _WARM_UP, 1)
                stride = 1 / np.interp(done, (0, 1), 1 / np.array(course.strides))
                key = jax.random.fold_in(jax.random.key(_SEED + before // ROUND), at)
                learner, _ = step(learner, board, solved, key, float(rate), float(stride))
            state = {str(at): leaf for at, leaf in enumerate(jax.tree.leaves(learner))}
            workspace.save_progress(stage, rounds=number + 1, **state)
        yield
    layers = {**start.layers, **jax.device_get(learner.playing)}
    learnt = Networks(variant, layers, start.board, start.usual)
    put_networks(workspace, learnt, before + course.rounds * steps * batch.deals)
