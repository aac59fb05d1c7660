"""Finding the one threshold of points that does most to separate two choices."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.races import Race
from cribopt._tables.ranks import Floats

HAND, CRIB, PEGGING, THEIR_PEGGING = "hand", "crib", "pegging", "their pegging"
# Two chances closer than this are no evidence. Most are sampled, and good to about this much.
_TELLING = 0.015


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


def agreeing_with(chance: float, won: Floats) -> tuple[Floats, Floats]:
    """The weight of each play-out as a win, and as a loss, from how far it `won`.

    They are scaled so that the wins add up to the stated `chance`. Otherwise the figures that are
    read from the play-outs could contradict it.
    """
    wins, losses = (part if part.any() else part + 1 for part in (won, 1 - won))
    return chance * wins / wins.sum(), (1 - chance) * losses / losses.sum()
