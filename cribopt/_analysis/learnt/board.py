"""Each side's chance of winning, from the holes that the sides need."""

import numpy as np

from cribopt._analysis.learnt.plays import Plays
from cribopt._tables import store, wins
from cribopt._tables.ranks import Ints, Shorts, Singles


class Board:
    """`table` is [side, each side's holes to go…] before a deal. Side 0 is the one that leads."""

    def __init__(self, table: Singles) -> None:
        self.table = table
        self._flat = table.reshape(len(table), -1)

    def before_deal(self, needs: Shorts | Ints) -> Singles:
        """[side, deal], for `needs`[side, deal]. A side that is out counts as needing 1."""
        holes = self.table.shape[1]
        cells = np.zeros(needs.shape[1:], np.intp)
        for need in np.minimum(np.maximum(needs, 1), holes - 1):
            cells = cells * holes + need
        return self._flat.take(cells, axis=1)

    def after_show(self, plays: Plays) -> Singles:
        """[side, deal]: the chances if nobody pegged again, with every hand and the crib known."""
        needs, sides = plays.need.copy(), plays.variant.sides
        out = needs <= 0
        for side, points in zip((*sides, sides[-1]), (*plays.show, plays.crib), strict=True):
            needs[side] -= points
            out[side] |= (needs[side] <= 0) & ~out.any(axis=0)
        # The deal passes to the left, so each side moves down one.
        later = np.roll(self.before_deal(np.roll(needs, -1, axis=0)), 1, axis=0)
        return np.where(out.any(axis=0), out, later)


@store.cached
def shipped_board() -> Board:
    dealer = wins.dealer_wins().astype(np.float32)
    return Board(np.array([1 - dealer, dealer]))
