"""Each keep's solved pegging: its value and best lead with every toss, and what each seat pegs."""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._solve import discard_game
from cribopt._solve.pegging.equilibrium import pone_net
from cribopt._solve.pegging.styles import SOLVED, TIPS
from cribopt._solve.pegging.tree import strategy
from cribopt._solve.pegging.values import best_values, followed, opponents
from cribopt._solve.workspace import Workspace
from cribopt._sweep.tosses import greatest
from cribopt._tables import keeps, store
from cribopt._tables.opponents import skilled, tosser
from cribopt._tables.ranks import COPIES, RANKS, Floats, counts, hands, kinds

# Against the solution alone many leads are level. An ordinary player has this say in the choice.
_TIPS_SHARE = 0.15
STEPS = len(keeps.VALUE_FILES) + 2


def value_keeps(variant: Variant, workspace: Workspace) -> Iterator[None]:
    for opponent, file in keeps.VALUE_FILES.items():
        workspace.put(store.named(variant, file), _values(variant, opponent))
        yield
    workspace.put(store.named(variant, keeps.LEAD_FILE), _leads(variant))
    yield
    _put_by_keep(variant, workspace)
    yield


def _values(variant: Variant, opponent: str) -> NDArray[np.int16]:
    """[seat, keep, toss]."""
    plan, every = strategy(variant), range(kinds(variant.kept))
    if opponent == "tips":
        anyone = opponents(np.ones((len(every), 1)), TIPS)
        nets = [np.array([followed(plan, s, keep, anyone)[1] for keep in every]) for s in (0, 1)]
    else:
        net = pone_net(variant, plan)
        nets = [net, -net.T.copy()]
    table = np.zeros((2, len(every), kinds(variant.tossed)), np.int16)
    for seat, mine in enumerate(nets):
        facing = tosser(variant, opponent, 1 - seat, pegging=True)
        values = discard_game.pegging_values(variant, facing, mine)
        table[seat][discard_game.choices(variant)] = np.round(values * keeps.UNITS_A_POINT)
    return table


def _leads(variant: Variant) -> NDArray[np.uint8]:
    """[keep, toss]: the best lead, before the starter is known."""
    unseen = discard_game.unseen(variant)
    solved, tips = (
        np.array([dealer.keep_chances(left).sum(axis=1) for left in unseen], np.float32)
        for dealer in (skilled(variant, 1), skilled(variant, 1, pegging=False))
    )
    leads = np.zeros((kinds(variant.kept), kinds(variant.tossed)), np.uint8)
    deal_of = np.zeros(leads.shape, np.intp)  # An impossible pair borrows any deal.
    deal_of[discard_game.choices(variant)] = np.arange(len(unseen))[:, None]
    for keep, ranks in enumerate(hands(variant.kept)):
        usual, by_tips = (
            best_values(strategy(variant), opponents(theirs[deal_of[keep]].T, style), 0, keep)
            for theirs, style in ((solved, SOLVED), (tips, TIPS))
        )
        values = (1 - _TIPS_SHARE) * usual + _TIPS_SHARE * by_tips
        leads[keep] = ranks[greatest(values).argmax(axis=0)]
    return leads


def _their_keeps(variant: Variant, seat: int, keep: int) -> Floats:
    """[their keep, 1], given mine and the tosses that go with it, which are out of play too."""
    mine, theirs, kept = skilled(variant, seat), skilled(variant, 1 - seat), counts(variant.kept)
    rows = (mine.keep == keep) & (mine.share > 0)
    left = COPIES - kept[keep] - counts(variant.tossed)[mine.toss[rows]]
    # The sets of cards that have the ranks of each such deal.
    deals = np.array([comb(COPIES, n) for n in range(COPIES + 1)])[left.astype(np.intp)].prod(
        axis=1
    )
    # No strong player has some keeps, and those are taken to come with a random toss.
    decks = left if rows.any() else COPIES - kept[keep][None]
    often = mine.share[rows] * deals if rows.any() else np.ones(1)
    chances = np.bincount(theirs.keep, theirs.row_weights(decks.T.copy()) @ often, len(kept))
    normalised: Floats = chances[:, None] / chances.sum()
    return normalised


def _put_by_keep(variant: Variant, workspace: Workspace) -> None:
    plan, ranks = strategy(variant), hands(variant.kept)
    pegged, leads = [], np.full((len(ranks), RANKS), -np.inf)
    for seat, keep in np.ndindex(2, len(ranks)):
        against = opponents(_their_keeps(variant, seat, keep))
        pegged.append(followed(plan, seat, keep, against)[0])
        if seat == 0:
            by_place = best_values(plan, against, seat, keep)[: variant.kept, 0]
            np.maximum.at(leads[keep], ranks[keep], by_place)
    spreads = np.reshape(pegged, (2, len(ranks), *pegged[0].shape))  # [seat, keep, mine, theirs]
    mine, theirs, points = spreads.sum(axis=3), spreads.sum(axis=2), np.arange(spreads.shape[2])
    sides = np.stack([mine @ points, theirs @ points], axis=-1) * keeps.UNITS_A_POINT
    usual = np.array([skilled(variant, seat).keep_rates @ mine[seat] for seat in (0, 1)])
    workspace.put(store.named(variant, keeps.SIDE_FILE), sides.astype(np.float32))
    workspace.put(store.named(variant, keeps.USUAL_FILE), usual[:, : usual.nonzero()[1].max() + 1])
    workspace.put(store.named(variant, keeps.LEAD_VALUE_FILE), leads.astype(np.float32))
