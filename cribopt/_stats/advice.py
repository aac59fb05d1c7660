"""How a tip is measured against the best play.

A tip *applies* to a decision in which some options follow it and some break it. Its *worth* there
is the best option that follows it less the best that breaks it, and it is *right* unless that is
a loss.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._tables.ranks import Floats, Ints

Mask = NDArray[np.bool_]
# What is added up over decisions. `chance` is how often a random option would follow the tip,
# and `cost` is what always following it loses.
SUMS = ("decisions", "right", "chance", "worth", "cost")


class Evidence(NamedTuple):
    """`sums` is [case, SUMS], as a share of all the decisions of the tip's kind.

    Where the cases are steps on a scale, `onward` names each together with those after it.
    """

    cases: tuple[str, ...]
    sums: Floats
    interval: tuple[float, float] | None = None
    onward: tuple[str, ...] = ()

    def without_empty_cases(self) -> "Evidence":
        occurs = self.sums[:, 0] > 0
        cases, onward = (tuple(compress(names, occurs)) for names in (self.cases, self.onward))
        return Evidence(cases, self.sums[occurs], self.interval, onward)


class Comparison(NamedTuple):
    """The decisions to which a tip applies, each with its best option either way."""

    at: Ints
    following: Ints
    breaking: Ints
    sums: Floats  # [SUMS, decision]

    def by_case(self, case: Ints, cases: int, weight: NDArray[np.number] | float = 1.0) -> Floats:
        """[case, SUMS]."""
        return np.array([np.bincount(case, each * weight, cases) for each in self.sums], float).T


def compare(values: Floats, follows: Mask, close: float) -> Comparison:
    """Judge a tip on `values`[decision, option], which are −∞ where there is no such option."""
    offered = np.isfinite(values)
    at = np.flatnonzero((offered & follows).any(axis=1) & (offered & ~follows).any(axis=1))
    values, follows, offered = values[at], follows[at], offered[at]
    following, breaking = (np.where(side, values, -np.inf) for side in (follows, ~follows))
    worth = following.max(axis=1) - breaking.max(axis=1)
    chance = follows.mean(axis=1, where=offered)
    sums = np.array([np.ones(len(at)), worth >= -close, chance, worth, np.maximum(-worth, 0)])
    return Comparison(at, following.argmax(axis=1), breaking.argmax(axis=1), sums)
