"""Many random deals between two players who follow the solution, blind to the score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.means import Holding
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging.playout import play_out
from cribopt._analysis.pegging.tree import strategy
from cribopt._rules.cards import DECK
from cribopt._rules.position import ROLES
from cribopt._rules.variant import Variant
from cribopt._sweep.classes import best_splits, with_chances
from cribopt._tables.ranks import COPIES, Ints, index_of, splits
from cribopt._tables.show import heels_of, shown

Small = NDArray[np.int8]


class Deals(NamedTuple):
    """Arrays over deals. Seat 0 is pone, and cards are indexes into DECK."""

    keeps: Small  # [deal, seat, card]
    starter: Small
    heels: Ints
    moves: Small  # [deal, step]: rank indexes, GO, and NO_MOVE after the last
    pegged: Small  # [deal, step, seat]
    hands: Ints  # [deal, seat]
    crib: Ints


def self_play(variant: Variant, deals: int, seed: int) -> Deals:
    random = np.random.default_rng(seed)
    packs = random.permuted(np.tile(np.arange(len(DECK), dtype=np.int8), (deals, 1)), axis=1)
    return play_packs(variant, packs, random)


def play_packs(variant: Variant, packs: Small, random: np.random.Generator) -> Deals:
    """`packs` is [deal, card]: pone's hand, the dealer's, and the starter."""
    *hands, rest = np.split(packs, [variant.dealt, 2 * variant.dealt], axis=1)
    starter, (pone, dealer) = rest[:, 0], (_split(variant, hands[seat], seat) for seat in (0, 1))
    keeps = np.stack([pone[0], dealer[0]], axis=1)
    luck = random.random((len(packs), 2 * variant.kept))
    return Deals(
        keeps,
        starter,
        heels_of(variant, starter // COPIES),
        *play_out(strategy(variant), index_of(keeps // COPIES), luck),
        np.column_stack([shown(keep, starter, crib=False) for keep, _ in (pone, dealer)]),
        shown(np.hstack([pone[1], dealer[1]]), starter, crib=True),
    )


def _split(variant: Variant, dealt: Small, seat: int) -> tuple[Small, Small]:
    """The best keep and toss of each deal. Those with the same ranks are valued together."""
    model, dealt = Model(variant), np.sort(dealt, axis=1)
    ranks, suits = np.divmod(dealt, COPIES)
    kinds = index_of(ranks)
    order = np.argsort(kinds, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1)
    shared = ranks[[group[0] for group in groups]].astype(np.intp)
    best = np.empty(len(dealt), np.intp)
    for group, held, chances in zip(
        groups, shared, with_chances(shared, model, [(seat,)]), strict=True
    ):
        holding = Holding(variant, held, suits[group].T.astype(np.intp))
        hand, (crib,) = holding.means(chances)
        (net,) = model.net_pegging([(seat,)], holding)
        best[group] = best_splits((hand + model.crib_share(ROLES[seat]) * crib).T + net)
    keeps, tosses = splits(variant).keeps[best], splits(variant).tosses[best]
    return np.take_along_axis(dealt, keeps, axis=1), np.take_along_axis(dealt, tosses, axis=1)
