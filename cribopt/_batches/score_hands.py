"""The show of many hands."""

import numpy as np
from numpy.typing import NDArray

from cribopt._batches.card_arrays import (
    ManyCards,
    cards_of,
    check_packs,
    lacks_a_suit,
    read_cards,
    read_hands,
)
from cribopt._engine.hands import shown
from cribopt._rules.show import show_points
from cribopt._rules.variant import CRIB_SIZE, USUAL, variant_for
from cribopt._support.errors import CribbageError, read_flag

_HANDS_AT_ONCE = 16_384  # These stay in the processor's cache.


def score_hands(
    hands: ManyCards, starters: ManyCards, *, crib: bool = False, variant: str = USUAL
) -> NDArray[np.int32]:
    """The `total` that `score_hand` gives each of `hands`[..., card] with `starters`[...].

    The two broadcast against each other. A card is `4 * rank + suit`, with the ace 0 and the suits
    in the order C D H S. Text is accepted too, for a card or for a whole hand.

    >>> score_hands("5C 5D 5H JS", ["5S", "KS"]).tolist()
    [29, 21]
    """
    table, crib = variant_for(2, variant), read_flag("crib", crib)
    size = CRIB_SIZE if crib else table.kept
    held, cut = read_hands("hands", hands, size), read_cards("starters", starters)
    try:
        shape = np.broadcast_shapes(held.shape[:-1], cut.shape)
    except ValueError:
        raise CribbageError(
            f"hands of the shape {held.shape} do not match starters of the shape {cut.shape}. "
            "Give a starter for each hand, or one for all."
        ) from None
    cards = np.empty((size + 1, *shape), np.uint8)
    for place in range(size):
        cards[place] = held[..., place]
    cards[size] = cut
    cards = cards.reshape(size + 1, -1)
    check_packs(cards)

    totals = np.empty(cards.shape[1], np.int32)
    for start in range(0, len(totals), _HANDS_AT_ONCE):
        rows = slice(start, start + _HANDS_AT_ONCE)
        some = np.stack(list(cards[:size, rows]), axis=-1, dtype=np.intp)
        totals[rows] = shown(some, cards[size, rows].astype(np.intp), crib=crib)
    for row in np.flatnonzero(lacks_a_suit(cards)):
        *hand, starter = cards_of(cards[:, row])
        totals[row] = show_points(hand, starter, crib=crib)
    return totals.reshape(shape)
