"""How the game ends from each score, at the start of a deal.

The table is [dealer's holes to go, pone's holes to go, ending], so that one serves both targets.
The six endings are the dealer's: a plain win, a skunk and a double skunk, then the same three lost.
"""

import numpy as np

from cribopt._rules.position import SKUNK_LINES, TARGETS, skunk_level
from cribopt._tables import store
from cribopt._tables.ranks import Floats

FILE = "wins.npy.xz"
LONGEST = max(TARGETS)
LEVELS = 3
# [the loser's holes to go]: 0 for a plain loss, 1 for a skunk and 2 for a double skunk.
LEVEL = np.array([skunk_level(LONGEST - need, LONGEST) for need in range(LONGEST + 1)])

Worth = tuple[float, ...]
WIN: Worth = (1, 1, 1, 0, 0, 0)


@store.cached
def by_need() -> Floats:
    table = store.array(FILE).astype(np.float64)
    table[1:, 1:] /= table[1:, 1:].sum(axis=2, keepdims=True)
    return table


def by_score(target: int = LONGEST) -> Floats:
    """[dealer's score, pone's score, ending]."""
    return by_need()[target:0:-1, target:0:-1]


def flush_rate() -> float:
    """How often a strong player keeps a flush, as counted when the table was built."""
    by_need()
    return float(store.manifest()[FILE]["flush_rate"])


def net_match_points(points: tuple[float, float, float], target: int) -> Worth:
    """What each ending is worth. A short game has no double skunk."""
    won = [points[min(level, len(SKUNK_LINES[target]))] for level in range(LEVELS)]
    return (*won, *(-worth for worth in won))


def other_side(worth: Worth) -> Worth:
    """The same player's worths, when the endings are listed from the opposite seat."""
    return (*worth[LEVELS:], *worth[:LEVELS])
