"""Every way to score, by an example that the engine counts. No points are written here."""

from typing import NamedTuple

from cribopt._report.document.drawings import Cards
from cribopt._rules.cards import Card
from cribopt._rules.notation import CardsLike
from cribopt._rules.play import LIMIT
from cribopt._rules.sequence import score_play
from cribopt._rules.show import heels, score_hand
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD, Variant


class Way(NamedTuple):
    """A way to score. Its example scores in no other way."""

    name: str
    detail: str
    example: Cards
    points: int


def _laid(name: str, detail: str, sequence: str) -> Way:
    plays = score_play(sequence).plays
    scoring = {card for item in plays[-1].items for card in item.cards}
    return Way(name, detail, Cards([p.card for p in plays], None, scoring), plays[-1].points)


def _shown(name: str, detail: str, cards: CardsLike, variant: Variant = SIX_CARD) -> Way:
    counted = score_hand(cards, variant=variant.name)
    scoring = {card for item in counted.items for card in item.cards}
    return Way(name, detail, Cards(counted.hand, counted.starter, scoring), counted.total)


def in_the_play(variant: Variant) -> list[Way]:
    jack = Card("JD")
    count = "the" if variant.one_count else "a"
    return [
        _laid("Fifteen", "The whole count reaches 15", "8C 7D"),
        _laid("Pair", "The same rank as the card before", "4S 9H 9C"),
        _laid("Three of a kind", "In a row, with no card between", "6D 6S 6H"),
        _laid("Four of a kind", "In a row, within one count", "3C 3H 3S 3D"),
        _laid("Run", "Three or more, in any order: 1 a card", "KD 4C 6H 5S"),
        _laid("Thirty-one", f"The count reaches exactly {LIMIT}", "KS QH 7C 4D"),
        _laid(
            "Go, or last card", f"The last card of {count} count under {LIMIT}", "TH 9S QD go go"
        ),
        Way(
            "His heels",
            "A jack as the starter, for the dealer",
            Cards([jack]),
            heels(jack, variant),
        ),
    ]


def in_the_show(variant: Variant) -> list[Way]:
    """A hand of three leaves out each example's first card, which scores only in a flush."""
    kept, both = ("four", "five") if variant.kept == CRIB_SIZE else ("three", "four")
    in_crib = (
        ", in the hand or the crib" if variant.kept == CRIB_SIZE else ". A crib of five scores 5"
    )
    ways = [
        ("Fifteen", "Each set of cards that adds to 15", "QS 2H 4C 9D 8H"),
        ("Pair", "Each pair. K-Q is not one", "3S 7D KC KH 9S"),
        ("Three of a kind", "That is three pairs", "2D 8C 8H QS 8S"),
        ("Four of a kind", "That is six pairs", "9H 4C 4D 4S 4H"),
        ("Run", "Three or more ranks in a row: 1 a card", "2S 9C TD JH KS"),
        ("Flush", f"All {kept} in the hand. Not in the crib", "2H 4H 8H QH 6C"),
        ("Flush with the starter", f"All {both}{in_crib}", "AS 3S 7S 9S KS"),
        ("Nobs", "The jack of the starter’s suit", "2C 6S 8H JD 4D"),
    ]
    size = variant.kept + 1
    return [_shown(name, how, cards.split()[-size:], variant) for name, how, cards in ways]


def multiple_runs() -> list[Way]:
    return [
        _shown("Double run", "", "9C TD TS JH 2D"),
        _shown("Double run of four", "", "9C TD TS JH QD"),
        _shown("Triple run", "", "9C TD TS TH JD"),
        _shown("Double-double run", "", "9C TD TS JH JD"),
    ]
