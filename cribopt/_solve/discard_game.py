"""The discard game over every deal of ranks, solved by fictitious play.

A policy is `shares[seat, deal, split]`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.means import split_indexes
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import role_of
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._solve.pegging.compiled import kernel
from cribopt._tables import show
from cribopt._tables.opponents import (
    POLICY_ROW,
    SHARES,
    CribFiller,
    PolicyTosser,
    Tosser,
    at_random,
    together,
)
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    deals,
    index_of,
    joined,
    ways,
)

_DECKS_AT_ONCE = 16
# Shares below this are what averaging has left of early mistakes.
_LEAST_SHARE = 0.03


@cache
def choices(variant: Variant) -> tuple[Ints, Ints]:
    """The keep and the toss of each [deal, split]."""
    return split_indexes(variant, deals(variant.dealt))


@cache
def unseen(variant: Variant) -> Floats:
    """[deal, rank]."""
    return COPIES - counts(variant.dealt)[index_of(deals(variant.dealt))]


def deal_chances(variant: Variant) -> Floats:
    dealt = ways(variant.dealt, FULL_DECK[:, None])[index_of(deals(variant.dealt)), 0]
    chances: Floats = dealt / dealt.sum()
    return chances


def _batches(variant: Variant) -> Iterator[tuple[slice, Floats]]:
    for start in range(0, len(unseen(variant)), _DECKS_AT_ONCE):
        some = slice(start, start + _DECKS_AT_ONCE)
        yield some, np.ascontiguousarray(unseen(variant)[some].T)


def tosser_of(variant: Variant, shares: Floats) -> PolicyTosser:
    """One seat's `shares[deal, split]` as an opponent."""
    made = shares > 0
    keeps, tosses = choices(variant)
    return PolicyTosser(variant, keeps[made], tosses[made], shares[made])


def _with_nobs(size: int) -> Floats:
    nobs = np.outer(counts(size)[:, JACK_INDEX] / COPIES, np.arange(RANKS) != JACK_INDEX)
    points: Floats = show.points(size) + nobs
    return points


def show_values(variant: Variant, seat: int, others: CribFiller) -> Floats:
    """[deal, split]: the hand, and my share of the crib. Nobs has its mean, and no flush counts."""
    filled = joined(variant.tossed, CRIB_SIZE - variant.tossed)
    cribs = _with_nobs(CRIB_SIZE)[filled].reshape(len(filled), -1)
    keeps, tosses = choices(variant)
    crib = np.concatenate(
        [
            others.crib_chances(left).reshape(-1, cribs.shape[1]) @ cribs.T
            for _, left in _batches(variant)
        ]
    )
    cut = unseen(variant) / unseen(variant).sum(axis=1, keepdims=True)
    # d: deal, m: my split, s: starter
    hand = np.einsum("dms,ds->dm", _with_nobs(variant.kept)[keeps], cut)
    crib_share = Model(variant).crib_share(role_of(variant, seat))
    values: Floats = hand + crib_share * np.take_along_axis(crib, tosses, axis=1)
    return values


@kernel
def _by_keep(keeps: int, keep: Ints, weights: Floats) -> Floats:
    totals = np.zeros((keeps, weights.shape[1]))
    for row in range(len(keep)):
        for deck in range(weights.shape[1]):
            totals[keep[row], deck] += weights[row, deck]
    return totals


def pegging_values(variant: Variant, opponent: Tosser, net: Floats) -> Floats:
    """[deal, split]: my net pegging, from `net`[my keep, their keep] and the cards I have seen."""
    keeps = choices(variant)[0]
    values = np.empty(keeps.shape)
    for some, left in _batches(variant):
        if isinstance(opponent, PolicyTosser):
            theirs = _by_keep(len(net), opponent.keep, opponent.row_weights(left))
        else:
            theirs = ways(variant.kept, left)
        theirs = np.ascontiguousarray((theirs / theirs.sum(axis=0)).T)
        values[some] = (net[keeps[some]] @ theirs[:, :, None])[:, :, 0]
    return values


def seat_values(variant: Variant, shares: Floats, pone_net: Floats | None = None) -> Floats:
    """[seat, deal, split] against the others' policies. Two players may add their pegging, as
    `pone_net`[pone's keep, dealer's]."""
    each = [tosser_of(variant, seat) for seat in shares]
    others = (together(variant, each[:seat] + each[seat + 1 :]) for seat in range(len(each)))
    values = np.array([show_values(variant, *seat) for seat in enumerate(others)])
    if pone_net is not None:
        values[0] += pegging_values(variant, each[1], pone_net)
        values[1] += pegging_values(variant, each[0], -pone_net.T.copy())
    return values


def best_reply(values: Floats) -> Floats:
    # Rounding sends exact ties to the same split on every machine.
    reply: Floats = np.eye(values.shape[-1])[values.round(9).argmax(axis=-1)]
    return reply


def first_policy(variant: Variant) -> Floats:
    """Each seat's best reply to a random opponent."""
    seats = range(variant.players)
    return best_reply(np.array([show_values(variant, seat, at_random(variant)) for seat in seats]))


def improved(shares: Floats, values: Floats, step: int) -> Floats:
    """Move towards the best reply, by less each step: pure replies alone would cycle."""
    pace = 2 / (step + 1)
    mixed = (1 - pace) * shares + pace * best_reply(values)
    mixed[mixed < min(_LEAST_SHARE, pace)] = 0
    pruned: Floats = mixed / mixed.sum(axis=-1, keepdims=True)
    return pruned


def gain(variant: Variant, shares: Floats, values: Floats) -> float:
    """What a best reply gains over the policy in points a deal, as the mean of the seats."""
    missed = values.max(axis=-1) - (shares * values).sum(axis=-1)
    return float((missed @ deal_chances(variant)).mean())


def rounded(shares: Floats) -> Floats:
    """Shares as they are stored, still adding to 1."""
    running = np.round(shares.cumsum(axis=-1) * SHARES)
    stored: Floats = np.diff(running, prepend=0) / SHARES
    return stored


def policy_rows(variant: Variant, shares: Floats) -> NDArray[Any]:
    seat, deal, split = np.nonzero(shares)
    rows = np.zeros(len(seat), POLICY_ROW)
    rows["role"], rows["share"] = seat, np.round(shares[seat, deal, split] * SHARES)
    rows["keep"], rows["toss"] = (choice[deal, split] for choice in choices(variant))
    return np.sort(rows, order=("role", "toss", "keep"))
