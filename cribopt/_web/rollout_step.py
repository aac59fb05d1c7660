"""A rollout in short steps, for a page that keeps its totals in between."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from cribopt._analysis.outcomes import Outcomes, Rollout
from cribopt._support.choices import MOST_PLAY_OUTS
from cribopt._support.errors import CribbageError, check_range

PLAY_OUTS_A_STEP = 500
# No play nets so many points.
_MOST_WORTH = 200


class RolloutStep(Rollout):
    """One step, added to the `totals` of those before it. Running it brings them up to date."""

    totals: str

    def run(self, play: Callable[[int, tuple[int, int]], Outcomes]) -> Outcomes:
        before = self.play_outs - PLAY_OUTS_A_STEP
        whole = step = play(PLAY_OUTS_A_STEP, (self.seed, before))
        if before:
            whole = _read(self.totals, step).with_more(step, PLAY_OUTS_A_STEP / self.play_outs)
        rows = np.vstack([*whole.sums, *whole.variances], dtype="<f8")
        self.totals = b64encode(rows.tobytes()).decode()
        return whole


def step_after(steps: int, totals: str) -> RolloutStep:
    check_range("steps", steps, 0, MOST_PLAY_OUTS // PLAY_OUTS_A_STEP - 1)
    step = RolloutStep((steps + 1) * PLAY_OUTS_A_STEP)
    step.totals = totals
    return step


def _read(text: str, like: Outcomes) -> Outcomes:
    with suppress(ValueError):
        numbers = np.frombuffer(b64decode(text), "<f8")
        sums = numbers[: like.sums.size].reshape(like.sums.shape)
        variances = numbers[like.sums.size :].reshape(like.variances.shape)
        if (np.abs(numbers) < _MOST_WORTH).all() and (variances >= 0).all():
            return like._replace(sums=sums, variances=variances)
    raise CribbageError("The totals are not those of this rollout. Start it again.")
