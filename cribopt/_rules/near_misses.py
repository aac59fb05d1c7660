"""What nearly scores but does not, and the likely cause of a wrong count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cribopt._rules.cards import JACK, RANK_LETTERS, Card, Cards, in_order

if TYPE_CHECKING:
    from cribopt._rules.play import PlayedCard
    from cribopt._rules.show import Combination

_KING = len(RANK_LETTERS)
_CORNERS = ((_KING - 1, _KING, 1), (_KING, 1, 2))


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Cards that people count wrongly, and the `points` that they then add, or miss if negative.

    In the show, `kind` is `crib-flush`, `starter-flush`, `high-ace` or `starter-jack`. In the play
    it is `broken-run`, `high-ace`, `new-count` or `last-at-31`. The cause of a wrong claim may also
    be `other-jack`, `unlike-tens`, `inner-runs`, `fifteen-twice`, `fifth-of-suit`,
    `starter-unsuited`, `of-a-kind`, or `missed-` and a kind of combination.
    """

    kind: str
    cards: Cards
    points: int


def in_the_show(hand: Cards, starter: Card | None, crib: bool) -> Iterator[NearMiss]:
    cards = in_order((*hand, starter) if starter else hand)
    suit, held = Counter(card.suit for card in hand).most_common(1)[0]
    matches = bool(starter and starter.suit == suit)
    if suit and held == len(hand) and crib and starter and starter.suit and not matches:
        yield NearMiss("crib-flush", in_order(hand), len(hand))
    if suit and held == len(hand) - 1 and matches and all(card.suit for card in hand):
        yield NearMiss("starter-flush", tuple([c for c in cards if c.suit == suit]), len(hand))
    by_rank = {card.rank: card for card in cards}
    if corner := next((ranks for ranks in _CORNERS if by_rank.keys() >= set(ranks)), None):
        yield NearMiss("high-ace", tuple([by_rank[rank] for rank in corner]), len(corner))
    if starter and starter.rank == JACK:
        yield NearMiss("starter-jack", (starter,), 1)


def other_jack(
    hand: Cards, starter: Card | None, items: "Sequence[Combination]"
) -> Iterator[NearMiss]:
    """A held jack that is not nobs."""
    jacks = tuple([card for card in hand if card.rank == JACK and card.suit])
    if jacks and starter and starter.suit and not any(item.kind == "nobs" for item in items):
        yield NearMiss("other-jack", jacks[:1], 1)


def _overcounts(
    hand: Cards, starter: Card | None, items: "Sequence[Combination]"
) -> Iterator[NearMiss]:
    """Slips that are too common to point out unless a claim suggests one."""
    for item in items:
        if item.kind == "run" and (longer := len(item.cards) - 3):
            yield NearMiss("inner-runs", item.cards, 3 * (longer + 1))
            yield NearMiss("inner-runs", item.cards, 3 * (longer + 1) - item.points)
    by_rank = {card.rank: card for card in (*hand, starter) if card}
    for size in (5, 4):  # Longer runs that would turn the corner, beside any real one inside them.
        for first in range(_KING - size + 1, _KING):
            ranks = [(first + step) % _KING + 1 for step in range(size)]
            if by_rank.keys() >= set(ranks):
                cards = tuple([by_rank[rank] for rank in ranks])
                real = sum(item.points for item in items if item.kind == "run")
                yield from [NearMiss("high-ace", cards, size - real)] * (size > real)
    yield from other_jack(hand, starter, items)
    if starter and starter.rank == JACK:
        yield NearMiss("starter-jack", (starter,), 2)
    for item in items:
        if starter and item.kind == "flush" and len(item.cards) == len(hand):
            yield NearMiss("starter-unsuited", item.cards, 1)
    tens = {card.rank: card for card in (*hand, starter) if card and card.value == 10}
    if fifteens := [item for item in items if item.kind == "fifteen"]:
        yield NearMiss("fifteen-twice", max(fifteens, key=lambda item: len(item.cards)).cards, 2)
    if len(tens) > 1:
        yield NearMiss("unlike-tens", in_order(tens.values())[-2:], 2)


def _oversights(hand: Cards, every: Cards, items: "Sequence[Combination]") -> Iterator[NearMiss]:
    """What is most easily overlooked comes first: one combination, and then several of a kind."""
    order = ("nobs", "flush", "fifteen", "pair", "run")
    if any(item.kind == "run" for item in items):  # The pair of a double run hides in it.
        order = ("nobs", "flush", "pair", "fifteen", "run")
    groups = [
        sorted((item for item in items if item.kind == kind), key=lambda item: -len(item.cards))
        for kind in order
    ]
    for size in range(1, max(map(len, groups)) + 1):
        for some in (group[:size] for group in groups if len(group) >= size):
            cards = tuple([card for card in every if any(card in item.cards for item in some)])
            cards = some[0].cards if size == 1 else cards
            yield NearMiss(f"missed-{some[0].kind}", cards, -sum(item.points for item in some))
            if some[0].kind == "flush" and len(cards) > len(hand):
                yield NearMiss("fifth-of-suit", cards, -1)


def _one_for_each(cards: Cards, items: "Sequence[Combination]") -> Iterator[NearMiss]:
    """Three or four of a kind, counted a point a card."""
    ((rank, size),) = Counter(card.rank for card in cards).most_common(1)
    if size > 2:
        pairs = (item for item in items if item.kind == "pair" and item.cards[0].rank == rank)
        alike = tuple([card for card in cards if card.rank == rank])
        yield NearMiss("of-a-kind", alike, size - sum(item.points for item in pairs))


def cause_of_claim(
    hand: Cards, starter: Card | None, crib: bool, items: "Sequence[Combination]", error: int
) -> NearMiss | None:
    """The likeliest single slip that makes a count so much too high, or too low."""
    slips = (*in_the_show(hand, starter, crib), *_overcounts(hand, starter, items))
    cards = in_order((*hand, starter) if starter else hand)
    misses = (*_oversights(hand, cards, items), *_one_for_each(cards, items))
    return next((slip for slip in (*slips, *misses) if slip.points == error), None)


def in_the_play(plays: "Sequence[PlayedCard]", limit: int) -> Iterator[NearMiss]:
    cards, start = tuple([played.card for played in plays]), 0
    for at, played in enumerate(plays):
        start = at if played.count == played.card.value else start
        pile, recent = cards[start : at + 1], cards[max(at - 2, 0) : at + 1]
        if not any(item.kind in ("pair", "run") for item in played.items):
            if at and at == start and cards[at - 1].rank == played.card.rank:
                yield NearMiss("new-count", cards[at - 1 : at + 1], 2)
            elif len(pile) < 3 and _is_in_a_row(recent):
                yield NearMiss("new-count", recent, 3)
            elif len(pile) > 2 and {card.rank for card in recent} in map(set, _CORNERS):
                yield NearMiss("high-ace", recent, 3)
            elif len(pile) > 3 and _is_in_a_row(pile[-4:]):
                yield NearMiss("broken-run", pile[-4:], 3)
    if plays and plays[-1].count == limit:
        yield NearMiss("last-at-31", cards[-1:], 1)


def _is_in_a_row(cards: Cards) -> bool:
    """Whether the cards have just three ranks, which make a run."""
    ranks = {card.rank for card in cards}
    return len(ranks) == 3 == max(ranks) - min(ranks) + 1
