"""Each keep's pegging value and best lead, for every toss that can go with it."""

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.beliefs import prior
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, for_points
from cribopt._rules.position import DEALER, PONE
from cribopt._solve import discard_game
from cribopt._solve.equilibrium import pone_net
from cribopt._sweep.classes import best_splits
from cribopt._tables.keeps import UNITS_A_POINT
from cribopt._tables.opponents import RandomTosser, skilled
from cribopt._tables.ranks import KEEPS, KEPT, TOSSES, hands


def build_values(opponent: str) -> NDArray[np.int16]:
    """[seat, keep, toss]."""
    net = pone_net(strategy())
    table = np.zeros((2, KEEPS, TOSSES), np.int16)
    for seat, (facing, mine) in enumerate([(DEALER, net), (PONE, -net.T.copy())]):
        tosser = skilled(facing) if opponent == "skilled" else RandomTosser()
        table[seat][discard_game.choices()] = np.round(
            discard_game.pegging_values(tosser, mine) * UNITS_A_POINT
        )
    return table


def build_leads() -> NDArray[np.uint8]:
    """[keep, toss]: the rank that `rank_plays` leads before the starter is known."""
    dealer = skilled(DEALER)
    theirs = np.array([prior(dealer, left).sum(axis=1) for left in discard_game.unseen()])
    deal_of = np.zeros((KEEPS, TOSSES), np.intp)  # An impossible pair borrows any deal.
    deal_of[discard_game.choices()] = np.arange(len(theirs))[:, None]
    leads = np.zeros((KEEPS, TOSSES), np.uint8)
    for keep, ranks in enumerate(hands(KEPT)):
        values = best_values(for_points(theirs[deal_of[keep]].T), PONE, keep)[0]
        leads[keep] = ranks[best_splits(values.T * TOSSES)]
    return leads
