"""The ways to give suits to a deal of ranks.

Deals that differ only by a renaming of suits play alike, so one stands for its whole *class*. The
classes depend only on a deal's *shape*: how many cards it has of each of its ranks, lowest first.
"""

from collections import Counter
from functools import cache
from itertools import chain, combinations, product
from typing import NamedTuple

import numpy as np

from cribopt._rules.cards import DECK
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import COPIES, RANKS, Flags, Floats, Ints, splits


class Classes(NamedTuple):
    """The classes of one shape. A *holding* is the places that share a suit. The first is empty."""

    suits: Ints  # [place, class]
    weight: Ints  # [class]: the deals that each stands for
    holdings: Floats  # [holding, place]
    holds: Floats  # [class, holding]: how many suits have it
    signs: Floats  # [holding, part of it]: −1 for a part of odd size, and 1 for even
    starter: Floats  # [class, place]: the chance that the starter has that card's suit
    flush: Flags  # [split, class]: whether the keep is of one suit
    toss_holding: Ints  # [split, class]: the holding that has the whole toss, or else the first


def classes_of(variant: Variant, ranks: Ints) -> Classes:
    """Those of a deal whose ranks are in order."""
    return _classes(variant, tuple(Counter(ranks.tolist()).values()))


@cache
def _classes(variant: Variant, shape: tuple[int, ...]) -> Classes:
    sizes: Counter[tuple[int, ...]] = Counter()
    examples: dict[tuple[int, ...], list[int]] = {}
    # Suits can be renamed so that the lowest rank has the first of them.
    first, *others = (list(combinations(range(COPIES), copies)) for copies in shape)
    for by_rank in product(first[:1], *others):
        ranks_held = [0] * COPIES
        for at, some in enumerate(by_rank):
            for suit in some:
                ranks_held[suit] += 1 << at
        sizes[name := tuple(sorted(ranks_held))] += len(first)
        examples.setdefault(name, list(chain(*by_rank)))
    suits, split = np.array(list(examples.values())).T.copy(), splits(variant)

    bits = 1 << np.arange(variant.dealt)
    ranks = np.repeat(np.arange(len(shape)), shape)
    codes = np.arange(2**variant.dealt)
    places = (codes[:, None] & bits > 0) * 1.0
    is_possible = (places @ np.eye(len(shape))[ranks]).max(axis=1) <= 1
    codes, places = codes[is_possible], places[is_possible]
    held = codes.searchsorted(bits @ (suits == np.arange(COPIES)[:, None, None]))  # [suit, class]
    own = np.take_along_axis(held, suits, axis=0)  # [place, class]
    lengths = places.sum(axis=1)
    return Classes(
        suits=suits,
        weight=np.array(list(sizes.values())),
        holdings=places,
        holds=np.eye(len(codes))[held].sum(axis=0),
        signs=(codes[:, None] & codes == codes) * (-1) ** lengths,
        starter=(RANKS - lengths[own.T]) / (len(DECK) - variant.dealt),
        flush=np.ptp(suits[split.keeps], axis=1) == 0,
        toss_holding=own[split.tosses[:, 0]] * (np.ptp(suits[split.tosses], axis=1) == 0),
    )
