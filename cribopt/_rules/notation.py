"""The one reader of cards, for the command line, the library, prompts and files."""

from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral

from cribopt._rules.cards import DECK, SUITLESS, Card, card_of, typed
from cribopt._support.errors import CribbageError, quoted

CardsLike = str | Iterable[str]

LONGEST_TEXT = 2000
_MOST_ITEMS = 200

_SUITLESS = frozenset(SUITLESS)
_PLAIN: dict[str, Card] = {card: card for card in (*DECK, *_SUITLESS)}
_PLAIN |= {"10" + card[1:]: card for card in _PLAIN.values() if card.rank == 10}


def parse_cards(text: CardsLike) -> tuple[Card, ...]:
    """Read cards in any common notation, in the order given. Suits may be left out.

    >>> parse_cards("5♥, ten of spades, J")
    ('5H', 'TS', 'J')
    """
    cards = _read_plain(text)
    if cards is None:
        # Most input is plain, and does not pay for compiling the patterns of the rest.
        from cribopt._rules.prose import read_prose

        cards = read_prose(as_text(text))
    check_distinct(cards)
    return cards


def parse_card(text: CardsLike, what: str = "The starter") -> Card:
    """Read exactly one card. `what` names it in the message."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise CribbageError(f"{what} cannot be {quoted(typed(cards))}. Give one card: 5H, say.")
    return cards[0]


def parse_deal(text: CardsLike, kept: int) -> tuple[tuple[Card, ...], tuple[Card, ...] | None]:
    """All the cards of a deal, and the toss if parentheses name one: `2-5-J-K (8-9)`."""
    cards = parse_cards(text)
    if not isinstance(text, str) or not ("(" in text or "（" in text):
        return cards, None
    from cribopt._rules.prose import read_prose
    from cribopt._rules.spellings import last_parentheses

    toss = read_prose(last_parentheses(text))
    return cards, toss if toss and toss == cards[kept:] else None


def _read_plain(text: CardsLike) -> tuple[Card, ...] | None:
    try:
        if isinstance(text, str):
            if len(text) <= LONGEST_TEXT:
                cards = tuple([_PLAIN[word] for word in text.upper().split()])
                # Among cards without suits, `3 7s` may be three sevens.
                return cards if "s" not in text or _SUITLESS.isdisjoint(cards) else None
        elif isinstance(text, tuple | list) and len(text) <= _MOST_ITEMS:
            return tuple([_PLAIN[word] for word in text])
    except (KeyError, TypeError):
        pass
    return None


def as_text(cards: object) -> str:
    """Text, or a collection of pieces of text, as one string of a length that can be read."""
    if not isinstance(cards, str):
        collection = isinstance(cards, Iterable) and not isinstance(cards, bytes | bytearray)
        items = list(islice(cards, _MOST_ITEMS + 1)) if collection else [cards]  # type: ignore[call-overload]
        if len(items) > _MOST_ITEMS:
            raise CribbageError(f"More than {_MOST_ITEMS} cards were given. Give one hand.")
        cards = " ; ".join(map(_piece, items))
    if len(cards) > LONGEST_TEXT:
        raise CribbageError(
            f"{quoted(cards)} is longer than {LONGEST_TEXT:,} characters. Give one hand."
        )
    return cards


def _piece(item: object) -> str:
    if isinstance(item, str):
        return item
    if isinstance(item, Integral) and not isinstance(item, bool):
        if 1 <= int(item) <= 10:
            return str(item)
        raise CribbageError("Only 1 to 10 can stand for a rank. Write the others as J, Q and K.")
    raise CribbageError(f"{quoted(item)} is not a card. Give cards as text, such as '5H 5S JD'.")


def check_distinct(cards: Sequence[Card]) -> None:
    """Refuse cards that could not all come from one pack."""
    if len(set(cards)) == len(cards) and _SUITLESS.isdisjoint(cards):
        return
    ranks = [card.rank for card in cards]
    for card in cards:
        if card.suit and cards.count(card) > 1:
            raise CribbageError(
                f"{typed([card])} is given twice, and a pack has only one. "
                "Change or remove one of them."
            )
    for card in cards:
        if (copies := ranks.count(card.rank)) > 4:
            many = "five" if copies == 5 else copies
            rank = typed([card_of(card.rank)])
            raise CribbageError(
                f"There are {many} {rank}s, and a pack has only four. Change or remove one."
            )


def pick(wanted: CardsLike, held: Sequence[Card]) -> tuple[Card, ...]:
    """The held cards that a toss or a play names. Either side may leave out suits."""
    named = parse_cards(wanted)
    left = list(held)
    found: dict[int, Card] = {}
    # Cards with suits choose first, since a bare rank can make do with any that remains.
    for place, card in sorted(enumerate(named), key=lambda each: each[1].suit is None):
        bare = card_of(card.rank)
        fits = [card, bare] if card.suit else [bare, *(c for c in left if c.rank == card.rank)]
        match = next((fit for fit in fits if fit in left), None)
        if match is None:
            another = "another " if any(c.rank == card.rank for c in found.values()) else ""
            raise CribbageError(
                f"You do not hold {another}{typed([card])}. Choose from {typed(held)}."
            )
        left.remove(match)
        found[place] = match
    return tuple(found[place] for place in range(len(named)))


def read_toss(toss: CardsLike, dealt: Sequence[Card], size: int) -> tuple[Card, ...]:
    """The cards of a deal that a toss names. It must name `size` of them."""
    return read_choice(toss, dealt, size, "Toss")


def read_choice(cards: CardsLike, hand: Sequence[Card], size: int, verb: str) -> tuple[Card, ...]:
    """The one or two cards of a hand that an answer names. `verb` says what they are for."""
    named = parse_cards(cards)
    if len(named) != size:
        raise CribbageError(
            f"{verb} {'one card' if size == 1 else 'two cards'}, "
            f"not {quoted(typed(named)) if named else 'none'}. Choose from {typed(hand)}."
        )
    as_held = len(set(named)) == size and set(named).issubset(hand)
    return named if as_held else pick(named, hand)


def without(held: Sequence[Card], taken: CardsLike) -> tuple[Card, ...]:
    """What is left of some cards, in their order, once those that `taken` names are gone."""
    left = list(held)
    for card in pick(taken, held):
        left.remove(card)
    return tuple(left)
