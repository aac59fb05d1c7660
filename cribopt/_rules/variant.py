"""The facts that differ from one kind of cribbage to another. One engine reads them all."""

from dataclasses import dataclass
from functools import cached_property

from cribopt._support.errors import check_choice

# At every table.
CRIB_SIZE = 4
BEST_HAND = 29


@dataclass(frozen=True)
class Variant:
    """A table's sizes, seats and scoring. Seat 0 leads, and the last seat deals."""

    dealt: int  # The cards dealt to each player.
    kept: int  # Those that each keeps, to play and to show.
    sides: tuple[int, ...]  # The side that each seat scores for.
    heels: int = 2  # What the dealer pegs for cutting a jack.
    loser_deals: bool = False  # Whether the loser of one game deals first in the next.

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

    def next_first_dealer(self, first_dealer: int, winner: int) -> int:
        """Who deals first in the next game, given who did in this one and the side that won."""
        if self.loser_deals:
            return next(seat for seat, side in enumerate(self.sides) if side != winner)
        return (first_dealer + 1) % self.players


SIX_CARD = Variant(dealt=6, kept=4, sides=(0, 1), loser_deals=True)
THREE_HANDED = Variant(dealt=5, kept=4, sides=(0, 1, 2))
DOUBLES = Variant(dealt=5, kept=4, sides=(0, 1, 0, 1))

_BY_PLAYERS = {variant.players: variant for variant in (SIX_CARD, THREE_HANDED, DOUBLES)}
PLAYERS = tuple(_BY_PLAYERS)


def variant_for(players: int) -> Variant:
    """The game that so many play."""
    check_choice("players", players, PLAYERS)
    return _BY_PLAYERS[int(players)]
