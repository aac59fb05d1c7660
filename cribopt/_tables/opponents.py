"""Opponents, as the weights that they put on tosses, keeps and starters.

A seat's own cards change what the opponent holds, and what the opponent holds changes the
starter. Every weight here counts those cards exactly.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations, permutations
from math import comb
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import store
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    RANKS,
    Floats,
    Ints,
    counts,
    draws,
    hands,
    kinds,
    orderings,
    repeats,
    ways,
)

POLICY_FILES = {False: "tosses_classical.npy", True: "tosses_pegging.npy"}
# One row for each way in which a seat splits a deal. `role` is the seat, and `share` is out of
# SHARES.
POLICY_ROW = np.dtype([("role", "u1"), ("toss", "u1"), ("keep", "<u2"), ("share", "u1")])
SHARES = 240
_BLOCK = 32
# These leave each chance within one in a hundred million.
_FITTING_PASSES = 3


class CribFiller(Protocol):
    """`left` is [rank, deck]: the cards unseen in each of several cases."""

    def crib_chances(self, left: Floats) -> Floats:
        """[deck, their cards in the crib, starter rank], adding to 1 for each deck."""


class Tosser(CribFiller, Protocol):
    def keep_chances(self, left: Floats) -> Floats:
        """[their keep, starter rank] for one deck, `left`[rank], adding to 1."""


class RandomTosser:
    """Any unseen cards are as likely as any others to be `tossed`, or `kept`."""

    def __init__(self, tossed: int, kept: int) -> None:
        self._tossed, self._kept = tossed, kept

    def crib_chances(self, left: Floats) -> Floats:
        return self._with_starter(self._tossed, left)

    def keep_chances(self, left: Floats) -> Floats:
        chances: Floats = self._with_starter(self._kept, left[:, None])[0]
        return chances

    @staticmethod
    def _with_starter(size: int, left: Floats) -> Floats:
        unseen = int(left[:, 0].sum())  # Every deck has as many.
        chance = ways(size, left).T / (comb(unseen, size) * (unseen - size))
        chances: Floats = chance[:, :, None] * (left.T[:, None, :] - counts(size))
        return chances


class PolicyTosser:
    """Splits each deal into `keep` and `toss` with the chance `share`, looking at ranks alone."""

    def __init__(self, variant: Variant, keep: Ints, toss: Ints, share: Floats) -> None:
        self.variant, kept, tossed = variant, variant.kept, variant.tossed
        # Padding each toss's rows to whole blocks turns the sums below into matrix products.
        order = np.argsort(toss.astype(np.uint8), kind="stable")
        rows = np.bincount(toss, minlength=kinds(tossed))
        blocks = np.maximum(-(-rows // _BLOCK), 1)
        self._first_blocks = np.cumsum(blocks) - blocks
        slots = np.arange(len(toss)) + np.repeat(
            self._first_blocks * _BLOCK - (np.cumsum(rows) - rows), rows
        )
        self.toss = np.repeat(np.arange(len(rows)), blocks * _BLOCK)
        self.keep = np.zeros_like(self.toss)
        self.keep[slots] = keep[order]
        self.share = np.zeros(len(self.toss))
        self.share[slots] = share[order]

        # A tossed card is drawn after the kept ones of its rank, so fewer copies are left.
        self._tossed = hands(tossed).T.take(self.toss, axis=1)
        earlier = counts(kept).astype(np.intp).take(self.keep * RANKS + self._tossed)
        earlier += repeats(tossed).T.take(self.toss, axis=1)
        self._draw = self._tossed * (COPIES + 2) + earlier
        overcount = orderings(kept).take(self.keep) * (earlier + 1).prod(axis=0)
        self._scale = (self.share / overcount)[:, None]

    @cached_property
    def _kept_ranks(self) -> Floats:
        """[block, rank, row in block]. They add to a keep's size, which gives the mass for free."""
        held = counts(self.variant.kept).take(self.keep, axis=0)
        return held.reshape(-1, _BLOCK, RANKS).transpose(0, 2, 1)

    def row_weights(self, left: Floats) -> Floats:
        """[row, deck]: the sets of cards whose deal leads to each row's split."""
        copies = (left[:, None, :] - np.arange(COPIES + 2)[:, None]).reshape(-1, left.shape[1])
        weights = draws(self.variant.kept, left).take(self.keep, axis=0)
        for draw in self._draw:
            weights *= copies.take(draw, axis=0)
        weights *= self._scale
        return weights

    def crib_chances(self, left: Floats) -> Floats:
        weights = self.row_weights(left).reshape(-1, _BLOCK, left.shape[1])
        kept = np.add.reduceat(self._kept_ranks @ weights, self._first_blocks).transpose(2, 0, 1)
        mass = kept.sum(axis=2, keepdims=True) / self.variant.kept  # [deck, toss, 1]
        unseen = left.T[:, None, :] - counts(self.variant.tossed)
        return _normalised(np.maximum(mass * unseen - kept, 0))

    def keep_chances(self, left: Floats) -> Floats:
        weights, held = self.row_weights(left[:, None])[:, 0], counts(self.variant.kept)
        chances = np.bincount(self.keep, weights, len(held))[:, None] * (left - held)
        for rank in self._tossed:
            chances -= np.bincount(self.keep * RANKS + rank, weights, held.size).reshape(-1, RANKS)
        return _normalised(np.maximum(chances, 0))

    @cached_property
    def keep_rates(self) -> Floats:
        """[keep]: how often each is kept, over all deals."""
        rates: Floats = self.keep_chances(FULL_DECK).sum(axis=1)
        return rates

    @classmethod
    def from_rows(cls, variant: Variant, rows: NDArray[Any], seat: int) -> "PolicyTosser":
        """One seat's policy, from rows of `POLICY_ROW`."""
        mine = rows["role"] == seat
        keep, toss = (rows[column][mine].astype(np.intp) for column in ("keep", "toss"))
        return cls(variant, keep, toss, rows["share"][mine] / SHARES)


