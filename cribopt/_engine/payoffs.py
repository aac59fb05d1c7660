"""What finished plays are worth to one side: in points, and in the chance of winning a race."""

import numpy as np

from cribopt._engine.deal import Deals, after_show
from cribopt._engine.networks import Networks
from cribopt._tables.ranks import Floats, Ints


def pegged(need: Ints, ends: Deals) -> Ints:
    """[side, deal]: the holes gained since the sides needed so many. None lies past the finish."""
    holes: Ints = need[:, None] - np.maximum(ends.need, 0)
    return holes


def net_points(points: Ints, side: int) -> Floats:
    """One side's `points`[side, deal], less the mean of the others'."""
    sides = len(points)
    net: Floats = (sides * points[side] - points.sum(axis=0)) / (sides - 1)
    return net


def race_chances(
    networks: Networks, ends: Deals, side: int, nearer: Ints, cribs: Floats | None = None
) -> Floats:
    """[deal]: the side's chance in a race whose finishes are so many holes `nearer`[side] than the
    game's. `cribs` is [starter rank, score], where the deals do not know theirs."""
    variant, need = networks.variant, ends.need - nearer[:, None]
    # The play stops when the game ends, so a side that is past a nearer finish got there first.
    is_past = (need <= 0) & (ends.need > 0)
    is_first = np.where(is_past.any(axis=0), is_past & (is_past.cumsum(axis=0) == 1), need <= 0)
    need = np.where(is_first, 0, np.maximum(need, 1))
    if cribs is None:
        left = after_show(variant, need, ends.show, ends.crib)
        return np.asarray(networks.board.after_deal(left)[side], np.float64)

    left = np.maximum(after_show(variant, need, ends.show, 0), 0)
    cells = np.ravel_multi_index((ends.starter, *left), (len(cribs), *left.max(axis=1) + 1))
    _, first, alike = np.unique(cells, return_index=True, return_inverse=True)
    scores, nothing = np.flatnonzero(cribs.any(axis=0)), np.zeros(variant.players, np.intp)
    chances = networks.board.after_deal(after_show(variant, left[:, first, None], nothing, scores))
    means: Floats = (chances[side] * cribs[ends.starter[first, None], scores]).sum(axis=1)
    return means[alike]
