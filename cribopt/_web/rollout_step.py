"""A rollout in short steps, for a page that keeps its totals in between."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from cribopt._analysis.outcomes import MOST_PLAY_OUTS, Outcomes, Rollout
from cribopt._support.errors import CribbageError, check_range
from cribopt._tables.ranks import Floats

PLAY_OUTS_A_STEP = 500
# Each step's play-outs are dealt round into so many groups, and only the groups' means are kept.
# Those have the mean and the error of all the play-outs, and never grow in number.
_GROUPS = 250
# No play nets so many points.
_MOST_WORTH = 200


class RolloutStep(Rollout):
    """One step, added to the `totals` of those before it. Running it brings them up to date."""

    totals: str

    def run(self, play: Callable[[int, tuple[int, int]], Outcomes]) -> Outcomes:
        before = self.play_outs - PLAY_OUTS_A_STEP
        step = play(PLAY_OUTS_A_STEP, (self.seed, before))
        wins = [] if step.wins is None else [step.wins]
        cases = np.array([step.points, *wins, *step.races.values()])
        means = cases.reshape(*cases.shape[:2], -1, _GROUPS).mean(axis=2)
        if before:
            earlier = _read_means(self.totals, means.shape)
            means = earlier + (means - earlier) * (PLAY_OUTS_A_STEP / self.play_outs)
        self.totals = b64encode(means.astype("<f8").tobytes()).decode()
        races = dict(zip(step.races, means[1 + len(wins) :], strict=True))
        return Outcomes(means[0], means[1] if wins else None, races)


def step_after(steps: int, totals: str) -> RolloutStep:
    check_range("steps", steps, 0, MOST_PLAY_OUTS // PLAY_OUTS_A_STEP - 1)
    step = RolloutStep((steps + 1) * PLAY_OUTS_A_STEP)
    step.totals = totals
    return step


def _read_means(text: str, shape: tuple[int, ...]) -> Floats:
    with suppress(ValueError):
        means = np.frombuffer(b64decode(text), "<f8").reshape(shape)
        if (np.abs(means) < _MOST_WORTH).all():
            return means
    raise CribbageError("The totals are not those of this rollout. Start it again.")
