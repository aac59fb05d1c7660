"""Every deal of the deck, valued in chunks.

Deals that differ only by a renaming of suits play alike, so one stands for its whole class.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, combinations, groupby, product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.means import Holding
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.position import ROLES, Seats, read_seats
from cribopt._rules.variant import Variant
from cribopt._support.errors import read_flag
from cribopt._support.parallel import run_tasks
from cribopt._tables.ranks import COPIES, Floats, Ints, counts, deals, index_of

R = TypeVar("R")

_DEALS_A_CHUNK = 512
_DECKS_AT_ONCE = 16


class Chunk(NamedTuple):
    """Some classes of deals. Splits are in the order of `ranks.splits`, and the axis *seat*
    has pone and then the dealer. At a larger table each is the mean over that role's seats."""

    variant: Variant
    cards: NDArray[np.uint8]  # [class, place]: indexes into DECK, ascending
    weight: Ints  # [class]: the deals that it stands for
    hand: Floats  # [class, split]
    crib: Floats  # [seat, class, split]
    peg: Floats  # [seat, class, split]: 0 where the model leaves pegging out
    total: Floats  # [seat, class, split]

    def best(self) -> Ints:
        """[seat, class]: the split that `rank_discards` puts first."""
        return best_splits(self.total)


def best_splits(totals: Floats) -> Ints:
    """The first of the equally best, along the last axis."""
    best: Ints = (totals >= totals.max(axis=-1, keepdims=True) - SAME_POINTS).argmax(axis=-1)
    return best


@cache
def suit_classes(shape: tuple[int, ...]) -> tuple[Ints, Ints]:
    """For ranks held this many times each: [place, class] suits, and each class's size."""
    sizes: Counter[tuple[int, ...]] = Counter()
    examples: dict[tuple[int, ...], list[int]] = {}
    for suits in product(*(combinations(range(COPIES), copies) for copies in shape)):
        held = (sum(1 << at for at, some in enumerate(suits) if suit in some) for suit in range(4))
        sizes[name := tuple(sorted(held))] += 1
        examples.setdefault(name, list(chain(*suits)))
    return np.array(list(examples.values())).T.copy(), np.array(list(sizes.values()))


def with_chances(ranks: Ints, model: Model, chairs: Sequence[Seats]) -> Iterator[list[Floats]]:
    """`Model.crib_chances` for each of some deals of ranks. Several at once are quicker."""
    left = COPIES - counts(model.variant.dealt)[index_of(ranks)]
    for start in range(0, len(ranks), _DECKS_AT_ONCE):
        decks = np.ascontiguousarray(left[start : start + _DECKS_AT_ONCE].T)
        yield from map(list, zip(*model.crib_chances(chairs, decks), strict=True))


def value_chunk(model: Model, chunk: int) -> Chunk:
    some = deals(model.variant.dealt)[chunk * _DEALS_A_CHUNK : (chunk + 1) * _DEALS_A_CHUNK]
    chairs = [read_seats(model.variant, role) for role in ROLES]
    cards, weights, hands, cribs, pegs = [], [], [], [], []
    for ranks, chances in zip(some, with_chances(some, model, chairs), strict=True):
        suits, sizes = suit_classes(tuple(len(list(same)) for _, same in groupby(ranks.tolist())))
        holding = Holding(model.variant, ranks, suits)
        hand, crib = holding.means(chances)
        cards.append(COPIES * ranks[:, None] + suits)
        weights.append(sizes)
        hands.append(hand)
        cribs.append([crib[0], crib[-1]])
        pegs.append(model.net_pegging(chairs, holding) or np.zeros((2, len(hand))))
    hand = np.hstack(hands).T
    crib_means = np.concatenate(cribs, axis=2).transpose(0, 2, 1)
    peg = np.repeat(pegs, [len(sizes) for sizes in weights], axis=0).transpose(1, 0, 2)
    shares = np.array([model.crib_share(role) for role in ROLES])[:, None, None]
    dealt = np.hstack(cards).T.astype(np.uint8)
    total = hand + shares * crib_means + peg
    return Chunk(model.variant, dealt, np.hstack(weights), hand, crib_means, peg, total)


def _reduced(model: Model, reduce: Callable[[Chunk], R], chunk: int) -> R:
    return reduce(value_chunk(model, chunk))


def over_the_deck(
    model: Model,
    reduce: Callable[[Chunk], R],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Iterator[R]:
    """`reduce` of each chunk, in order. It runs in the workers, so only its result travels."""
    chunks = -(-len(deals(model.variant.dealt)) // _DEALS_A_CHUNK)
    return run_tasks(
        partial(_reduced, model, reduce),
        range(chunks),
        total=chunks,
        jobs=jobs,
        scheduler=scheduler,
        progress="Valuing every deal" if read_flag("progress", progress) else None,
    )
