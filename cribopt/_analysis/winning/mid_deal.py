"""The chances in the middle of a deal, from nothing but the points that have been scored in it.

A deal is a row of steps: the cut, each card, each hand and the crib. A sample of deals says what
each step tends to score, and so how many steps the points so far have taken. The sample's remaining
steps are then added to the score, and the win table takes over at the next deal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribopt._engine.board import Board
from cribopt._engine.evaluate import for_points
from cribopt._engine.networks import shipped
from cribopt._engine.rollout import points_by_step
from cribopt._rules.variant import BEST_HAND, Variant
from cribopt._tables import store, wins
from cribopt._tables.ranks import Floats, Ints

SAMPLED_DEALS = 2000
_SEED = 0
# How often points come out of the order of counting: a hand pegged in parts, say, or muggins.
_OUT_OF_ORDER = 0.01
# One score foretells the next, so a deal weighs more if the same side scored at the last step, and
# more again if it scored the same points.
_SAME_SIDE, _SAME_POINTS = 50, 200
# It keeps a ratio of chances finite, where the sample has no win for a side.
_LEAST_CHANCE = 1e-3


class MidDeal(NamedTuple):
    """`shares` is each side's chance of winning, from the side that leads. `counted` is how many of
    the hands and the crib have most likely been counted."""

    shares: tuple[float, ...]
    counted: int


def mid_deal(variant: Variant, need: Sequence[int], scored: Sequence[tuple[int, int]]) -> MidDeal:
    """`need` is the holes to go before the deal, and `scored` has each side and its points since
    then, in their order. Sides go from the one that leads, and none is out."""
    points, board, before = _sample(variant), Board(wins.by_side(variant)), np.array(need)
    now = before.copy()
    for side, score in scored:
        now[side] -= score
    # The sample is small, and its players ignore the score. The win table shows how far out that
    # puts it before the deal, and the correction fades as the steps are taken.
    known, sampled = board.before_deal(before), board.after_steps(before, points).mean(axis=1)
    correction = (known + _LEAST_CHANCE) / (sampled + _LEAST_CHANCE)
    taken, shares = _steps_taken(points, scored), np.zeros(len(need))
    for steps in np.flatnonzero(taken):
        weights = np.ones(SAMPLED_DEALS)
        if steps:
            last = points[steps - 1, scored[-1][0]]
            weights += _SAME_SIDE * (last > 0) + _SAME_POINTS * (last == scored[-1][1])
        chances = board.after_steps(now, points[steps:]) @ weights
        chances *= correction ** (1 - steps / len(points))
        shares += taken[steps] * chances / chances.sum()
    in_the_show = taken[-variant.players - 1 :]
    counted = np.argmax([1 - in_the_show.sum(), *in_the_show])
    return MidDeal(tuple(shares.tolist()), int(counted))


@store.cached
def _sample(variant: Variant) -> Ints:
    random = np.random.default_rng(_SEED)
    return points_by_step(shipped(variant), for_points(variant), SAMPLED_DEALS, random)[1]


def _steps_taken(points: Ints, scored: Sequence[tuple[int, int]]) -> Floats:
    """[steps]: the chance that so many had been taken once the last of the scores was made."""
    # [step, side, points]: how often each is scored, and how often each step scores nothing.
    rates = (points[..., None] == np.arange(1, BEST_HAND + 1)).mean(axis=2)
    usual = rates.mean(axis=0) + 1 / SAMPLED_DEALS
    is_blank = 1 - rates.sum(axis=(1, 2)) + _OUT_OF_ORDER
    taken: Floats = np.eye(len(points) + 1)[0]
    for side, score in scored:
        stray = _OUT_OF_ORDER * usual[side, score - 1]
        after, waiting = stray * taken, 0.0
        for step, rate in enumerate(rates[:, side, score - 1]):
            waiting += taken[step]
            after[step + 1] += waiting * (rate + stray)
            waiting *= is_blank[step]
        taken = after / after.sum()
    return taken
