"""`Model.crib_chances` for many deals of ranks at once.

What counts is how many of another player's deals lead to each toss, among those that leave out my
cards and the starter. By inclusion and exclusion that follows from how many *hold* each part of
those cards, so one pass over the sets of ranks serves every deal.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import Seats
from cribopt._rules.variant import CRIB_SIZE
from cribopt._tables import store
from cribopt._tables.opponents import SHARES, CribFiller, PolicyTosser, at_random, together
from cribopt._tables.ranks import (
    COPIES,
    RANKS,
    Floats,
    Ints,
    counts,
    hands,
    index_of,
    joined,
    kinds,
)

# These keep the work within the processor's cache.
_DECKS_AT_ONCE, _TOSSES_AT_ONCE = 24, 13


def crib_chances(model: Model, seats: Seats, left: Floats) -> Floats:
    """[deal, starter rank, rest of the crib], from the unseen cards `left`[deal, rank]."""
    variant = model.variant
    fillers: list[CribFiller] = [at_random(variant)]
    if model.opponent != "random":
        others = ([_Tabled(each) for each in _others(model, seat)] for seat in seats)
        fillers = [together(variant, tossers) for tossers in others]
    if variant.players == 2:
        return fillers[0].crib_chances(left.T).swapaxes(1, 2)
    chances = np.zeros((len(left), RANKS, kinds(CRIB_SIZE - variant.tossed)))
    for start, filler in product(range(0, len(left), _DECKS_AT_ONCE), fillers):
        some = slice(start, start + _DECKS_AT_ONCE)
        chances[some] += filler.crib_chances(left[some].T.copy()).swapaxes(1, 2)
    return chances / len(fillers)


def prepare(model: Model, seats: Seats) -> None:
    """Make the tables that a chair's chances need, so that threads do not each make their own."""
    for seat in seats:
        for policy in _others(model, seat):
            _deals_without(policy)


def _others(model: Model, seat: int) -> list[PolicyTosser]:
    tossers = (model.tosser(each) for each in range(model.variant.players) if each != seat)
    return [each for each in tossers if isinstance(each, PolicyTosser)]


class _Tabled(NamedTuple):
    """A policy's `crib_chances`, for decks that lack just one deal."""

    policy: PolicyTosser

    def crib_chances(self, left: Floats) -> Floats:
        size, unseen = self.policy.variant.dealt, left.T
        held = np.tile(np.arange(RANKS), len(unseen)).repeat((COPIES - unseen).astype(int).ravel())
        with_starter = joined(size, 1)[index_of(held.reshape(-1, size))]
        chances = _deals_without(self.policy).take(with_starter, axis=0).astype(np.float64)
        chances *= (unseen / np.einsum("dst,ds->d", chances, unseen)[:, None])[:, :, None]
        return chances.swapaxes(1, 2)


@cache
def _less_one(size: int) -> Ints:
    """[place, hand]: the hand that is left without the card at each place."""
    return np.array([index_of(np.delete(hands(size), place, axis=1)) for place in range(size)])


@store.cached
def _deals_without(policy: PolicyTosser) -> NDArray[np.int32]:
    """[a deal and a starter, toss]: the deals from the other cards that lead to each toss, in
    the policy's whole shares."""
    variant = policy.variant
    dealt, tosses = variant.dealt, kinds(variant.tossed)
    deal = index_of(
        np.hstack([hands(variant.kept)[policy.keep], hands(variant.tossed)[policy.toss]])
    )
    shares = np.zeros((kinds(dealt), tosses), np.float32)
    np.add.at(shares, (deal, policy.toss), np.rint(policy.share * SHARES).astype(np.float32))

    table = np.empty((kinds(dealt + 1), tosses), np.int32)
    for start in range(0, tosses, _TOSSES_AT_ONCE):
        some = slice(start, start + _TOSSES_AT_ONCE)
        # holding[n] is [n given cards, toss]: the deals that hold them all.
        holding = {dealt: shares[:, some].astype(np.float64)}
        for size in reversed(range(dealt)):
            larger = holding[size + 1].take(joined(size, 1), axis=0)
            holding[size] = ((COPIES - counts(size))[:, None] @ larger)[:, 0] / (dealt - size)
        # The alternating sum over every part of the cards, nested as in Horner's rule.
        total = holding[0]
        for size in range(1, dealt + 2):
            first, *others = _less_one(size)
            smaller = total / (dealt + 2 - size)
            total = smaller.take(first, axis=0)
            for other in others:
                total += smaller.take(other, axis=0)
            if size in holding:
                total += (-1) ** size * holding[size]
        table[:, some] = np.rint(total)
    return table