class ThreeGivers:
    """The three other cards of a crib at a larger table, each from a seat or from the pack.

    Given the starter, each giver's chance of each rank is exact. The three cards are then drawn
    without replacement, with weights that are fitted to keep those chances. A toss also tells of
    the cards kept beside it, which no other giver can have, and that is allowed for card by card.
    """

    def __init__(self, givers: Sequence[CribFiller]) -> None:
        self._givers = givers

    def crib_chances(self, left: Floats) -> Floats:
        each = [giver.crib_chances(left) for giver in self._givers]
        # From here the axes are the deck, the starter's rank, and the rank from a giver.
        wanted = [chances.transpose(0, 2, 1) for chances in each]
        copies, links = (left.T[:, None] - np.eye(RANKS)).clip(0), _links(each, left.T)
        weights = [_scaled(chances, copies) for chances in wanted]
        turns = [_Draws(np.moveaxis(links, 1 + giver, -1), copies) for giver in range(3)]
        for giver in [0, 1, 2] * _FITTING_PASSES:
            one, other = (weights[at] for at in range(3) if at != giver)
            weights[giver] = _scaled(wanted[giver], turns[giver].after(one, other))

        # With the deck last, each of these takes whole rows.
        first, second, third = (np.ascontiguousarray(weight.T) for weight in weights)
        both = (first[:, None] * second).reshape(-1, *first.shape[1:])
        links = np.ascontiguousarray(links.reshape(len(links), -1).T)[:, None]
        by_crib = np.zeros((kinds(3), *first.shape[1:]))
        for pair, last in _orders():
            in_order = both.take(pair, axis=0)
            in_order *= third.take(last, axis=0)
            in_order *= links.take(pair * RANKS + last, axis=0)
            by_crib += in_order
        by_crib *= ways(3, copies.T.reshape(RANKS, -1)).reshape(by_crib.shape)
        return by_crib.transpose(2, 0, 1).copy()


