"""The facts that differ from one kind of cribbage to another. One engine reads them all."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cribopt._support.errors import CribbageError, check_choice

# At every table.
CRIB_SIZE = 4
BEST_HAND = 29
# The values of `--variant`. Three and four players have the usual rules, though five are dealt.
USUAL, OLD = VARIANTS = ("six-card", "five-card")


@dataclass(frozen=True)
class Variant:
    """A table's sizes, seats and scoring. Seat 0 leads, and the last seat deals."""

    title: str  # What players call the table.
    dealt: int  # The cards dealt to each player.
    kept: int  # Those that each keeps, to play and to show.
    sides: tuple[int, ...]  # The side that each seat scores for.
    heels: int = 2  # What the dealer pegs for cutting a jack.
    loser_deals: bool = False  # Whether the loser of one game deals first in the next.
    one_count: bool = False  # Whether the play ends with its first count.
    for_last: int = 0  # What the first pone pegs before the first deal.
    target: int = 121  # Unless the players agree on another.
    name: str = USUAL

    def __hash__(self) -> int:
        return hash(self.title)  # Every table is cached by it.

    @cached_property
    def players(self) -> int:
        return len(self.sides)

    @cached_property
    def side_count(self) -> int:
        return len(set(self.sides))

    @property
    def has_partners(self) -> bool:
        return self.side_count < self.players

    @cached_property
    def tossed(self) -> int:
        """The cards that each player gives to the crib."""
        return self.dealt - self.kept

    @cached_property
    def from_pack(self) -> int:
        """The cards dealt straight to the crib, to fill it."""
        return CRIB_SIZE - self.players * self.tossed

    @cached_property
    def pack_size(self) -> int:
        """The cards that one deal uses, with the starter."""
        return self.players * self.dealt + self.from_pack + 1

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that choose this table."""
        return {"players": self.players, "variant": self.name}

    def next_first_dealer(self, first_dealer: int, winner: int) -> int:
        """Who deals first in the next game, given who did in this one and the side that won."""
        if self.loser_deals:
            return next(seat for seat, side in enumerate(self.sides) if side != winner)
        return (first_dealer + 1) % self.players


SIX_CARD = Variant("six-card", dealt=6, kept=4, sides=(0, 1), loser_deals=True)
FIVE_CARD = Variant(
    "five-card",
    dealt=5,
    kept=3,
    sides=(0, 1),
    loser_deals=True,
    one_count=True,
    for_last=3,
    target=61,
    name=OLD,
)
THREE_HANDED = Variant("three-handed", dealt=5, kept=4, sides=(0, 1, 2))
DOUBLES = Variant("doubles", dealt=5, kept=4, sides=(0, 1, 0, 1))
TABLES = (SIX_CARD, FIVE_CARD, THREE_HANDED, DOUBLES)

_BY_OPTIONS = {(table.players, table.name): table for table in TABLES}
PLAYERS = tuple(dict.fromkeys(table.players for table in TABLES))


def variant_for(players: int, name: str) -> Variant:
    """The table that `--players` and `--variant` choose."""
    check_choice("players", players, PLAYERS)
    check_choice("variant", name, VARIANTS)
    if (players, name) not in _BY_OPTIONS:
        raise CribbageError(
            f"{name.capitalize()} cribbage is for two, not {players}. "
            "Leave out --variant or --players."
        )
    return _BY_OPTIONS[int(players), name]
