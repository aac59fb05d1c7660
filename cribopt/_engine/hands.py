"""Every hand of up to four ranks as one number, its row, so that cards move by look-up.

Row 0 is the empty hand, which also stands for a toss that is not known. A card is its index in
DECK, which is 4 × rank + suit.
"""

import numpy as np

from cribopt._engine.arrays import Array, library_of, look_up
from cribopt._rules.cards import DECK
from cribopt._tables import show, store
from cribopt._tables.ranks import (
    COPIES,
    FIRST_ROW,
    JACK_INDEX,
    MOST_KEPT,
    RANKS,
    SIZES,
    counts,
    joined,
)

# In place of a rank: no card.
NONE = RANKS
PIPS = np.array([*np.minimum(np.arange(1, RANKS + 1), 10), 0], np.int32)  # [rank or NONE]

SIZE = np.repeat(np.arange(MOST_KEPT + 1), SIZES).astype(np.int32)  # [row]
# [row, rank]: how many the hand holds.
HELD = np.concatenate([counts(size) for size in range(MOST_KEPT + 1)]).astype(np.int32)
# [row, place]: the hand's different ranks, lowest first, and then NONE.
DIFFERENT = np.sort(np.where(HELD > 0, np.arange(RANKS), NONE))[:, :MOST_KEPT].astype(np.int32)

# [row, rank or NONE]: the hand with a card more, or a card fewer.
WITH = np.repeat(np.arange(len(SIZE), dtype=np.int32)[:, None], RANKS + 1, axis=1)
_WITHOUT = WITH.copy()
for _size in range(MOST_KEPT):
    _smaller = FIRST_ROW[_size] + np.arange(SIZES[_size])
    _larger = FIRST_ROW[_size + 1] + joined(_size, 1)
    WITH[_smaller, :RANKS] = _larger
    _WITHOUT[_larger, np.arange(RANKS)] = _smaller[:, None]

# Added to a card whose suit is only supposed. It can be nobs, but is in no flush.
SUPPOSED = len(DECK)
_CARDS = np.arange(2 * len(DECK), dtype=np.int32)
RANK_OF = _CARDS % len(DECK) // COPIES
_SUIT_BIT = 1 << (_CARDS % COPIES)
_FLUSH_BIT = _SUIT_BIT * (_CARDS < SUPPOSED)
_JACK_BIT = _SUIT_BIT * (RANK_OF == JACK_INDEX)


def with_rank(row: Array, rank: Array) -> Array:
    return look_up(WITH.ravel(), row * (RANKS + 1) + rank)


def without_rank(row: Array, rank: Array) -> Array:
    return look_up(_WITHOUT.ravel(), row * (RANKS + 1) + rank)


def row_of(cards: Array) -> Array:
    """The row of the ranks of `cards`[..., card]."""
    ranks = look_up(RANK_OF, cards)
    row = library_of(cards).zeros(cards.shape[:-1], np.int32)
    for place in range(cards.shape[-1]):
        row = with_rank(row, ranks[..., place])
    return row


def suits_of(cards: Array) -> tuple[Array, Array]:
    """For `cards`[..., card], with a bit for each suit: the one that they all have, if any, and
    those of their jacks."""
    flush_bits, jack_bits = look_up(_FLUSH_BIT, cards), look_up(_JACK_BIT, cards)
    flush, jacks = flush_bits[..., 0], jack_bits[..., 0]
    for place in range(1, cards.shape[-1]):
        flush, jacks = flush & flush_bits[..., place], jacks | jack_bits[..., place]
    return flush, jacks


def has_suit_of(bits: Array, starter: Array) -> Array:
    return (bits & look_up(_FLUSH_BIT, starter)) > 0


def is_nobs(jacks: Array, starter: Array) -> Array:
    return (jacks & look_up(_SUIT_BIT - _JACK_BIT, starter)) > 0


@store.cached
def rank_points(size: int) -> Array:
    """[row, starter rank]: fifteens, pairs and runs, in the rows of one size."""
    table = np.zeros((len(SIZE), RANKS), np.int32)
    table[FIRST_ROW[size] :][: SIZES[size]] = show.points(size)
    return table


def shown(cards: Array, starter: Array, *, crib: bool) -> Array:
    """The show of `cards`[..., card] with `starter`[...]."""
    size, (flush, jacks) = cards.shape[-1], suits_of(cards)
    by_rank = look_up(rank_points(size).ravel(), row_of(cards) * RANKS + look_up(RANK_OF, starter))
    with_starter = has_suit_of(flush, starter)
    is_flush = with_starter if crib else flush > 0
    return by_rank + is_flush * np.int32(size) + with_starter + is_nobs(jacks, starter)
