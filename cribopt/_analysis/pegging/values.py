"""The search and the stored strategy, behind plain arrays."""

from functools import cache

import numpy as np

from cribopt._analysis.pegging.opposition import SOLVED
from cribopt._analysis.pegging.search import Payoff, Shifts, search, work
from cribopt._analysis.pegging.state import PEGS
from cribopt._analysis.pegging.tree import Strategy, strategy
from cribopt._rules.position import SEATS, other_role
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import FULL_DECK, KEPT, Floats, Ints, Singles, counts, draws

NO_MOVES = np.zeros(0, np.intp)
_SOLUTION = np.array([SOLVED])


@cache
def _net_points(holders: int, lanes: int) -> tuple[Singles, Singles, Shifts]:
    now = np.subtract.outer(np.arange(PEGS), np.arange(PEGS)).astype(np.float32)
    return now, np.zeros((PEGS, PEGS), np.float32), np.zeros((holders, lanes), np.int32)


def for_points(weight: Floats, styles: Ints = _SOLUTION) -> Payoff:
    """Net points as the payoff, against `weight`[holder, lane]."""
    singles = weight.astype(np.float32, order="C")
    return Payoff(singles, *_net_points(*weight.shape), PEGS, PEGS, styles)


def best_values(pay: Payoff, role: str, hand: int, moves: Ints = NO_MOVES) -> tuple[Floats, Floats]:
    """The value of laying each [place, lane] of my hand, and the chance of [holder, lane] and of
    the opponent's moves together.

    Values are scaled by their lane's chance, and are −∞ where there is no such option.
    """
    values, reach, _, _ = search(strategy(), pay, work(), SEATS[role], moves, hand, False)
    belief = reach[:, None] * pay.weight
    return values / (belief.sum() or 1.0), belief  # No keep explains an impossible history.


def followed(plan: Strategy, role: str, keep: int, pay: Payoff) -> tuple[Floats, Floats]:
    """Both seats follow a strategy: the chance of [my points, theirs], and my net by their keep."""
    _, _, pegged, net = search(plan, pay, work(), SEATS[role], NO_MOVES, keep, True)
    return pegged / pegged.sum(), net


@store.cached
def _rates_per_draw(role: str) -> Floats:
    return skilled(role).keep_rates[:, None] / draws(KEPT, FULL_DECK[:, None])


def usual_pegging(role: str, keep: int) -> Floats:
    """[my points, theirs] with a keep, against the keeps that a skilled opponent usually has."""
    left = FULL_DECK - counts(KEPT)[keep]
    theirs = _rates_per_draw(other_role(role)) * draws(KEPT, left[:, None])
    return followed(strategy(), role, keep, for_points(theirs))[0]
