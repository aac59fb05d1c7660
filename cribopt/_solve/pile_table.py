"""The states of a pile in the play, filled in by the readable scorer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.cards import SUITLESS, Cards
from cribopt._rules.play import LIMIT, pegged
from cribopt._tables.piles import DEPTH
from cribopt._tables.ranks import COPIES, RANKS

_SHORTEST_RUN = 3
_RUNS = [
    set(SUITLESS[low:high])
    for low in range(RANKS)
    for high in range(low + _SHORTEST_RUN, RANKS + 1)
    if sum(card.value for card in SUITLESS[low:high]) <= LIMIT
]


def _can_score(cards: Cards) -> bool:
    """Whether more cards could make a pair or a run with all of these."""
    ranks = set(cards)
    if len(ranks) == 1:
        return len(cards) < COPIES
    return len(ranks) == len(cards) and any(ranks < run for run in _RUNS)


def _live_end(pile: Cards) -> Cards:
    return next(pile[start:] for start in range(len(pile)) if _can_score(pile[start:]))


def build_pile_table() -> NDArray[Any]:
    """A record for each state, with the fields of `Piles`."""
    piles: list[Cards] = [()]
    states = {piles[0]: 0}
    rows = []
    for pile in piles:  # The list grows as new piles are met.
        after, points = [], []
        for card in SUITLESS:
            end = _live_end((*pile, card))
            if end not in states:
                states[end] = len(piles)
                piles.append(end)
            after.append(states[end])
            points.append(sum(item.points for item in pegged((*pile, card), count=0)))
        top = [card.rank - 1 for card in reversed(pile)] + [RANKS] * DEPTH
        rows.append(([*after, states[pile]], [*points, 0], top[:DEPTH]))
    fields = [("after", "<i2", RANKS + 1), ("points", "i1", RANKS + 1), ("top", "i1", DEPTH)]
    return np.array(rows, fields)
