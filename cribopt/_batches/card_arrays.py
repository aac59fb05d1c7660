"""Arrays of cards, from numbers or text. A card is its index in `DECK`: 4 × rank + suit."""

from collections.abc import Iterable
from itertools import combinations
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cribopt._rules.cards import DECK, SUITLESS, Cards, spelled
from cribopt._rules.notation import CardsLike, check_distinct, parse_cards
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.words import counted
from cribopt._tables.ranks import Flags

CardArray = NDArray[np.uint8]
ManyCards = ArrayLike | Iterable[CardsLike]

# Text may leave out suits. Such cards are numbered after the pack's.
_CARDS = (*DECK, *SUITLESS)
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}


def read_hands(name: str, given: ManyCards, size: int) -> CardArray:
    """[..., place], from cards along the last axis, or from a text for each hand."""
    cards = read_cards(name, given, size)
    if cards.shape == (0,):
        return cards.reshape(0, size)
    if cards.shape[-1:] != (size,):
        raise CribbageError(
            f"{name} has the shape {cards.shape}. Give {size} cards along its last axis."
        )
    return cards


def read_cards(name: str, given: ManyCards, size: int = 1) -> CardArray:
    """Any array of cards. If its items are texts of `size` cards, those make one more axis."""
    array = _as_array(name, given)
    if array.dtype.kind in "iu" or not array.size:
        return _from_numbers(name, array)
    items = array.ravel().tolist()
    examples = dict(zip(map(type, items), items, strict=True)).values()  # One of each type.
    if all(isinstance(item, str) for item in examples):
        return _from_text(name, items, array.shape, size)
    if odd := [item for item in examples if type(item) is bool or not isinstance(item, Integral)]:
        raise CribbageError(
            f"{name} cannot hold {quoted(odd[0])}. Give every card as a whole number or every "
            "card as text, in rows of one length."
        )
    return _from_numbers(name, array)


def _as_array(name: str, given: object) -> NDArray[Any]:
    if hasattr(given, "__array__"):
        return np.asarray(given)
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        given = list(given)
    try:
        # As objects, or numpy would turn a number among texts into the text of a rank.
        return np.array(given, dtype=object)
    except ValueError:
        raise CribbageError(f"The rows of {name} differ in shape. Give each as many.") from None


def _from_numbers(name: str, numbers: NDArray[Any]) -> CardArray:
    # One pass over a large array: no bit may be set, nor the sign, beyond those of a byte.
    is_bytes = not numbers.size or 0 <= np.bitwise_or.reduce(numbers, axis=None) < 256
    if is_bytes and (cards := numbers.astype(np.uint8)).max(initial=0) < len(DECK):
        return cards
    odd = numbers.min() if numbers.min() < 0 else numbers.max()
    raise CribbageError(
        f"{name} cannot hold {quoted(odd)}. A card is 4 * rank + suit, from 0 to 51."
    )


def _from_text(name: str, texts: list[str], shape: tuple[int, ...], size: int) -> CardArray:
    read = {text: parse_cards(text) for text in dict.fromkeys(texts)}
    each = 1 if len(read[texts[0]]) == 1 else size
    for text, cards in read.items():
        if len(cards) != each:
            raise CribbageError(
                f"{quoted(text)} in {name} is {counted(len(cards), 'card')}. Give {each}."
            )
    numbers = np.array([_NUMBERS[card] for text in texts for card in read[text]], np.uint8)
    return numbers.reshape(shape if each == 1 else (*shape, each))


def cards_of(numbers: CardArray) -> Cards:
    return tuple([_CARDS[number] for number in numbers.tolist()])


def lacks_a_suit(cards: CardArray) -> Flags:
    """[row], for `cards`[place, row]."""
    lacking: Flags = cards.max(axis=0) >= len(DECK)
    return lacking


def check_packs(cards: CardArray) -> None:
    """Refuse a row of `cards`[place, row] that could not come from one pack."""
    is_doubtful = lacks_a_suit(cards)
    for one, other in combinations(cards, 2):
        is_doubtful |= one == other
    for row in np.flatnonzero(is_doubtful):
        try:
            check_distinct(held := cards_of(cards[:, row]))
        except CribbageError as error:
            raise CribbageError(f"Row {row} is {spelled(held)}. {error}") from None
