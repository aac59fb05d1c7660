"""Every way to score, by an example that the engine counts. No points are written here."""

from typing import NamedTuple

from cribopt._report.document.drawings import Cards
from cribopt._rules.cards import Card
from cribopt._rules.play import LIMIT
from cribopt._rules.sequence import score_play
from cribopt._rules.show import heels, score_hand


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


def _shown(name: str, detail: str, cards: str) -> Way:
    counted = score_hand(cards)
    scoring = {card for item in counted.items for card in item.cards}
    return Way(name, detail, Cards(counted.hand, counted.starter, scoring), counted.total)


def in_the_play() -> list[Way]:
    jack = Card("JD")
    return [
        _laid("Fifteen", "The whole count reaches 15", "8C 7D"),
        _laid("Pair", "The same rank as the card before", "4S 9H 9C"),
        _laid("Three of a kind", "In a row, with no card between", "6D 6S 6H"),
        _laid("Four of a kind", "In a row, within one count", "3C 3H 3S 3D"),
        _laid("Run", "Three or more, in any order: 1 a card", "KD 4C 6H 5S"),
        _laid("Thirty-one", f"The count reaches exactly {LIMIT}", "KS QH 7C 4D"),
        _laid("Go, or last card", f"The last card of a count under {LIMIT}", "TH 9S QD go go"),
        Way("His heels", "A jack as the starter, for the dealer", Cards([jack]), heels(jack)),
    ]


def in_the_show() -> list[Way]:
    return [
        _shown("Fifteen", "Each set of cards that adds to 15", "2H 4C 9D QS 8H"),
        _shown("Pair", "Each pair. K-Q is not one", "3S 7D KC KH 9S"),
        _shown("Three of a kind", "That is three pairs", "2D 8C 8H QS 8S"),
        _shown("Four of a kind", "That is six pairs", "9H 4C 4D 4S 4H"),
        _shown("Run", "Three or more ranks in a row: 1 a card", "2S 9C TD JH KS"),
        _shown("Flush", "All four in the hand. Not in the crib", "2H 4H 8H QH 6C"),
        _shown("Flush with the starter", "All five, in the hand or the crib", "AS 3S 7S 9S KS"),
        _shown("Nobs", "The jack of the starter’s suit", "2C 6S 8H JD 4D"),
    ]


def multiple_runs() -> list[Way]:
    return [
        _shown("Double run", "", "9C TD TS JH 2D"),
        _shown("Double run of four", "", "9C TD TS JH QD"),
        _shown("Triple run", "", "9C TD TS TH JD"),
        _shown("Double-double run", "", "9C TD TS JH JD"),
    ]
