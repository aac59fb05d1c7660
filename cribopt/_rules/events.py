"""The record of a game. It holds every card, so players are given views instead.

Here a seat is a chair, which stays the same all game. Scores go by side: a side is a seat, except
that four players make two, with partners opposite.
"""

from dataclasses import dataclass

from cribopt._rules.cards import Card
from cribopt._rules.show import Combination

HEELS, PEG, HAND, CRIB, MUGGINS = "heels", "peg", "hand", "crib", "muggins"


@dataclass(frozen=True, slots=True)
class Started:
    players: int
    target: int
    match_points: tuple[float, float, float]
    muggins: bool
    seed: int
    dealer: int
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    """`hands` go by seat. `crib` is the card that three players deal to it."""

    dealer: int
    scores: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    crib: tuple[Card, ...]
    starter: Card


@dataclass(frozen=True, slots=True)
class Tossed:
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Cut:
    starter: Card


@dataclass(frozen=True, slots=True)
class Laid:
    """`items` has the go only if this card itself ended the count."""

    seat: int
    card: Card
    count: int
    items: tuple[Combination, ...]


@dataclass(frozen=True, slots=True)
class SaidGo:
    seat: int


@dataclass(frozen=True, slots=True)
class WonGo:
    """Everyone who holds cards has said go, and this seat laid the last one."""

    seat: int


@dataclass(frozen=True, slots=True)
class Shown:
    seat: int
    cards: tuple[Card, ...]
    starter: Card
    crib: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    """Under muggins, a seat's own count of something that is worth `points`."""

    seat: int
    claim: int
    points: int


@dataclass(frozen=True, slots=True)
class Scored:
    """`source` is `heels`, `peg`, `hand`, `crib` or `muggins`. `score` stops at the target."""

    seat: int
    side: int
    source: str
    points: int
    score: int


@dataclass(frozen=True, slots=True)
class Ended:
    """`winner` is a side. `skunk` is 0, 1, or 2 for a double skunk, going by the best loser."""

    winner: int
    scores: tuple[int, ...]
    skunk: int
    match_points: float


Event = Started | Dealt | Tossed | Cut | Laid | SaidGo | WonGo | Shown | Claimed | Scored | Ended
