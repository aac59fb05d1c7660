"""How the game ends from each score, at the start of a deal.

The table holds the dealer's chance by holes to go, so that one serves both targets. It gives the
skunks too, since to escape one is to win a race whose finish is the skunk line.
The six endings are the dealer's: a plain win, a skunk and a double skunk, then the same three lost.
"""

import numpy as np

from cribopt._rules.position import SKUNK_LINES, TARGETS
from cribopt._tables import store
from cribopt._tables.ranks import Floats

FILE = "wins.npy.xz"
LONGEST = max(TARGETS)
LEVELS = 3
# [level]: how many holes before the finish a loser escapes that level.
SHORT = (0, *(LONGEST - 1 - line for line in SKUNK_LINES[LONGEST]))

Worth = tuple[float, ...]
WIN: Worth = (1, 1, 1, 0, 0, 0)


@store.cached
def dealer_wins() -> Floats:
    """[pone's holes to go, the dealer's]. A seat with none to go has won."""
    return store.array(FILE).astype(np.float64)


@store.cached
def by_need() -> Floats:
    """[dealer's holes to go, pone's, ending]."""
    chance, holes = dealer_wins().T, np.arange(LONGEST + 1)
    # [level, dealer's holes, pone's]: the chance of a result of that level or worse for the loser.
    won = np.array([chance[:, (holes - short).clip(0)] for short in SHORT])
    lost = np.array([1 - chance[(holes - short).clip(0)] for short in SHORT])
    return np.dstack([level for side in (won, lost) for level in -np.diff(side, axis=0, append=0)])


def after_deal(needs: tuple[int, int], points: tuple[int, int]) -> Floats:
    """[pone's points, the dealer's] in one deal, each from 0 up to `points`: the dealer's chance,
    from pone's holes to go and the dealer's. Pone counts first, and then the deal passes."""
    pone, dealer = (
        (need - np.arange(most)).clip(0) for need, most in zip(needs, points, strict=True)
    )
    chances: Floats = (1 - dealer_wins()[dealer, pone[:, None]]) * (pone[:, None] > 0)
    return chances


def by_score(target: int = LONGEST) -> Floats:
    """[dealer's score, pone's score, ending]."""
    return by_need()[target:0:-1, target:0:-1]


def flush_rate() -> float:
    """How often a strong player keeps a flush, as counted when the table was built."""
    dealer_wins()
    return float(store.manifest()[FILE]["flush_rate"])


def ending_worths(points: tuple[float, float, float], target: int) -> Worth:
    """What each ending is worth. A short game has no double skunk."""
    won = [points[min(level, len(SKUNK_LINES[target]))] for level in range(LEVELS)]
    return (*won, *(-worth for worth in won))
