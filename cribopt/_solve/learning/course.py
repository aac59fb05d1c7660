"""The course of training, in rounds. Workers play, and this process learns from what they send.

All the deals of a round are played by the networks as they stood at its start, and are learnt from
in a fixed order. So the result does not depend on the number of workers.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.board import Board
from cribopt._analysis.learnt.features import Sight, card_features, score_features, toss_features
from cribopt._analysis.learnt.player import CARD_NET, KEEP_NET, TEMPERATURE, TOSS_NET, LearntPlayer
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.replies import OUTPUTS
from cribopt._rules.variant import Variant
from cribopt._solve.learning.experience import Examples, Syllabus, experience
from cribopt._solve.learning.fitting import Fitter, card_loss, keep_loss, toss_loss
from cribopt._solve.workspace import Workspace, one_thread
from cribopt._tables import networks, store
from cribopt._tables.ranks import SIZES

_SEED = 3
_HIDDEN = {TOSS_NET: (112, 64, 48), CARD_NET: (160, 96, 64), KEEP_NET: (64, 32)}
_LOSSES = {TOSS_NET: toss_loss, CARD_NET: card_loss, KEEP_NET: keep_loss}
# The steps of descent that one task's examples are shared among.
_STEPS = {TOSS_NET: 8, CARD_NET: 16, KEEP_NET: 2}
_RATES = {TOSS_NET: 4e-3, CARD_NET: 4e-3, KEEP_NET: 1e-2}
# Play starts this much looser than it ends, and has tightened by this share of the course.
_FIRST_LOOSENESS, _TIGHT_BY = 2, 0.5
# The playing weights are a mean over about this share of the steps so far. A long memory stops
# the seats from chasing each other's habits round in circles.
_MEMORY = 0.06


class Course(NamedTuple):
    variant: Variant
    rounds: int
    tasks: int = 16  # in a round
    deals: int = 2048  # in a task
    syllabus: Syllabus = Syllabus()


def learn(workspace: Workspace, course: Course, board: Board, rounds: range) -> Iterator[None]:
    """Train for some rounds of a course, yielding after each, and store the networks."""
    stage = f"{course.variant.title}-learning"
    fitters, saved = _new_fitters(course.variant, board), workspace.progress(stage)
    for name, fitter in fitters.items():
        if saved:
            fitter.restore(name, saved)
    for number in rounds:
        if number < saved.get("rounds", 0):
            yield
            continue
        done = number / course.rounds
        temperature = TEMPERATURE * _FIRST_LOOSENESS ** max(1 - done / _TIGHT_BY, 0)
        frozen = {name: [w.copy() for w in fitter.settled] for name, fitter in fitters.items()}
        player = LearntPlayer(course.variant, frozen, board, temperature)
        seeds = [(_SEED, number, task) for task in range(course.tasks)]
        work = partial(experience, player, course.syllabus, course.deals)
        for examples in workspace.map_anywhere(work, seeds):
            with one_thread():
                _fit(course.variant, fitters, examples, 1.01 - done)
        state = {key: a for name, each in fitters.items() for key, a in each.state(name).items()}
        workspace.save_progress(stage, rounds=number + 1, **state)
        yield
    settled = networks.packed({name: fitter.settled for name, fitter in fitters.items()})
    name = store.named(course.variant, networks.FILE)
    workspace.put(name, settled, deals=rounds.stop * course.tasks * course.deals)


def _new_fitters(variant: Variant, board: Board) -> dict[str, Fitter]:
    blank = Plays.start(variant, 1)
    zero = blank.turn
    sight = Sight(zero, blank.need, zero, zero, zero)
    ends = {
        TOSS_NET: (toss_features(variant, board, zero, sight)[0], 1),
        CARD_NET: (card_features(board, blank, zero, zero)[0], OUTPUTS),
        KEEP_NET: (score_features(variant, zero, blank.need), SIZES[variant.kept] + 1),
    }
    random = np.random.default_rng(_SEED)
    return {
        name: Fitter((features.shape[1], *_HIDDEN[name], outputs), random)
        for name, (features, outputs) in ends.items()
    }


def _fit(
    variant: Variant, fitters: Mapping[str, Fitter], examples: Mapping[str, Examples], pace: float
) -> None:
    for name, fitter in fitters.items():
        groups = examples[name].group
        cuts = np.searchsorted(groups, np.linspace(0, groups[-1] + 1, _STEPS[name] + 1))
        for start, end in pairwise(np.unique(cuts)):
            batch = examples[name].take(slice(start, end))
            rate, settling = pace * _RATES[name], 1 / (1 + _MEMORY * fitter.steps)
            fitter.step(variant, _LOSSES[name], batch, rate, settling)
