"""Finding the one threshold of points that does most to separate two choices."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.races import Race
from cribopt._engine.deal import Deals
from cribopt._engine.payoffs import pegged
from cribopt._tables.ranks import Floats, Ints

HAND, CRIB, PEGGING, THEIR_PEGGING = "hand", "crib", "pegging", "their pegging"
# Two chances closer than this are no evidence. Most are sampled, and good to about this much.
_TELLING = 0.015
_MOST_PEGGED = 8


class Evidence(NamedTuple):
    """The chance, after each of two choices, that a `source` scores at least so many `points`.

    `weight` is the winning chance in the `race` that the difference is worth to the first.
    """

    weight: float
    race: Race
    source: str
    points: int
    first: float
    second: float


def thresholds(race: Race, source: str, chances: Floats, worth: Floats) -> list[Evidence]:
    """Those that favour the first choice, from `chances`[choice, points] and my chance of winning
    if the source scores so many, `worth`[points]."""
    first, second = chances[:, ::-1].cumsum(axis=1)[:, -2::-1].clip(0, 1)
    weights = (first - second) * np.diff(worth)
    return [
        Evidence(float(weights[at]), race, source, at + 1, float(first[at]), float(second[at]))
        for at in np.flatnonzero((weights > 1e-9) & (np.abs(first - second) > _TELLING)).tolist()
    ]


def pegging_thresholds(
    race: Race, seat: int, need: Ints, ends: Deals, weights: Floats, won: Callable[[Deals], Floats]
) -> list[Evidence]:
    """From finished plays that began at `need`[side], and their `weights`[choice, play]. `won`
    gives my chance in the race after any. Of several rivals, *they* are the nearest to the end."""
    found, to_go, mean = [], race.by_side(seat), weights.mean(axis=0)
    for source, side in ((PEGGING, seat % len(need)), (THEIR_PEGGING, race.nearest_rival(seat))):
        points = np.arange(min(to_go[side], _MOST_PEGGED) + 1)
        chances = weights @ (np.minimum(pegged(need, ends)[side], points[-1])[:, None] == points)
        worth = []
        for each in points:
            changed = ends.need.copy()
            if each == to_go[side]:  # It has won the race, so nobody else can have.
                changed = np.maximum(changed, (need - to_go + 1)[:, None])
            changed[side] = need[side] - each
            worth.append(mean @ won(ends._replace(need=changed)))
        found += thresholds(race, source, chances, np.array(worth))
    return found
