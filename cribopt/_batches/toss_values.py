"""The value of every toss of many deals."""

from functools import cache
from itertools import permutations

import numpy as np

from cribopt._analysis.discard.seat_values import Model, seat_values_of
from cribopt._batches.card_arrays import (
    CardArray,
    ManyCards,
    cards_of,
    check_packs,
    lacks_a_suit,
    read_hands,
)
from cribopt._rules.position import Seats, only_role, read_seats, role_of
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.errors import CribbageError
from cribopt._support.parallel import check_jobs
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import over_the_deck
from cribopt._sweep.suits import classes_of
from cribopt._tables.ranks import COPIES, Floats, Ints, hands, index_of, splits

# Fewer deals are valued sooner one by one than in chunks.
_FEWEST_IN_BULK = 200
_MOST_IN_BULK = 1_000_000  # It bounds the working memory.


def toss_values(
    deals: ManyCards,
    *,
    role: str | None = None,
    seat: int | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    variant: str = USUAL,
    jobs: int | None = None,
) -> Floats:
    """[..., toss]: the `total` that `rank_discards` gives each toss of `deals`[..., card].

    Give a `role` or a `seat`. Tosses are in the order of `itertools.combinations` over each deal's
    cards as they are given. Cards are as in `score_hands`. `jobs` limits the threads.
    """
    table = variant_for(players, variant)
    model, seats = Model(table, opponent, pegging), read_seats(table, role, seat)
    if only_role(table, seats) is None:
        raise CribbageError('Say whose crib it is, with role="dealer" or role="pone".')
    check_jobs(jobs)
    given = read_hands("deals", deals, table.dealt)
    cards = given.reshape(-1, table.dealt)
    check_packs(cards.T)

    values = np.empty((len(cards), len(splits(table).tosses)))
    is_alone = lacks_a_suit(cards.T) | (len(cards) < _FEWEST_IN_BULK)
    for row in np.flatnonzero(is_alone):
        values[row] = seat_values_of(cards_of(cards[row]), model, [seats])[0].total
    others = np.flatnonzero(~is_alone)
    for start in range(0, len(others), _MOST_IN_BULK):
        rows = others[start : start + _MOST_IN_BULK]
        values[rows] = _in_bulk(cards[rows], model, seats, jobs)
    return values.reshape(*given.shape[:-1], values.shape[1])


def _in_bulk(cards: CardArray, model: Model, seats: Seats, jobs: int | None) -> Floats:
    """Each deal takes the values of the one that stands for its class, in its own order."""
    table, role = model.variant, role_of(model.variant, seats[0])
    order = cards.argsort(axis=1)
    ranks, suits = np.divmod(np.take_along_axis(cards, order, axis=1), COPIES)
    dealt, suitings, places = index_of(ranks), _suiting(suits), order.argsort(axis=1)
    by_ranks = dealt.argsort()
    present, firsts, counts = np.unique(dealt[by_ranks], return_index=True, return_counts=True)

    tosses = splits(table).tosses
    split_of = np.zeros(2**table.dealt, np.intp)  # [the places tossed, as bits]
    split_of[(1 << tosses).sum(axis=1)] = np.arange(len(tosses))

    def picked(chunk: Chunk) -> tuple[Ints, Floats]:
        """The rows whose ranks are in a chunk, and their values."""
        at = present.searchsorted(chunk.dealt.ravel())
        deal = np.repeat(np.arange(len(at)), counts[at])
        rows = by_ranks[
            np.arange(len(deal)) + (firsts[at] - counts[at].cumsum() + counts[at])[deal]
        ]
        shape = np.unique(chunk.ranks[:, 0], return_inverse=True)[1]
        classes, bits = (each[suitings[rows]] for each in _standing_for(table, tuple(shape)))
        split = split_of[np.take_along_axis(bits, places[rows], axis=1)[:, tosses.T].sum(axis=1)]
        return rows, chunk.means(role).total[split, classes[:, None], deal[:, None]]

    values = np.empty((len(cards), len(tosses)))
    wanted = hands(table.dealt)[present]
    for rows, some in over_the_deck(model, picked, chairs={role: seats}, ranks=wanted, jobs=jobs):
        values[rows] = some
    return values


def _suiting(suits: Ints | CardArray) -> Ints:
    """`suits`[..., place] as one number."""
    number: Ints = suits @ COPIES ** np.arange(suits.shape[-1])
    return number


@cache
def _standing_for(table: Variant, ranks: tuple[int, ...]) -> tuple[Ints, Ints]:
    """For deals in order, whose ranks repeat as these do: the class of each [suiting], and as a
    bit, the place that each [suiting, place] has in the deal that stands for that class."""
    examples = classes_of(table, np.array(ranks)).suits.T
    renamings = np.array(list(permutations(range(COPIES))))
    cards = COPIES * np.array(ranks) + renamings[:, examples]  # [renaming, class, place]
    suitings = _suiting(np.sort(cards) % COPIES)
    classes = np.zeros(COPIES**table.dealt, np.intp)
    bits = np.zeros((len(classes), table.dealt), np.intp)
    classes[suitings], bits[suitings] = np.arange(len(examples)), 1 << cards.argsort()
    return classes, bits
