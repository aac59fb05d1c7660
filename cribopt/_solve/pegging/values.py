"""The search and the stored strategy, behind plain arrays."""

import numpy as np

from cribopt._solve.pegging.search import Opponents, search, work
from cribopt._solve.pegging.styles import SOLVED
from cribopt._solve.pegging.tree import Strategy
from cribopt._tables.ranks import Floats, Ints

NO_MOVES = np.zeros(0, np.intp)


def opponents(weight: Floats, style: int = SOLVED) -> Opponents:
    """Those who have each keep by `weight`[keep, lane]."""
    alike = np.ones((2, weight.shape[1]), np.float32)
    return Opponents(weight.astype(np.float32, order="C"), style, worth=alike)


def best_values(
    plan: Strategy, against: Opponents, seat: int, hand: int, moves: Ints = NO_MOVES
) -> Floats:
    """[place in my hand, lane]: my net points when I play on as well as I can. It is −∞ where there
    is no such option."""
    values, reach, _, _ = search(plan, against, work(), seat, moves, hand, False)
    means: Floats = values / np.maximum(reach @ against.weight, 1e-300)
    return means


def followed(plan: Strategy, seat: int, keep: int, against: Opponents) -> tuple[Floats, Floats]:
    """I follow a strategy: the chance of [my points, theirs], and my net by their keep."""
    _, _, pegged, net = search(plan, against, work(), seat, NO_MOVES, keep, True)
    return pegged / pegged.sum(), net
