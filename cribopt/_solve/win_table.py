"""The win table for two players, worked backwards from the end of the board."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._tables.ranks import Floats, Ints
from cribopt._tables.wins import HOLES, LONGEST


class Points(NamedTuple):
    """What some deals scored. Seat 0 is pone."""

    heels: Ints
    pegged: NDArray[np.int8]  # [deal, step, seat]
    hands: Ints  # [deal, seat]
    crib: Ints

    def first(self, deals: int) -> "Points":
        return Points(
            self.heels[:deals], self.pegged[:deals], self.hands[:deals], self.crib[:deals]
        )


def deal_odds(deals: Points) -> Floats:
    """All that the table needs of some deals, as two arrays that can be mixed by adding.

    The first is the chance that the dealer goes out first in one deal, by [pone's holes to go,
    the dealer's]. The second is the chance of [pone's points, the dealer's] in the whole deal.
    """
    count = len(deals.crib)
    steps = [(1, deals.heels)]
    steps += [(seat, step[:, seat]) for step in deals.pegged.transpose(1, 0, 2) for seat in (0, 1)]
    steps += [(0, deals.hands[:, 0]), (1, deals.hands[:, 1] + deals.crib)]

    def chances(pone: Ints, dealer: Ints) -> Floats:
        return np.bincount(pone * HOLES + dealer, minlength=HOLES**2).reshape(HOLES, -1) / count

    # A step of the dealer's wins if they need any hole that it passes, and pone needs more than
    # they have so far. Mark the corners of each such block of scores, and then add up.
    marks, score = np.zeros((HOLES, HOLES)), np.zeros((2, count), np.intp)
    for seat, points in steps:
        if seat:
            marks += chances(*(score + 1)) - chances(score[0] + 1, score[1] + points + 1)
        score[seat] += points
    return np.array([marks.cumsum(axis=0).cumsum(axis=1), chances(*score)])


def one_deal_on(odds: Floats, table: Floats, pone: int, dealer: int) -> float:
    """The dealer's chance from these holes to go, after one such deal and then by the table."""
    goes_out, totals = odds
    # The deal passes, so the next one is seen from the other side.
    later = 1 - table[dealer:0:-1, pone:0:-1].T
    return float(goes_out[pone, dealer] + (totals[:pone, :dealer] * later).sum())


def work_backwards(odds_at: Callable[[int, int], Floats]) -> Floats:
    """[pone's holes to go, the dealer's]: the dealer's chance, from the `deal_odds` at each."""
    table = np.zeros((HOLES, HOLES))
    table[1:, 0] = 1
    # Every deal scores something, so each cell rests on cells with fewer holes to go in all.
    for pone, dealer in sorted(np.ndindex(LONGEST, LONGEST), key=sum):
        pone, dealer = pone + 1, dealer + 1
        chance = one_deal_on(odds_at(pone, dealer), table, pone, dealer)
        # A hole gained never hurts. Only sampling noise, in a lopsided game, could say otherwise.
        table[pone, dealer] = min(max(chance, table[pone - 1, dealer]), table[pone, dealer - 1])
    return table
