"""Rules of thumb, set against the best toss."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._sweep.chunk import Chunk, Means
from cribopt._sweep.query.conditions import Condition
from cribopt._sweep.query.evaluation import Evaluation
from cribopt._sweep.tosses import Tosses, first_of, greatest
from cribopt._tables.ranks import Flags, Floats, Ints

MOST_TAKEN = 4


def allowed_by(rules: Sequence[Condition], chunk: Chunk, means: Means) -> Flags:
    """Each rule narrows the tosses that are left, unless none of them meets it."""
    left = None
    for rule in rules:
        meets = Evaluation(chunk, means, left).meets(rule)
        meets = meets if left is None else meets & left
        is_unmet = ~meets.any(axis=0)
        left = meets | (is_unmet if left is None else is_unmet & left)
    assert left is not None
    return np.broadcast_to(left, chunk.shape)


def at_random(allowed: Flags, lost: Floats) -> tuple[Floats, Floats]:
    """How often a toss drawn from those `allowed` is a best one, and what it loses."""
    options = allowed.sum(axis=0, dtype=np.uint8)
    right = (allowed & (lost <= SAME_POINTS)).sum(axis=0, dtype=np.uint8)
    return right / options, (lost * allowed).sum(axis=0) / options


class Judgement:
    """What some rules do with each deal of a chunk."""

    def __init__(self, rules: Sequence[Condition], chunk: Chunk, means: Means) -> None:
        self._chunk, self._means = chunk, means
        self.allowed = allowed_by(rules, chunk, means)
        self._applies = ~self.allowed.all(axis=0, keepdims=True)

    @cached_property
    def following(self) -> Tosses:
        """The best toss that the rules allow."""
        return first_of(self._chunk, greatest(self._means.total, self.allowed))

    @cached_property
    def _breaking(self) -> Tosses:
        """The best that they forbid. Where there is none, it is the best of all."""
        return first_of(self._chunk, greatest(self._means.total, ~self.allowed | ~self._applies))

    def _gain(self, values: Floats) -> Floats:
        gain: Floats = self.following.of(values) - self._breaking.of(values)
        return gain.reshape(self._applies.shape)

    def taken(self) -> Ints:
        """The points that following them takes from the hand, to the nearest one."""
        # Means are often an exact half apart, so settle those before noise can.
        points = np.floor(0.5 + SAME_POINTS - self._gain(self._means.hand))
        return np.asarray(points.clip(0, MOST_TAKEN), np.intp)

    def figures(self) -> dict[str, Floats]:
        """Each is [1, class, deal]."""
        total = self._means.total
        worth = self._gain(total)
        is_right = worth >= -SAME_POINTS
        right, cost = at_random(self.allowed, total.max(axis=0) - total)
        return {
            "right": is_right * 1.0,
            "cost": np.where(is_right, 0, -worth),
            "right_at_random": right[None],
            "cost_at_random": cost[None],
            "applies": self._applies * 1.0,
            "worth": worth,
            "chance": self._applies * self.allowed.sum(axis=0, dtype=np.uint8) / len(total),
        }
