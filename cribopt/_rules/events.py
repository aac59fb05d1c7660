"""The record of a game. It holds every card, unless `record.seen_by` has masked it.

Here a seat is a chair, which stays the same all game. Scores go by side: a side is a seat, except
that four players make two, with partners opposite.
"""

import re
from dataclasses import dataclass
from typing import Any

from cribopt._rules.cards import Card
from cribopt._rules.show import Combination
from cribopt._rules.variant import USUAL
from cribopt._support.results import Result

HEELS, PEG, HAND, CRIB, MUGGINS, LAST = "heels", "peg", "hand", "crib", "muggins", "last"


class _Event(Result):
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON, after a `type` such as `laid` or `said_go`."""
        words = re.findall("[A-Z][a-z]+", type(self).__name__)
        return {"type": "_".join(words).lower(), **super().to_dict()}


@dataclass(frozen=True, slots=True)
class Started(_Event):
    players: int
    target: int
    match_points: tuple[float, float, float]
    muggins: bool
    seed: int | None
    dealer: int
    scores: tuple[int, ...]
    variant: str = USUAL


@dataclass(frozen=True, slots=True)
class Dealt(_Event):
    """`hands` go by seat. `crib` is the card that three players deal to it."""

    dealer: int
    scores: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    crib: tuple[Card, ...]
    starter: Card | None


@dataclass(frozen=True, slots=True)
class Tossed(_Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Cut(_Event):
    starter: Card


@dataclass(frozen=True, slots=True)
class Laid(_Event):
    """`items` has the go only if this card itself ended the count, and never under muggins."""

    seat: int
    card: Card
    count: int
    items: tuple[Combination, ...]


@dataclass(frozen=True, slots=True)
class SaidGo(_Event):
    seat: int


@dataclass(frozen=True, slots=True)
class WonGo(_Event):
    """Nobody can play, and this seat takes the go apart from its last card."""

    seat: int


@dataclass(frozen=True, slots=True)
class Shown(_Event):
    seat: int
    cards: tuple[Card, ...]
    starter: Card
    crib: bool


@dataclass(frozen=True, slots=True)
class Claimed(_Event):
    """Under muggins, a seat's own count of something that is worth `points`."""

    seat: int
    claim: int
    points: int


@dataclass(frozen=True, slots=True)
class Scored(_Event):
    """`source` is `heels`, `peg`, `hand`, `crib`, `muggins`, or `last` for the three that start a
    game of five-card. `score` stops at the target."""

    seat: int
    side: int
    source: str
    points: int
    score: int


@dataclass(frozen=True, slots=True)
class Ended(_Event):
    """`winner` is a side. `skunk` is 0, 1, or 2 for a double skunk, going by the best loser."""

    winner: int
    scores: tuple[int, ...]
    skunk: int
    match_points: float


Event = Started | Dealt | Tossed | Cut | Laid | SaidGo | WonGo | Shown | Claimed | Scored | Ended
