"""The flushes and nobs that cards without suits may have scored, and how likely they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cribopt._rules.cards import JACK, SUITS, Card, Cards
from cribopt._rules.variant import SIX_CARD

# Of four cards with no pair, and of a crib. Both are on the high side, since players keep flushes.
_HAND_FLUSH, _CRIB_FLUSH = 0.12, 0.01
# Where some suits are given, and they allow it.
_PARTLY_SHOWN = 0.5


class Unseen(NamedTuple):
    points: int
    chance: float


def unseen_in(cards: Cards, starter: Card, kinds: Sequence[str], *, crib: bool) -> Iterator[Unseen]:
    """`kinds` are those that the missing suits allow."""
    is_partly_shown = any(card.suit for card in cards)
    if "flush" in kinds:
        points = len(cards) + all(card.rank != starter.rank for card in cards)
        usual = _CRIB_FLUSH if crib else _HAND_FLUSH * len(SUITS) ** (SIX_CARD.kept - len(cards))
        yield Unseen(points, _PARTLY_SHOWN if is_partly_shown else usual)
    if "nobs" in kinds:
        yield Unseen(1, sum(card.rank == JACK for card in cards) / len(SUITS))


def chance_of(points: int, unseen: Iterable[Unseen]) -> float:
    """That they come to so many, or more."""
    totals: dict[int, float] = {0: 1.0}
    for each in unseen:
        after: dict[int, float] = defaultdict(float)
        for total, chance in totals.items():
            after[total] += chance * (1 - each.chance)
            after[total + each.points] += chance * each.chance
        totals = after
    return sum(chance for total, chance in totals.items() if total >= points)
