"""The evidence behind a toss's value."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.ranking import TossValue, source_of


class Cut(NamedTuple):
    """The starters of one rank: how many are left, and the least and most that the hand scores."""

    left: int
    least: int
    most: int


def sources(row: TossValue) -> dict[str, tuple[float, float]]:
    """The mean points of the hand and of the crib, from each kind of combination."""
    seat, split = source_of(row)
    hand, crib = seat.hand_spread.sources, seat.crib_spread.sources
    return {kind: (float(hand[kind][split]), float(crib[kind][split])) for kind in hand}


def crib_share(row: TossValue) -> float:
    """What a point in the crib is worth to the player who tosses."""
    seat, _ = source_of(row)
    return seat.model.crib_share(seat.role)


def cuts(row: TossValue) -> list[Cut]:
    """The hand with each rank of starter, from ace to king."""
    seat, split = source_of(row)
    scores = [np.flatnonzero(cut).tolist() or [0] for cut in seat.hand_spread.by_starter[split]]
    pairs = zip(seat.holding.left, scores, strict=True)
    return [Cut(int(left), some[0], some[-1]) for left, some in pairs]


def crib_worth(row: TossValue) -> float:
    """What the crib adds to a toss's total."""
    return crib_share(row) * row.crib
