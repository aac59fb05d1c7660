"""Opponents, as the weights that they put on tosses, keeps and starters.

A seat's own cards change what the opponent holds, and what the opponent holds changes the
starter. Every weight here counts those cards exactly.
"""

from functools import cached_property
from math import comb
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.position import SEATS
from cribopt._tables import store
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    KEEPS,
    KEPT,
    RANKS,
    TOSSES,
    Floats,
    Ints,
    counts,
    draws,
    hands,
    orderings,
    repeats,
    ways,
)

OPPONENTS = ("skilled", "random")
POLICY_FILES = {False: "tosses_classical.npy", True: "tosses_pegging.npy"}
# One row for each way in which a seat splits a deal. `share` is out of SHARES.
POLICY_ROW = np.dtype([("role", "u1"), ("toss", "u1"), ("keep", "<u2"), ("share", "u1")])
SHARES = 240
_BLOCK = 32


class Tosser(Protocol):
    """`left` is [rank, deck]: the cards unseen in each of several cases."""

    def crib_chances(self, left: Floats) -> Floats:
        """[deck, their toss, starter rank], adding to 1 for each deck."""

    def keep_chances(self, left: Floats) -> Floats:
        """[their keep, starter rank] for one deck, `left`[rank], adding to 1."""


class RandomTosser:
    """Any `size` unseen cards are as likely as any others to complete the crib."""

    def __init__(self, size: int = 2) -> None:
        self._size = size

    def crib_chances(self, left: Floats) -> Floats:
        return self._with_starter(self._size, left)

    def keep_chances(self, left: Floats) -> Floats:
        chances: Floats = self._with_starter(KEPT, left[:, None])[0]
        return chances

    @staticmethod
    def _with_starter(size: int, left: Floats) -> Floats:
        unseen = int(left[:, 0].sum())  # Every deck has as many.
        chance = ways(size, left).T / (comb(unseen, size) * (unseen - size))
        chances: Floats = chance[:, :, None] * (left.T[:, None, :] - counts(size))
        return chances


class PolicyTosser:
    """Splits each deal into `keep` and `toss` with the chance `share`, looking at ranks alone."""

    def __init__(self, keep: Ints, toss: Ints, share: Floats) -> None:
        # Padding each toss's rows to whole blocks turns the sums below into matrix products.
        order = np.argsort(toss.astype(np.uint8), kind="stable")
        rows = np.bincount(toss, minlength=TOSSES)
        blocks = np.maximum(-(-rows // _BLOCK), 1)
        self._first_blocks = np.cumsum(blocks) - blocks
        slots = np.arange(len(toss)) + np.repeat(
            self._first_blocks * _BLOCK - (np.cumsum(rows) - rows), rows
        )
        self.toss = np.repeat(np.arange(TOSSES), blocks * _BLOCK)
        self.keep = np.zeros_like(self.toss)
        self.keep[slots] = keep[order]
        self.share = np.zeros(len(self.toss))
        self.share[slots] = share[order]

        # A tossed card is drawn after the kept ones of its rank, so fewer copies are left.
        self._tossed = hands(2).T.take(self.toss, axis=1)
        earlier = counts(KEPT).astype(np.intp).take(self.keep * RANKS + self._tossed)
        earlier[1] += repeats(2)[:, 1].take(self.toss)
        self._draw = self._tossed * (COPIES + 2) + earlier
        overcount = orderings(KEPT).take(self.keep) * (earlier[0] + 1) * (earlier[1] + 1)
        self._scale = (self.share / overcount)[:, None]

    @cached_property
    def _kept_ranks(self) -> Floats:
        """[block, rank, row in block]. The ranks add to four, which gives the mass for free."""
        held = counts(KEPT).take(self.keep, axis=0)
        return held.reshape(-1, _BLOCK, RANKS).transpose(0, 2, 1)

    def row_weights(self, left: Floats) -> Floats:
        """[row, deck]: the sets of six cards that lead to each row's split."""
        copies = (left[:, None, :] - np.arange(COPIES + 2)[:, None]).reshape(-1, left.shape[1])
        weights = draws(KEPT, left).take(self.keep, axis=0)
        weights *= copies.take(self._draw[0], axis=0)
        weights *= copies.take(self._draw[1], axis=0)
        weights *= self._scale
        return weights

    def crib_chances(self, left: Floats) -> Floats:
        weights = self.row_weights(left).reshape(-1, _BLOCK, left.shape[1])
        kept = np.add.reduceat(self._kept_ranks @ weights, self._first_blocks).transpose(2, 0, 1)
        mass = kept.sum(axis=2, keepdims=True) / KEPT  # [deck, toss, 1]
        return _normalised(np.maximum(mass * (left.T[:, None, :] - counts(2)) - kept, 0))

    def keep_chances(self, left: Floats) -> Floats:
        weights = self.row_weights(left[:, None])[:, 0]
        low, high = (
            np.bincount(self.keep * RANKS + rank, weights, KEEPS * RANKS).reshape(KEEPS, RANKS)
            for rank in self._tossed
        )
        mass = np.bincount(self.keep, weights, KEEPS)[:, None]
        return _normalised(np.maximum(mass * (left - counts(KEPT)) - low - high, 0))

    @cached_property
    def keep_rates(self) -> Floats:
        """[keep]: how often each is kept, over all deals."""
        rates: Floats = self.keep_chances(FULL_DECK).sum(axis=1)
        return rates

    @classmethod
    def from_rows(cls, rows: NDArray[Any], role: str) -> "PolicyTosser":
        """One seat's policy, from rows of `POLICY_ROW`."""
        mine = rows["role"] == SEATS[role]
        keep, toss = (rows[column][mine].astype(np.intp) for column in ("keep", "toss"))
        return cls(keep, toss, rows["share"][mine] / SHARES)


def _normalised(weights: Floats) -> Floats:
    weights /= weights.sum(axis=(-2, -1), keepdims=True)
    return weights


@store.cached
def _policy_rows(pegging: bool) -> NDArray[Any]:
    return store.array(POLICY_FILES[pegging])


@store.cached
def skilled(role: str, pegging: bool = True) -> PolicyTosser:
    """How a strong player in this seat tosses."""
    return PolicyTosser.from_rows(_policy_rows(pegging), role)


def tosser(opponent: str, role: str, pegging: bool) -> Tosser:
    """The model of an opponent who sits in `role`."""
    return skilled(role, pegging) if opponent == "skilled" else RandomTosser()
