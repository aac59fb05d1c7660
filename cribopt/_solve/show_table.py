"""The rank table of the show, filled in by the readable scorer."""

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.cards import card_of
from cribopt._rules.show import combinations
from cribopt._tables.ranks import RANKS, deals, hands, joined
from cribopt._tables.ranks import index_of as place
from cribopt._tables.show import KINDS


def build_show_table(size: int) -> NDArray[np.uint8]:
    """[kind, so many cards, starter rank]. Five of a kind cannot occur, and scores nothing."""
    points = np.zeros((len(KINDS), len(hands(size + 1))), np.uint8)
    for at, ranks in zip(place(deals(size + 1)), deals(size + 1), strict=True):
        *hand, starter = (card_of(rank + 1) for rank in ranks)
        for item in combinations(hand, starter, crib=False):
            points[KINDS.index(item.kind), at] += item.points
    return points[:, joined(size, 1)].reshape(len(KINDS), -1, RANKS)
