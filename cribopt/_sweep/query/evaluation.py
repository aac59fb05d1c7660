"""Which tosses meet a condition. Arrays have the axes of a chunk."""

from collections.abc import Callable
from functools import cached_property, reduce
from operator import eq, ge, gt, le, lt, ne
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.variant import Variant
from cribopt._sweep.chunk import Chunk, Means
from cribopt._sweep.query import shapes
from cribopt._sweep.query.conditions import (
    DEALT,
    KEEP,
    POINTS,
    SPAN,
    TOSS,
    Comparison,
    Condition,
    Extreme,
    Figure,
    Joined,
    Not,
    Number,
    Ranks,
    Shape,
    Sum,
)
from cribopt._sweep.tosses import greatest
from cribopt._tables.ranks import COPIES, Flags, Floats, Ints, deals, index_of, splits

_SIGNS: dict[str, Callable[[Floats, int], Flags]] = {
    "<": lt,
    "<=": le,
    "=": eq,
    "!=": ne,
    ">=": ge,
    ">": gt,
}
_JOINS = {"and": np.logical_and, "or": np.logical_or}


def places_of(chunk: Chunk, subject: str) -> Ints:
    """Where a subject's ranks are in `ranks.hands`."""
    return {DEALT: chunk.dealt, KEEP: chunk.keeps, TOSS: chunk.tosses}[subject]


class Evaluation:
    """One role's tosses. `most` and `least` look only `among` some of them, if it is given."""

    def __init__(self, chunk: Chunk, means: Means, among: Flags | None = None) -> None:
        self._chunk, self._means, self._among = chunk, means, among

    def meets(self, condition: Condition) -> Flags:
        chunk = self._chunk
        match condition:
            case Shape(subject, name) if name in shapes.BY_SUIT:
                return self._in_one_suit(subject, shapes.suited_cards(chunk.variant, subject, name))
            case Ranks(subject) | Shape(subject):
                return _by_rank(chunk.variant, condition)[places_of(chunk, subject)]
            case Comparison(left, sign, right):
                return _compared(self.value(left) - self.value(right), sign)
            case Extreme(word, of):
                return greatest(self.value(of) if word == "most" else -self.value(of), self._among)
            case Not(other):
                return ~self.meets(other)
            case Joined(word, parts):
                return reduce(_JOINS[word], map(self.meets, parts))
        assert_never(condition)

    def value(self, total: Sum) -> Floats:
        by_shape: dict[tuple[int, ...], Floats] = {}
        for sign, term in total.terms:  # Terms that need few axes are added while they are small.
            value = self._term(term) if sign > 0 else -self._term(term)
            by_shape[value.shape] = (
                by_shape[value.shape] + value if value.shape in by_shape else value
            )
        return reduce(np.add, sorted(by_shape.values(), key=np.size))

    def _term(self, term: Figure | Number) -> Floats:
        if isinstance(term, Number):
            return np.where(self.meets(term.when) if term.when else [[[True]]], term.value, 0.0)
        if term.subject is None:
            return self._margin if term.name == "margin" else getattr(self._means, term.name)
        chunk, size = self._chunk, shapes.size_of(self._chunk.variant, term.subject)
        table = {POINTS: shapes.rank_points, SPAN: shapes.spans}[term.name](size)
        value: Floats = table[places_of(chunk, term.subject)]
        if term == Figure(POINTS, KEEP):
            return value + size * self._in_one_suit(KEEP, size)
        return value

    @cached_property
    def _margin(self) -> Floats:
        """Each toss less the best of the others."""
        total = self._means.total
        first, second = total[0], np.full(total.shape[1:], -np.inf)
        for each in total[1:]:
            first, second = np.maximum(first, each), np.maximum(second, np.minimum(first, each))
        margin: Floats = total - np.where(total == first, second, first)
        return margin

    def _in_one_suit(self, subject: str, cards: int) -> Flags:
        split = self._chunk.split
        chosen = {KEEP: split.kept, TOSS: split.tossed}.get(subject, np.ones_like(split.kept[:1]))
        by_suit = chosen @ (self._chunk.classes.suits == np.arange(COPIES)[:, None, None])
        enough: Flags = by_suit.max(axis=0)[..., None] >= cards
        return enough


def _compared(lead: Floats, sign: str) -> Flags:
    """Figures that differ only by rounding are equal."""
    return _SIGNS[sign](lead * (abs(lead) > SAME_POINTS), 0)


def _by_rank(variant: Variant, held: Ranks | Shape) -> Flags:
    size = shapes.size_of(variant, held.subject)
    if isinstance(held, Ranks):
        return shapes.has_ranks(size, held.letters)
    return shapes.has_shape(size, held.name)


def possible_deals(variant: Variant, condition: Condition | None) -> Ints:
    """[deal, place]: all the deals of ranks in which some toss might meet a condition."""
    ranks, split = deals(variant.dealt), splits(variant)
    chosen = {DEALT: np.arange(variant.dealt)[None], KEEP: split.keeps, TOSS: split.tosses}
    places: dict[str, Ints] = {}

    def might(part: Condition | None, outcome: bool) -> NDArray[Any]:
        """[deal, split]: whether it might come out that way, whatever the suits and the means."""
        match part:
            case Shape(name=name) if name in shapes.BY_SUIT:
                pass
            case Ranks(subject) | Shape(subject):
                if subject not in places:
                    places[subject] = index_of(ranks[:, chosen[subject]])
                return np.asarray(_by_rank(variant, part)[places[subject]] == outcome)
            case Not(other):
                return might(other, not outcome)
            case Joined(word, parts):
                join = np.logical_and if (word == "and") == outcome else np.logical_or
                return reduce(join, (might(each, outcome) for each in parts))
        return np.ones((len(ranks), 1), bool)

    possible: Ints = ranks[might(condition, True).any(axis=1)]
    return possible
