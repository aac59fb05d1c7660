"""The discard game over the 18,395 deals of ranks, solved by fictitious play.

A policy is `shares[seat, deal, split]`, with seats in the order of ROLES.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.means import split_indexes
from cribopt._rules.variant import SIX_CARD
from cribopt._support.compiled import kernel
from cribopt._tables import show
from cribopt._tables.opponents import POLICY_ROW, SHARES, PolicyTosser, RandomTosser
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    JACK_INDEX,
    KEEPS,
    KEPT,
    RANKS,
    Floats,
    Ints,
    counts,
    deals,
    index_of,
    joined,
    ways,
)

SPLITS = comb(SIX_CARD.dealt, KEPT)
_DECKS_AT_ONCE = 16
# Shares below this are what averaging has left of early mistakes.
_LEAST_SHARE = 0.03


@cache
def choices() -> tuple[Ints, Ints]:
    """The keep and the toss of each [deal, split]."""
    return split_indexes(deals())


@cache
def unseen() -> Floats:
    """[deal, rank]."""
    return COPIES - counts(SIX_CARD.dealt)[index_of(deals())]


@cache
def deal_chances() -> Floats:
    dealt = ways(SIX_CARD.dealt, FULL_DECK[:, None])[index_of(deals()), 0]
    chances: Floats = dealt / dealt.sum()
    return chances


def _batches() -> Iterator[tuple[slice, Floats]]:
    for start in range(0, len(deals()), _DECKS_AT_ONCE):
        some = slice(start, start + _DECKS_AT_ONCE)
        yield some, np.ascontiguousarray(unseen()[some].T)


def tosser_of(shares: Floats) -> PolicyTosser:
    """One seat's `shares[deal, split]` as an opponent."""
    made = shares > 0
    keeps, tosses = choices()
    return PolicyTosser(keeps[made], tosses[made], shares[made])


def show_values(opponent: PolicyTosser | RandomTosser, crib_share: float) -> Floats:
    """[deal, split]: the hand, and my share of the crib. Nobs has its mean, and no flush counts."""
    nobs = np.outer(counts(KEPT)[:, JACK_INDEX] / COPIES, np.arange(RANKS) != JACK_INDEX)
    points = show.points() + nobs
    cribs = points[joined(2, 2)].reshape(len(joined(2, 2)), -1)
    keeps, tosses = choices()
    crib = np.concatenate(
        [
            opponent.crib_chances(left).reshape(-1, cribs.shape[1]) @ cribs.T
            for _, left in _batches()
        ]
    )
    cut = unseen() / unseen().sum(axis=1, keepdims=True)
    hand = np.einsum("dms,ds->dm", points[keeps], cut)  # d: deal, m: my split, s: starter
    values: Floats = hand + crib_share * np.take_along_axis(crib, tosses, axis=1)
    return values


@kernel
def _by_keep(keep: Ints, weights: Floats) -> Floats:
    totals = np.zeros((KEEPS, weights.shape[1]))
    for row in range(len(keep)):
        for deck in range(weights.shape[1]):
            totals[keep[row], deck] += weights[row, deck]
    return totals


def pegging_values(opponent: PolicyTosser | RandomTosser, net: Floats) -> Floats:
    """[deal, split]: my net pegging, from `net`[my keep, their keep] and the cards I have seen."""
    values = np.empty((len(deals()), SPLITS))
    for some, left in _batches():
        if isinstance(opponent, RandomTosser):
            theirs = ways(KEPT, left)
        else:
            theirs = _by_keep(opponent.keep, opponent.row_weights(left))
        theirs = np.ascontiguousarray((theirs / theirs.sum(axis=0)).T)
        values[some] = (net[choices()[0][some]] @ theirs[:, :, None])[:, :, 0]
    return values


def seat_values(shares: Floats, pone_net: Floats | None) -> Floats:
    """[seat, deal, split] against the other's policy. `pone_net` is [pone's keep, dealer's]."""
    pone, dealer = map(tosser_of, shares)
    values = np.array([show_values(dealer, -1), show_values(pone, 1)])
    if pone_net is not None:
        values += [pegging_values(dealer, pone_net), pegging_values(pone, -pone_net.T.copy())]
    return values


def best_reply(values: Floats) -> Floats:
    # Rounding sends exact ties to the same split on every machine.
    reply: Floats = np.eye(SPLITS)[values.round(9).argmax(axis=-1)]
    return reply


def first_policy() -> Floats:
    """Each seat's best reply to a random opponent."""
    return best_reply(np.array([show_values(RandomTosser(), share) for share in (-1, 1)]))


def improved(shares: Floats, values: Floats, step: int) -> Floats:
    """Move towards the best reply, by less each step: pure replies alone would cycle."""
    pace = 2 / (step + 1)
    mixed = (1 - pace) * shares + pace * best_reply(values)
    mixed[mixed < min(_LEAST_SHARE, pace)] = 0
    pruned: Floats = mixed / mixed.sum(axis=-1, keepdims=True)
    return pruned


def gain(shares: Floats, values: Floats) -> float:
    """What a best reply gains over the policy in points a deal, as the mean of both seats."""
    missed = values.max(axis=-1) - (shares * values).sum(axis=-1)
    return float((missed @ deal_chances()).mean())


def rounded(shares: Floats) -> Floats:
    """Shares as they are stored, still adding to 1."""
    running = np.round(shares.cumsum(axis=-1) * SHARES)
    stored: Floats = np.diff(running, prepend=0) / SHARES
    return stored


def policy_rows(shares: Floats) -> NDArray[Any]:
    seat, deal, split = np.nonzero(shares)
    rows = np.zeros(len(seat), POLICY_ROW)
    rows["role"], rows["share"] = seat, np.round(shares[seat, deal, split] * SHARES)
    rows["keep"], rows["toss"] = (choice[deal, split] for choice in choices())
    return np.sort(rows, order=("role", "toss", "keep"))
