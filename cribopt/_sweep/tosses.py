"""Choosing one toss from each deal of a chunk."""

from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.cards import DECK
from cribopt._sweep.chunk import Chunk, Means
from cribopt._tables.ranks import COPIES, Flags, Ints

Bytes = NDArray[np.uint8]
# [renaming, suit]. The first changes nothing.
_RENAMINGS = np.array(list(permutations(range(COPIES))), np.uint8)


def greatest(values: NDArray[Any], among: Flags | None = None) -> Flags:
    """The splits with the most, of all or `among` some."""
    if among is not None:
        values = np.where(among, values, -np.inf)
    top: Flags = values >= values.max(axis=0) - SAME_POINTS
    return top


class Tosses:
    """A toss from each of some deals, by its place along each axis of a chunk.

    A deal has the suits of its class under some `renaming`, and stands for `weight` deals. What
    this gives has one axis, along the deals.
    """

    def __init__(self, chunk: Chunk, columns: Ints) -> None:
        self._chunk, self.columns = chunk, columns
        self.split, self.suits, self.ranks, self.renaming, self.weight = columns
        self._cells: dict[tuple[int, ...], Ints] = {}

    def where(self, wanted: Flags) -> "Tosses":
        return self if wanted.all() else Tosses(self._chunk, self.columns.compress(wanted, axis=1))

    def of(self, values: NDArray[Any]) -> NDArray[Any]:
        """What an array of the chunk has for these tosses."""
        if values.shape not in self._cells:
            cells, axes = np.zeros_like(self.split), (self.split, self.suits, self.ranks)
            for length, places in zip(values.shape, axes, strict=True):
                cells = cells * length + places if length > 1 else cells
            self._cells[values.shape] = cells
        return values.take(self._cells[values.shape])

    def of_every_split(self, values: NDArray[Any]) -> NDArray[Any]:
        """[split, deal]: the same for all the tosses of these deals."""
        return np.broadcast_to(values, self._chunk.shape)[:, self.suits, self.ranks]

    @cached_property
    def cards(self) -> Bytes:
        """[place, deal]: indexes into `DECK`, with ranks ascending."""
        ranks = (COPIES * self._chunk.ranks).astype(np.uint8).take(self.ranks, axis=1)
        suits = self._chunk.classes.suits.astype(np.uint8).take(self.suits, axis=1)
        if self.renaming.any():
            suits = _RENAMINGS.take(suits + (COPIES * self.renaming).astype(np.uint8))
        cards: Bytes = ranks + suits
        return cards

    @property
    def kept(self) -> Bytes:
        return self._cards_at(self._chunk.split.keeps)

    @property
    def tossed(self) -> Bytes:
        return self._cards_at(self._chunk.split.tosses)

    def _cards_at(self, places: Ints) -> Bytes:
        deals = len(self.split)
        cells = (places.T * deals).take(self.split, axis=1) + np.arange(deals)
        cards: Bytes = self.cards.take(cells)
        return cards


def first_of(chunk: Chunk, chosen: Flags) -> Tosses:
    """The first of the `chosen` splits, for every deal."""
    splits, classes, deals = chunk.shape
    # Much quicker than `argmax` along this axis.
    countdown = np.arange(splits, 0, -1, dtype=np.uint8)[:, None, None]
    columns = np.zeros((5, classes, deals), np.intp)
    split, suits, ranks, _, weight = columns
    split[:] = splits - (chosen * countdown).max(axis=0)
    suits[:], ranks[:] = np.indices((classes, deals), sparse=True)
    weight[:] = chunk.classes.weight[:, None]
    return Tosses(chunk, columns.reshape(len(columns), -1))


def best_tosses(chunk: Chunk, means: Means) -> Tosses:
    """The toss that `rank_discards` puts first, for the deal that stands for each class."""
    return first_of(chunk, greatest(means.total))


def best_of_every_deal(chunk: Chunk, means: Means) -> Tosses:
    """The same, with a class taken apart where its deals differ.

    Which of two equal tosses comes first can turn on the names of the suits. That matters if they
    differ in some way: a dealer's jack is worth as much in the crib as in the hand.
    """
    chosen = greatest(means.total)
    best = first_of(chunk, chosen)
    is_apart = chosen.sum(axis=0, dtype=np.uint8).ravel() > 1
    tied = best.where(is_apart)
    differs = np.logical_or(
        *(
            abs(tied.of_every_split(values) - tied.of(values)) > SAME_POINTS
            for values in (means.hand, chunk.tosses)
        )
    )
    is_apart[is_apart.copy()] = (differs & tied.of_every_split(chosen)).any(axis=0)
    if not is_apart.any():
        return best
    apart = _taken_apart(chunk, best.where(is_apart), chosen)
    return Tosses(chunk, np.hstack([best.where(~is_apart).columns, apart]))


def _taken_apart(chunk: Chunk, classes: Tosses, chosen: Flags) -> Ints:
    """The columns of a `Tosses`, with one for each toss that is first in some deal of a class."""
    ranks, suits = np.divmod(classes.cards, COPIES)
    cards = COPIES * ranks + _RENAMINGS[:, suits]  # [renaming, place, class]
    deals = (np.int64(1) << cards).sum(axis=1)
    is_new = ~(np.tri(len(deals), k=-1, dtype=bool)[..., None] & (deals[:, None] == deals)).any(
        axis=1
    )
    tossed = cards[:, chunk.split.tosses].astype(np.int16)
    order = tossed.min(axis=2) * len(DECK) + tossed.max(axis=2)  # [renaming, split, class]
    first = np.where(classes.of_every_split(chosen), order, len(DECK) ** 2).argmin(axis=1)
    renaming, at = np.nonzero(is_new)
    split = first[is_new]
    _, one, weight = np.unique(at * len(chosen) + split, return_index=True, return_counts=True)
    at = at[one]
    return np.array([split[one], classes.suits[at], classes.ranks[at], renaming[one], weight])
