"""The holes to deal from, read off the win table."""

import numpy as np

from cribopt._analysis.winning.win_odds import win_map
from cribopt._rules.position import DEALER

# Less than half of a round of two deals, so that each round has one hole.
_REACH = 10


def holes_to_deal_from(target: int) -> list[int]:
    """The level scores at which the dealer's chance climbs fastest, from first to last.

    Short of such a hole, the dealer needs more than average cards to count out first.
    """
    climb = np.gradient(win_map(DEALER, target).diagonal())
    # The last few holes are decided by the pegging, not by position.
    return [
        hole
        for hole in range(1, target - _REACH)
        if climb[hole] == climb[max(hole - _REACH, 0) : hole + _REACH].max()
    ]
