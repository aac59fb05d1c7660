"""Reading cards that were not all written down: `x` is any ten-card, and `?` any card."""

import re
from collections.abc import Iterable

from cribopt._rules.cards import ANY_CARD, ANY_TEN, Card, Cards, Gap, spelled
from cribopt._rules.notation import check_distinct, parse_cards, parse_deal, pick
from cribopt._support.errors import CribbageError

# Only a word of its own, since `5?` is a lost suit or a doubt about a five, and so is `5 (?)`.
_MARKS = re.compile(r"(?<![^\s,;/|(\[-])(?!(?<=\()\?+\))[x?]+(?![^\s,;/|)\]-])", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"(?:10|[2-9atjqkx])+", re.IGNORECASE)
_GAP = re.compile(r"(?<!\S)([x?])(?!\S)")
_LAST_PARENTHESES = re.compile(r"\(([^()]*)\)\W*$")
_SEPARATORS = " ,;/|()[]-"


def _may_have_gaps(text: str) -> bool:
    return "x" in text or "X" in text or "?" in text


def gaps_apart(text: str) -> str:
    """The text with each gap as a word."""
    if not _may_have_gaps(text):
        return text
    marks = re.compile("[xX]") if _RUN_TOGETHER.fullmatch(text) else _MARKS
    return " ".join(marks.sub(lambda found: f" {' '.join(found[0].lower())} ", text).split())


def split_at_gaps(text: str) -> tuple[list[str], list[Gap]]:
    """The pieces of a text, and the gap after each but the last."""
    if not _may_have_gaps(text):
        return [text], []
    parts = _GAP.split(gaps_apart(text))
    return parts[::2], [Gap(mark) for mark in parts[1::2]]


def known(cards: Iterable[Card]) -> Cards:
    return tuple([card for card in cards if not isinstance(card, Gap)])


def read_cards(text: str) -> Cards:
    """As `parse_cards`, with gaps."""
    pieces, gaps = split_at_gaps(text)
    if not gaps:
        return parse_cards(text)
    cards = list(parse_cards(pieces[0].strip(_SEPARATORS)))
    for gap, piece in zip(gaps, pieces[1:], strict=True):
        cards += [gap, *parse_cards(piece.strip(_SEPARATORS))]
    check_distinct(known(cards))
    return tuple(cards)


def read_hand(text: str, kept: int) -> tuple[Cards, Cards | None]:
    """As `parse_deal`, with gaps."""
    if not split_at_gaps(text)[1]:
        return parse_deal(text, kept)
    cards, found = read_cards(text), _LAST_PARENTHESES.search(text)
    toss = read_cards(found[1]) if found else None
    return cards, toss if toss and toss == cards[kept:] else None


def fits(card: Card, gap: Card) -> bool:
    """Whether a card, or another gap, could be what a gap stands for."""
    return gap == ANY_CARD or card in (ANY_TEN, ANY_CARD) or card.value == 10


def pick_with_gaps(named: Cards, held: Cards) -> tuple[Cards, Cards | None]:
    """The held cards, with any gaps that the named ones fill, and those of them that are named.
    The second is `None` if a gap could name one card or another."""
    cards, left, picked = list(held), list(held), []

    def take(slot: Card, card: Card) -> None:
        left.remove(slot)
        cards[cards.index(slot)] = card
        picked.append(card)

    for card in sorted(known(named), key=lambda card: card.suit is None):
        try:
            (slot,) = pick([card], known(left))
            take(slot, slot)
        except CribbageError:
            open_to = [gap for gap in (ANY_TEN, ANY_CARD) if gap in left and fits(card, gap)]
            if not open_to:
                raise _not_held(card, held) from None
            take(open_to[0], card)
    for gap in (ANY_TEN, ANY_CARD):
        wanted = named.count(gap)
        while wanted and gap in left:
            take(gap, gap)
            wanted -= 1
        slots = [card for card in left if fits(card, gap)]
        if len(slots) < wanted:
            raise _not_held(gap, held)
        if 0 < wanted < len(slots) and len({slot[0] for slot in slots}) > 1:
            return tuple(cards), None
        for slot in slots[:wanted]:
            take(slot, gap if slot == ANY_CARD else slot)
    check_distinct(known(cards))
    return tuple(cards), tuple(picked)


def _not_held(card: Card, held: Cards) -> CribbageError:
    name = "so many ten-cards" if card == ANY_TEN else card
    return CribbageError(f"You do not hold {name}. Choose from {spelled(held)}.")
