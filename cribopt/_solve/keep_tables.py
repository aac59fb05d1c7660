"""Each keep's solved pegging: its value and best lead with every toss, and its spread of points."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.pegging.opposition import OPPOSITIONS
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, for_points, usual_pegging
from cribopt._rules.variant import Variant
from cribopt._solve import discard_game
from cribopt._solve.equilibrium import pone_net
from cribopt._solve.workspace import Workspace
from cribopt._sweep.classes import best_splits
from cribopt._tables import keeps, store
from cribopt._tables.opponents import tosser
from cribopt._tables.ranks import Floats, hands, kinds

STEPS = len(keeps.VALUE_FILES) + 2


def value_keeps(variant: Variant, workspace: Workspace) -> Iterator[None]:
    for opponent, file in keeps.VALUE_FILES.items():
        workspace.put(store.named(variant, file), _values(variant, opponent))
        yield
    workspace.put(store.named(variant, keeps.LEAD_FILE), _leads(variant))
    yield
    workspace.put(store.named(variant, keeps.SPREAD_FILE), _spreads(variant))
    yield


def _values(variant: Variant, opponent: str) -> NDArray[np.int16]:
    """[seat, keep, toss]."""
    net = pone_net(variant, strategy(variant))
    table = np.zeros((2, len(net), kinds(variant.tossed)), np.int16)
    for seat, mine in enumerate([net, -net.T.copy()]):
        facing = tosser(variant, opponent, 1 - seat, pegging=True)
        values = discard_game.pegging_values(variant, facing, mine)
        table[seat][discard_game.choices(variant)] = np.round(values * keeps.UNITS_A_POINT)
    return table


def _leads(variant: Variant) -> NDArray[np.uint8]:
    """[keep, toss]: the rank that `rank_plays` leads before the starter is known."""
    dealer, unseen = OPPOSITIONS["skilled"], discard_game.unseen(variant)
    theirs = np.array(
        [dealer.keeps(variant, 1, left).sum(2).ravel() for left in unseen], np.float32
    )
    leads = np.zeros((kinds(variant.kept), tosses := kinds(variant.tossed)), np.uint8)
    deal_of = np.zeros(leads.shape, np.intp)  # An impossible pair borrows any deal.
    deal_of[discard_game.choices(variant)] = np.arange(len(theirs))[:, None]
    for keep, ranks in enumerate(hands(variant.kept)):
        pay = for_points(theirs[deal_of[keep]].T, dealer.styles)
        values, _, unusual = best_values(variant, pay, 0, keep)
        leads[keep] = ranks[best_splits(values.T * tosses - dealer.caution * unusual)]
    return leads


def _spreads(variant: Variant) -> NDArray[np.uint8]:
    """[seat, keep, my points, theirs], as `keeps.pegging_spreads` reads them."""
    every = range(kinds(variant.kept))
    pegged = np.array([[usual_pegging(variant, seat, keep) for keep in every] for seat in (0, 1)])
    places = np.arange(keeps.SPREAD)
    roots = np.sqrt(np.add.reduceat(np.add.reduceat(pegged, places, axis=2), places, axis=3))
    scaled: Floats = roots / roots.max(axis=(2, 3), keepdims=True) * np.iinfo(np.uint8).max
    return scaled.round().astype(np.uint8)
