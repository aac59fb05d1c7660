"""The win table, worked backwards from the end of the board."""

from typing import NamedTuple

import numpy as np

from cribopt._sweep.self_play import Deals
from cribopt._tables.ranks import Floats, Ints
from cribopt._tables.wins import LEVEL, LEVELS, LONGEST

_HOLES = LONGEST + 1
_ENDING = np.eye(2 * LEVELS)


class DealOdds(NamedTuple):
    """All that matters about a deal, whatever the score. Seat 0 is pone."""

    # [seat, its points, the other's]: the chance that the seat gets so far, and that the other
    # has just so many points at that moment.
    reaches: Floats
    totals: Floats  # [pone's points, the dealer's] for the whole deal


def deal_odds(deals: Deals) -> DealOdds:
    count = len(deals.crib)
    steps = [(1, deals.heels)]
    steps += [(seat, step[:, seat]) for step in deals.pegged.transpose(1, 0, 2) for seat in (0, 1)]
    steps += [(0, deals.hands[:, 0]), (1, deals.hands[:, 1] + deals.crib)]

    def chances(rows: Ints, columns: Ints) -> Floats:
        return np.bincount(rows * _HOLES + columns, minlength=_HOLES**2).reshape(_HOLES, -1) / count

    # A step passes every hole between two scores: mark where that starts and stops, then add up.
    marks, score = np.zeros((2, _HOLES, _HOLES)), np.zeros((2, count), np.intp)
    for seat, points in steps:
        marks[seat] += chances(score[seat] + 1, score[1 - seat])
        score[seat] += points
        marks[seat] -= chances(score[seat] + 1, score[1 - seat])
    return DealOdds(marks.cumsum(axis=1).clip(0), chances(*score))


def one_deal_on(deal: DealOdds, table: Floats, dealer: int, pone: int) -> Floats:
    """The endings from these holes to go, after one score-blind deal and then by the table."""
    won = deal.reaches[1, dealer, :pone] @ _ENDING[LEVEL[pone:0:-1]]
    lost = deal.reaches[0, pone, :dealer] @ _ENDING[LEVELS + LEVEL[dealer:0:-1]]
    # The deal passes, so the next one's endings are seen from the other side.
    passed = np.tensordot(deal.totals[:pone, :dealer], table[pone:0:-1, dealer:0:-1], 2)
    endings: Floats = won + lost + np.roll(passed, LEVELS)
    return endings


def work_backwards(deal: DealOdds, edge: Floats | None = None) -> Floats:
    """[dealer's holes to go, pone's, ending].

    `edge`[dealer's holes, pone's] is what playing to the score in this one deal adds to the
    dealer's log-odds.
    """
    table = np.zeros((_HOLES, _HOLES, 2 * LEVELS))
    # Every deal scores something, so each cell rests on cells with fewer holes to go in all.
    for dealer, pone in sorted(np.ndindex(LONGEST, LONGEST), key=sum):
        dealer, pone = dealer + 1, pone + 1
        endings = one_deal_on(deal, table, dealer, pone)
        table[dealer, pone] = endings if edge is None else _tilted(endings, edge.item(dealer, pone))
    return table


def _tilted(endings: Floats, shift: float) -> Floats:
    """Shift the log-odds of winning, keeping the share of skunks among wins and among losses."""
    tilted = endings * np.repeat([np.exp(shift), 1], LEVELS)
    scaled: Floats = tilted / tilted.sum()
    return scaled
