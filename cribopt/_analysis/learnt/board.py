"""Each side's chance of winning, from the holes that the sides need."""

import numpy as np

from cribopt._analysis.learnt.plays import Plays
from cribopt._rules.variant import Variant
from cribopt._tables import store, wins
from cribopt._tables.ranks import Ints, Shorts, Singles

# Play for points alone is play on a level stretch, far beyond the board. Every side starts with
# LEVEL holes to go, and each net point is worth the same chance. No deal gets back from there.
LEVEL, LEVEL_FROM, A_POINT = 220, 150, 0.0125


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
        chances = self._flat.take(cells, axis=1)
        if needs.size and needs.max() >= LEVEL_FROM:
            sides = len(needs)
            ahead = (needs.sum(axis=0) - sides * needs) / (sides - 1)
            level = (1 / sides + A_POINT * ahead).clip(0, 1)
            np.copyto(chances, level, "same_kind", where=needs.max(axis=0) >= LEVEL_FROM)
        return chances

    def next_deal(self, needs: Shorts | Ints) -> Singles:
        """The same once a deal has ended. It passes to the left, so each side moves down one."""
        return np.roll(self.before_deal(np.roll(needs, -1, axis=0)), 1, axis=0)

    def after_show(self, plays: Plays) -> Singles:
        """[side, deal]: the chances if nobody pegged again, with every hand and the crib known."""
        needs, sides = plays.need.copy(), plays.variant.sides
        out = needs <= 0
        for side, points in zip((*sides, sides[-1]), (*plays.show, plays.crib), strict=True):
            needs[side] -= points
            out[side] |= (needs[side] <= 0) & ~out.any(axis=0)
        return np.where(out.any(axis=0), out, self.next_deal(needs))


@store.cached
def shipped_board(variant: Variant) -> Board:
    return Board(wins.by_side(variant))


def level_board(variant: Variant) -> Board:
    """One that serves for the level stretch alone, and needs no table."""
    sides = variant.side_count
    return Board(np.full((sides, *[2] * sides), 1 / sides, np.float32))
