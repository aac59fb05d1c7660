"""The search and the stored strategy, behind plain arrays."""

from functools import cache

import numpy as np

from cribopt._analysis.pegging.search import Payoff, search, work
from cribopt._analysis.pegging.state import GO, PEGS
from cribopt._analysis.pegging.tree import Strategy, strategy
from cribopt._rules.play import Play
from cribopt._rules.position import SEATS, other_role
from cribopt._tables import store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import FULL_DECK, KEEPS, KEPT, Floats, Ints, counts, draws

NO_MOVES = np.zeros(0, np.intp)


def moves_of(play: Play) -> Ints:
    return np.array([move.card.rank - 1 if move.card else GO for move in play.history], np.intp)


@cache
def _net_points(lanes: int) -> Payoff:
    net = np.subtract.outer(np.arange(PEGS), np.arange(PEGS))
    now = np.repeat(net[:, :, None], lanes, axis=2).astype(np.float32)
    later, shift = np.zeros((PEGS, PEGS), np.float32), np.zeros((KEEPS, lanes), np.int32)
    return Payoff(np.ones((KEEPS, lanes), np.float32), now, later, shift, PEGS, PEGS, -1)


def for_points(weight: Floats) -> Payoff:
    """Net points as the payoff, against `weight`[their keep, lane]."""
    return _net_points(weight.shape[1])._replace(weight=weight.astype(np.float32, order="C"))


def best_values(pay: Payoff, role: str, hand: int, moves: Ints = NO_MOVES) -> tuple[Floats, Floats]:
    """The value of laying each [place, lane] of my hand, and the chance of [their keep, lane].

    Values are scaled by their lane's chance, and are −∞ where there is no such option.
    """
    values, reach, _, _ = search(strategy(), pay, work(), SEATS[role], moves, hand, False)
    belief = reach[:, None] * pay.weight
    mass = belief.sum() or 1.0  # No keep explains an impossible history.
    return values / mass, belief / mass


def followed(plan: Strategy, role: str, keep: int, pay: Payoff) -> tuple[Floats, Floats]:
    """Both seats follow a strategy: the chance of [my points, theirs], and my net by their keep."""
    _, _, pegged, net = search(plan, pay, work(), SEATS[role], NO_MOVES, keep, True)
    return pegged / pegged.sum(), net


def value_of_following(pay: Payoff, role: str, keep: int) -> float:
    """What a keep achieves of a payoff if it ignores it, and pegs by the stored strategy."""
    values, reach, _, _ = search(strategy(), pay, work(), SEATS[role], NO_MOVES, keep, True)
    return float(values[np.isfinite(values)].sum() / (reach @ pay.weight).sum())


@store.cached
def _rates_per_draw(role: str) -> Floats:
    return skilled(role).keep_rates[:, None] / draws(KEPT, FULL_DECK[:, None])


@store.cached
def usual_pegging(role: str, keep: int) -> Floats:
    """[my points, theirs] with a keep, against the keeps that a skilled opponent usually has."""
    left = FULL_DECK - counts(KEPT)[keep]
    theirs = _rates_per_draw(other_role(role)) * draws(KEPT, left[:, None])
    return followed(strategy(), role, keep, for_points(theirs))[0]


@store.cached
def average_pegging(role: str) -> Floats:
    """[my points, theirs], over all the keeps of a skilled player."""
    rates = skilled(role).keep_rates
    pegged: Floats = np.sum(
        [rates[keep] * usual_pegging(role, keep) for keep in np.flatnonzero(rates).tolist()], axis=0
    )
    return pegged
