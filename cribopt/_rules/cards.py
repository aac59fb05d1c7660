"""Cards, with or without a suit."""

from collections.abc import Iterable
from typing import Any, NoReturn

from cribopt._support.errors import CribbageError, quoted

RANK_LETTERS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
JACK = 11


class Card(str):
    """A card, which is also its own JSON text: `Card("TH") == "TH"`. `Card("T")` has no suit.

    `rank` runs from 1 (ace) to 13 (king), `value` is what it adds to a count, and `suit` is one
    of `CDHS` or `None`. Cards sort by rank, then suit. `parse_cards` reads other notations.
    """

    rank: int
    suit: str | None
    value: int

    def __new__(cls, text: str) -> "Card":
        try:
            return _CARDS[text]
        except (KeyError, TypeError):
            raise CribbageError(
                f"{quoted(text)} is not a card. Write a rank and a suit, such as TH."
            ) from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return _ORDER[self] < _ORDER[other] if other in _ORDER else str(self) < other

    def __gt__(self, other: str) -> bool:
        return self != other and not self < other

    def __le__(self, other: str) -> bool:
        return not self > other

    def __ge__(self, other: str) -> bool:
        return not self < other


Cards = tuple[Card, ...]


def _mint(rank: int, suit: str | None) -> Card:
    card = str.__new__(Card, RANK_LETTERS[rank - 1] + (suit or ""))
    vars(card).update(rank=rank, suit=suit, value=min(rank, 10))
    return card


_ALL = [_mint(rank, suit) for rank in range(1, 14) for suit in (*SUITS, None)]
_CARDS: dict[str, Card] = {str(card): card for card in _ALL}
_ORDER: dict[str, int] = {card: place for place, card in enumerate(_ALL)}


class Gap(Card):
    """What a log has in place of a card: `x` for any ten-card, or `?` for any card.

    It is shown and sorted as a card is, after the kings, but has no rank and is never scored.
    """

    suit = None

    def __new__(cls, text: str) -> "Gap":
        return str.__new__(cls, text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Gap, (str(self),)


ANY_TEN, ANY_CARD = Gap("x"), Gap("?")
_ORDER |= {ANY_TEN: len(_ALL), ANY_CARD: len(_ALL) + 1}

# In rank order, so that DECK[i] has rank index i // 4 and suit index i % 4.
DECK = tuple(card for card in _ALL if card.suit)
SUITLESS = tuple(card for card in _ALL if not card.suit)


def card_of(rank: int, suit: str | None = None) -> Card:
    """The card of a rank from 1 to 13."""
    return _CARDS[RANK_LETTERS[rank - 1] + (suit or "")]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cards by rank, then suit."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def spelled(cards: Iterable[Card]) -> str:
    """Cards for files: `TH JD 5`."""
    return " ".join(cards)


def typed(cards: Iterable[Card]) -> str:
    """Cards as a person types them, for a message that refuses an answer: `10H JD 5`."""
    return spelled(cards).replace("T", "10")


def pretty(cards: Iterable[Card]) -> str:
    """Cards for people to read: `10♥ J♦ 5`."""
    return " ".join(
        card[0].replace("T", "10") + SUIT_SYMBOLS.get(card.suit or "", "") for card in cards
    )


def named(cards: Iterable[Card]) -> str:
    """The same in order, as a toss or a keep is named."""
    return pretty(in_order(cards))


def some_cards(count: int) -> str:
    """`card`, `two cards` and so on, for a message that names part of a deal."""
    return f"{('two', 'three', 'four', 'five', 'six')[count - 2]} cards" if count > 1 else "card"
