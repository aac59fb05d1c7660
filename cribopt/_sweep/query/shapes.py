"""What ranks alone decide about some cards, as tables over `ranks.hands`."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cribopt._rules.cards import RANK_LETTERS, SUITLESS
from cribopt._rules.show import combinations
from cribopt._rules.variant import Variant
from cribopt._sweep.query.conditions import ANY_TEN, DEALT, KEEP, TOSS
from cribopt._tables.ranks import Flags, Floats, cards_at, counts, hands, kinds

FLUSH, SUITED = BY_SUIT = ("flush", "suited")
_VALUES = np.array([card.value for card in SUITLESS], np.float32)
_IS_TEN = _VALUES == 10


def size_of(variant: Variant, subject: str) -> int:
    return {DEALT: variant.dealt, KEEP: variant.kept, TOSS: variant.tossed}[subject]


def _alike(copies: int, ranks: int, size: int) -> NDArray[Any]:
    return np.asarray((counts(size) >= copies).sum(axis=1) >= ranks)


def _in_a_row(length: int, cards: int, size: int) -> NDArray[Any]:
    """So many neighbouring ranks, of which the hand has at least so many cards."""
    rows = sliding_window_view(counts(size).astype(np.int8), length, axis=1)
    return np.asarray((rows.all(axis=2) & (rows.sum(axis=2) >= cards)).any(axis=1))


def _fifteen(size: int) -> NDArray[Any]:
    subsets = np.array(list(product((0, 1), repeat=size)), np.float32)
    return np.asarray((_VALUES[hands(size)] @ subsets.T == 15).any(axis=1))


BY_RANK: dict[str, Callable[[int], Flags]] = {
    "pair": partial(_alike, 2, 1),
    "two pairs": partial(_alike, 2, 2),
    "three of a kind": partial(_alike, 3, 1),
    "four of a kind": partial(_alike, 4, 1),
    "fifteen": _fifteen,
    "touching": partial(_in_a_row, 2, 2),
    "run": partial(_in_a_row, 3, 3),
    "run of four": partial(_in_a_row, 4, 4),
    "run of five": partial(_in_a_row, 5, 5),
    "double run": partial(_in_a_row, 3, 4),
}


@cache
def has_shape(size: int, name: str) -> Flags:
    return BY_RANK[name](size)


@lru_cache(maxsize=256)
def has_ranks(size: int, letters: str) -> Flags:
    """Each `x` needs a ten-card beyond those that are named."""
    wanted = np.array([letters.count(letter) for letter in RANK_LETTERS])
    tens = letters.count(ANY_TEN) + wanted[_IS_TEN].sum()
    held = counts(size)
    has: Flags = (held[:, wanted > 0] >= wanted[wanted > 0]).all(axis=1) & (held @ _IS_TEN >= tens)
    return has


def suited_cards(variant: Variant, subject: str, name: str) -> int:
    """How many cards of one suit a shape of `BY_SUIT` needs."""
    return variant.kept if name == FLUSH else max(size_of(variant, subject), 2)


@cache
def rank_points(size: int) -> Floats:
    """Fifteens, pairs and runs, with no starter."""
    each = (combinations(cards_at(size, hand)) for hand in range(kinds(size)))
    return np.array([sum(item.points for item in items) for items in each], np.float64)


@cache
def spans(size: int) -> Floats:
    """The highest rank less the lowest."""
    return np.asarray(np.ptp(hands(size), axis=1), np.float64)
