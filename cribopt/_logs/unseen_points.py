"""The most that flushes and nobs can have added to cards without suits."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cribopt._rules.cards import JACK, SUITS, Card, Cards, card_of
from cribopt._rules.show import show_points


class Shown(NamedTuple):
    cards: Cards
    is_crib: bool = False

    def points(self, starter: Card) -> int:
        return show_points(self.cards, starter, crib=self.is_crib)


def most_points(hands: Sequence[Shown], starter: Card) -> int:
    """What some hands of one deal make together, with the suits that are best for them."""
    if all(card.suit for hand in hands for card in (*hand.cards, starter)):
        return sum(hand.points(starter) for hand in hands)
    totals = []
    for suit in [starter.suit] if starter.suit else SUITS:
        cut = card_of(starter.rank, suit)
        points = [{way: way.points(cut) for way in _ways(hand, suit)} for hand in hands]
        for ways in product(*points):
            suited = [cut, *(card for way in ways for card in way.cards if card.suit)]
            if len(set(suited)) == len(suited):
                totals.append(sum(of[way] for of, way in zip(points, ways, strict=True)))
    return max(totals, default=sum(hand.points(starter) for hand in hands))


def _ways(hand: Shown, cut_suit: str) -> Iterator[Shown]:
    """As it is, with nobs, and all in each suit."""
    yield hand
    for at, card in enumerate(hand.cards):
        if card.rank == JACK and not card.suit:
            nobs = card_of(JACK, cut_suit)
            yield hand._replace(cards=(*hand.cards[:at], nobs, *hand.cards[at + 1 :]))
    for suit in SUITS:
        filled = [card_of(card.rank, card.suit or suit) for card in hand.cards]
        yield hand._replace(cards=tuple(filled))