class _Draws:
    """One giver's card. The axes of `links` are the deck and the three ranks, with its own last."""

    def __init__(self, links: Floats, copies: Floats) -> None:
        self._copies, self._links = copies, links.reshape(len(links), -1, RANKS)
        # The links where the other two ranks are the same, or one of them is this, or both are.
        self._others, self._one, self._other = (
            np.einsum(f"d{ranks}->dab", links).copy() for ranks in ("aab", "bab", "abb")
        )
        self._both = 2 * np.einsum("daaa->da", links)[:, None]

    def after(self, one: Floats, other: Floats) -> Floats:
        """[deck, starter rank, rank]: the ways to draw it after two cards with these weights."""
        firsts, seconds = self._copies * one, self._copies * other
        pairs = (firsts[..., None] * seconds[..., None, :]).reshape(*one.shape[:2], -1)
        # Every pair as if it were put back, less the draws that take one card twice.
        total: Floats = pairs @ self._links - (firsts * other) @ self._others
        total -= one * (seconds @ self._one - other * self._both) + other * (firsts @ self._other)
        return self._copies * total


@cache
def _orders() -> list[tuple[Ints, Ints]]:
    """For each order of three cards: [hand] the first two ranks, and the last."""
    return [(first * RANKS + second, last) for first, second, last in permutations(hands(3).T)]


def _links(each: Sequence[Floats], left: Floats) -> Floats:
    """[deck, the rank from each giver]: how much likelier they are together than three cards from
    the pack would make them. `each` is the givers' `crib_chances`, and `left` is [deck, rank].

    The starter shows what the lack of any one card does to a giver. This adds that up over another
    giver's cards, and leaves out only what the lack of two does beyond it.
    """
    unseen, cards = left[0].sum(), left[:, None]
    first, second, third, from_pack = (
        _scaled(chances * unseen, chances.sum(axis=2, keepdims=True) * cards) - 1
        for chances in (*each, RandomTosser(1, 0).crib_chances(left.T))
    )

    def together(one: Floats, other: Floats) -> Floats:
        shared = (one * cards) @ other.transpose(0, 2, 1)
        ratio: Floats = np.maximum(1 - shared * (unseen - 1) / unseen, 1e-9)
        return ratio

    usual = together(from_pack, from_pack)
    a, b, c = (together(*pair) / usual for pair in combinations((first, second, third), 2))
    links: Floats = a[..., None] * b[:, :, None] * c[:, None]
    return links


def _scaled(values: Floats, by: Floats) -> Floats:
    scaled: Floats = values / np.maximum(by, 1e-300)
    return scaled


def _normalised(weights: Floats) -> Floats:
    weights /= weights.sum(axis=(-2, -1), keepdims=True)
    return weights


@store.cached
def _policy_rows(variant: Variant, pegging: bool) -> NDArray[Any]:
    return store.array(store.named(variant, POLICY_FILES[pegging]))


@store.cached
def skilled(variant: Variant, seat: int, pegging: bool = True) -> PolicyTosser:
    """How a strong player in this seat tosses."""
    return PolicyTosser.from_rows(variant, _policy_rows(variant, pegging), seat)


def at_random(variant: Variant) -> RandomTosser:
    """It stands for everyone else, and so fills the whole crib."""
    return RandomTosser(CRIB_SIZE - variant.tossed, variant.kept)


def tosser(variant: Variant, opponent: str, seat: int, pegging: bool) -> Tosser:
    """The model of an opponent who sits in `seat`."""
    if opponent == "random":
        return at_random(variant)
    # One who plays by the folk tips tosses well, but without a thought for the pegging.
    return skilled(variant, seat, pegging and opponent == "skilled")


def together(variant: Variant, others: Sequence[CribFiller]) -> CribFiller:
    """What the other seats, and any card from the pack, put in the crib."""
    if len(others) == 1:
        return others[0]
    return ThreeGivers([*others, *[RandomTosser(1, variant.kept)] * variant.from_pack])


def crib_filler(variant: Variant, opponent: str, seat: int, pegging: bool) -> CribFiller:
    """The model of everyone else's cards in the crib, for one who sits in `seat`."""
    if opponent == "random":
        return at_random(variant)
    others = [each for each in range(variant.players) if each != seat]
    return together(variant, [tosser(variant, opponent, each, pegging) for each in others])
