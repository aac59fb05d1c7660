"""The search and the stored strategy, behind plain arrays."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cribopt._analysis.pegging.opposition import SOLVED
from cribopt._analysis.pegging.search import Payoff, Shifts, search, work
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.pegging.tree import Strategy, strategy
from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import FULL_DECK, Floats, Ints, Singles, counts, draws

NO_MOVES = np.zeros(0, np.intp)


@cache
def _net_points(holders: int, lanes: int) -> tuple[Singles, Singles, Shifts]:
    now = np.subtract.outer(np.arange(PEGS), np.arange(PEGS)).astype(np.float32)
    return now, np.zeros((PEGS, PEGS), np.float32), np.zeros((holders, lanes), np.int32)


@cache
def style_of(styles: tuple[int, ...], holders: int) -> Ints:
    return np.repeat(styles, holders // len(styles))


def for_points(weight: Floats, styles: tuple[int, ...] = (SOLVED,)) -> Payoff:
    """Net points as the payoff, against `weight`[holder, lane]."""
    singles = weight.astype(np.float32, order="C")
    return Payoff(singles, *_net_points(*weight.shape), PEGS, PEGS, style_of(styles, len(weight)))


class Options(NamedTuple):
    """`values` are scaled by their lane's chance, and are −∞ where there is no such option."""

    values: Floats  # [place in my hand, lane]
    belief: Floats  # [holder, lane]: the chance of both, and of the opponent's moves
    unusual: Floats  # [place]: 0 for the solution's favourite card, and 1 for one that it shuns


def best_values(
    variant: Variant, pay: Payoff, seat: int, hand: int, moves: Ints = NO_MOVES
) -> Options:
    values, reach, _, _, stored = search(strategy(variant), pay, work(), seat, moves, hand, False)
    belief = reach[:, None] * pay.weight
    unusual = 1 - stored / stored.max() if stored.any() else stored
    total = belief.sum() or 1.0  # No keep explains an impossible history.
    return Options(values / total, belief, unusual)


def followed(plan: Strategy, seat: int, keep: int, pay: Payoff) -> tuple[Floats, Floats]:
    """Both seats follow a strategy: the chance of [my points, theirs], and my net by their keep."""
    _, _, pegged, net, _ = search(plan, pay, work(), seat, NO_MOVES, keep, True)
    return pegged / pegged.sum(), net


@store.cached
def _rates_per_draw(variant: Variant, seat: int) -> Floats:
    return skilled(variant, seat).keep_rates[:, None] / draws(variant.kept, FULL_DECK[:, None])


def usual_pegging(variant: Variant, seat: int, keep: int) -> Floats:
    """[my points, theirs] with a keep, against the keeps that a skilled opponent usually has."""
    left = FULL_DECK - counts(variant.kept)[keep]
    theirs = _rates_per_draw(variant, 1 - seat) * draws(variant.kept, left[:, None])
    return followed(strategy(variant), seat, keep, for_points(theirs))[0]
