"""Hands without suits, as rows of rank indexes (0 is the ace), and their places in tables.

Hands of a size are listed by their highest rank first (colex order), so those that use only
the lowest ranks form a prefix. There are 91 hands of two cards and 1,820 of four.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribopt._rules.cards import JACK, RANK_LETTERS, Card, card_of
from cribopt._rules.variant import SIX_CARD, Variant

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.intp]
Shorts = NDArray[np.int16]
Flags = NDArray[np.bool_]

RANKS, COPIES = 13, 4
# The most that any table keeps.
MOST_KEPT = SIX_CARD.kept
JACK_INDEX = JACK - 1
FULL_DECK = np.full(RANKS, float(COPIES))
# A move in the play is a rank index, or this.
GO = -1
# Hands of every size in one list: hand h of n cards is row FIRST_ROW[n] + h.
SIZES = np.array([comb(RANKS + size - 1, size) for size in range(MOST_KEPT + 1)])
FIRST_ROW = np.cumsum(SIZES) - SIZES

# _BELOW[rank, place]: how many hands come earlier because of this rank at this sorted place.
_BELOW = np.array([[comb(rank + place, place + 1) for place in range(7)] for rank in range(RANKS)])


@cache
def hands(size: int) -> Ints:
    """Every hand of a size, as [hand, place] with ranks ascending. Five of a kind is listed too."""
    if size == 0:
        return np.zeros((1, 0), np.intp)
    shorter = hands(size - 1)
    lengths = [comb(top + size - 1, size - 1) for top in range(RANKS)]
    tops = np.repeat(np.arange(RANKS), lengths)
    return np.column_stack([np.concatenate([shorter[:length] for length in lengths]), tops])


def index_of(ranks: ArrayLike) -> Ints:
    """The place in `hands` of each hand along the last axis, whatever the order of its cards."""
    ordered = np.sort(ranks, axis=-1)
    places: Ints = _BELOW[ordered, np.arange(ordered.shape[-1])].sum(axis=-1)
    return places


def place_of(cards: Iterable[Card]) -> int:
    """The place of some cards in `hands`."""
    ranks = sorted([card.rank - 1 for card in cards])
    return sum([comb(rank + place, place + 1) for place, rank in enumerate(ranks)])


def cards_at(size: int, place: int) -> tuple[Card, ...]:
    """The hand at a place, without suits."""
    return tuple([card_of(rank + 1) for rank in hands(size)[place].tolist()])


def row_of_cards(cards: Sequence[Card]) -> int:
    """The place of some cards in the list of hands of every size."""
    return int(FIRST_ROW[len(cards)]) + place_of(cards)


@cache
def counts(size: int) -> Floats:
    """[hand, rank]: how many of each rank a hand holds."""
    held: Floats = np.eye(RANKS)[hands(size)].sum(axis=1)
    return held


@cache
def joined(first: int, second: int) -> Ints:
    """[hand, hand]: the place of two hands, of these sizes, put together."""
    left, right = hands(first), hands(second)
    both = [np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))]
    return index_of(np.hstack(both)).reshape(len(left), len(right))


@cache
def deals(size: int) -> Ints:
    """The hands that a deck can deal: 18,395 of six cards."""
    possible: Ints = hands(size)[counts(size).max(axis=1) <= COPIES]
    return possible


class Splits(NamedTuple):
    """The ways to split a deal. `kept` and `tossed` are [split, place] masks."""

    keeps: Ints
    tosses: Ints
    kept: Floats
    tossed: Floats


@cache
def splits(variant: Variant) -> Splits:
    dealt = variant.dealt
    tosses = list(combinations(range(dealt), variant.tossed))
    keeps = [[place for place in range(dealt) if place not in toss] for toss in tosses]
    kept = np.eye(dealt)[keeps].sum(axis=1)
    return Splits(np.array(keeps), np.array(tosses), kept, 1 - kept)


@cache
def repeats(size: int) -> Ints:
    """[hand, place]: how many earlier cards of the hand share this one's rank."""
    ranks = hands(size)
    earlier: Ints = np.tril(ranks[:, :, None] == ranks[:, None, :], -1).sum(axis=2)
    return earlier


@cache
def _by_place(size: int) -> tuple[Ints, Floats, Floats]:
    earlier = repeats(size).T.astype(np.float64, order="C")
    return np.ascontiguousarray(hands(size).T), earlier[..., None], (earlier + 1).prod(axis=0)


def draws(size: int, left: Floats) -> Floats:
    """[hand, deck]: the ways to draw each hand in one given order, from `left`[rank, deck]."""
    ranks, earlier, _ = _by_place(size)
    ordered: Floats = (left.take(ranks, axis=0) - earlier).prod(axis=0)
    return ordered


def orderings(size: int) -> Floats:
    """[hand]: the factor by which `draws` overcounts sets of cards, through repeated ranks."""
    return _by_place(size)[2]


def ways(size: int, left: Floats) -> Floats:
    """[hand, deck]: the sets of cards that make each hand, from `left`[rank, deck]."""
    return draws(size, left) / orderings(size)[:, None]


def left_after(cards: Iterable[Card]) -> Floats:
    """[rank]: the copies still unseen."""
    left = [float(COPIES)] * RANKS
    for card in cards:
        left[card.rank - 1] -= 1
    return np.array(left)


def kinds(size: int) -> int:
    """How many hands of a size there are."""
    return comb(RANKS + size - 1, size)


def tally(cells: Ints, weights: Floats, size: int) -> Floats:
    """The total weight that falls in each of `size` cells."""
    return np.asarray(np.bincount(cells.ravel(), weights.ravel(), size), np.float64)


def label(ranks: Iterable[int]) -> str:
    """A hand of rank indexes as text: `A 5 T K`."""
    return " ".join(RANK_LETTERS[rank] for rank in ranks)
