"""Each keep's pegging: its value and best lead with every toss, and its spread of points."""

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.opposition import OPPOSITIONS
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, for_points, usual_pegging
from cribopt._rules.position import DEALER, PONE, ROLES
from cribopt._solve import discard_game
from cribopt._solve.equilibrium import pone_net
from cribopt._sweep.classes import best_splits
from cribopt._tables.keeps import SPREAD, UNITS_A_POINT
from cribopt._tables.opponents import RandomTosser, skilled
from cribopt._tables.ranks import KEEPS, KEPT, TOSSES, Floats, hands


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
    dealer = OPPOSITIONS["skilled"]
    theirs = np.array(
        [dealer.keeps(DEALER, left).sum(axis=2).ravel() for left in discard_game.unseen()],
        np.float32,
    )
    deal_of = np.zeros((KEEPS, TOSSES), np.intp)  # An impossible pair borrows any deal.
    deal_of[discard_game.choices()] = np.arange(len(theirs))[:, None]
    leads = np.zeros((KEEPS, TOSSES), np.uint8)
    for keep, ranks in enumerate(hands(KEPT)):
        pay = for_points(theirs[deal_of[keep]].T, np.array(dealer.styles))
        values, _, unusual = best_values(pay, PONE, keep)
        leads[keep] = ranks[best_splits(values.T * TOSSES - dealer.caution * unusual)]
    return leads


def build_spreads() -> NDArray[np.uint8]:
    """[seat, keep, my points, theirs], as `keeps.pegging_spreads` reads them."""
    pegged = np.array([[usual_pegging(role, keep) for keep in range(KEEPS)] for role in ROLES])
    places = np.arange(SPREAD)
    roots = np.sqrt(np.add.reduceat(np.add.reduceat(pegged, places, axis=2), places, axis=3))
    scaled: Floats = roots / roots.max(axis=(2, 3), keepdims=True) * np.iinfo(np.uint8).max
    return scaled.round().astype(np.uint8)
