"""The holes to deal from, read off the win table."""

import numpy as np

from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD, THREE_HANDED, Variant
from cribopt._tables import wins
from cribopt._tables.ranks import Floats

# Less than half of what a side scores in a round of deals, so that each round has one hole.
_REACH = {SIX_CARD: 10, FIVE_CARD: 6, THREE_HANDED: 13, DOUBLES: 17}


def at_level_scores(variant: Variant, target: int) -> Floats:
    """[score]: the dealer's chance when every side is on it."""
    to_go = np.arange(target, 0, -1)
    return np.asarray(wins.by_side(variant)[-1][(to_go,) * variant.side_count], np.float64)


def holes_to_deal_from(variant: Variant, target: int) -> list[int]:
    """The level scores at which the dealer's chance climbs fastest, from first to last.

    Short of such a hole, the dealer needs more than average cards to count out first.
    """
    climb, reach = np.gradient(at_level_scores(variant, target)), _REACH[variant]
    # The last few holes are decided by the pegging, not by position.
    return [
        hole
        for hole in range(1, target - reach)
        if 0 < climb[hole] == climb[max(hole - reach, 0) : hole + reach].max()
    ]
