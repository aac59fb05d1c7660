"""Everything that one seat can know about the tosses of a deal, as arrays."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from cribopt._analysis.discard.distributions import Spread, crib_spread, hand_spread
from cribopt._analysis.discard.means import NO_SUIT, Holding
from cribopt._rules.cards import SUITS, Card
from cribopt._rules.position import DEALER, Seats, role_of
from cribopt._rules.variant import Variant
from cribopt._support.choices import PEGGING_OPPONENTS
from cribopt._support.errors import check_choice
from cribopt._tables import keeps
from cribopt._tables.opponents import Tosser, crib_filler, tosser
from cribopt._tables.ranks import Floats
from cribopt._tables.store import is_solved

_SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)} | {None: NO_SUIT}


def facing(players: int, opponent: str) -> str:
    """Who a figure is against, in words."""
    if opponent == "tips":
        return f"{'an opponent who plays' if players == 2 else 'players who go'} by the folk tips"
    return f"a {opponent} opponent" if players == 2 else f"{opponent} players"


def facing_with(players: int, opponent: str, pegging: bool) -> str:
    """The same, and whether the figure counts the pegging."""
    return f"{facing(players, opponent)}, {'with' if pegging else 'without'} pegging"


def is_exact(players: int, opponent: str) -> bool:
    """Whether a crib is. How the skilled tosses of a larger table fall together is modelled."""
    return players == 2 or opponent == "random"


class Model:
    """What is assumed of the other players.

    Its figures go by *chair*: the seats, all of one role, that a player may be in. They are the
    mean over those.
    """

    def __init__(self, variant: Variant, opponent: str = "skilled", pegging: bool = True) -> None:
        check_choice("opponent", opponent, PEGGING_OPPONENTS)
        check_choice("pegging", pegging, (True, False))
        self.variant, self.opponent, self.pegging = variant, str(opponent), bool(pegging)

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that choose this model."""
        return self.variant.options | {"opponent": self.opponent, "pegging": self.pegging}

    @property
    def facing(self) -> str:
        """The others, in words."""
        return facing(self.variant.players, self.opponent)

    @property
    def in_words(self) -> str:
        return facing_with(self.variant.players, self.opponent, self.pegging)

    @property
    def method(self) -> str:
        """How a toss's points are known."""
        if is_solved(self.variant):
            return "exact"
        return "learnt" if self.pegging else "exact" if self.opponent == "random" else "modelled"

    @property
    def caveats(self) -> str:
        """Any sentences on what is not exact, each after a space."""
        players = self.variant.players
        crib = " The crib rests on a model of their tosses."
        pegging = " The pegging is learnt." if players > 2 and self.pegging else ""
        return pegging if is_exact(players, self.opponent) else crib + pegging

    def tosser(self, seat: int) -> Tosser:
        """Whoever else sits in a seat."""
        return tosser(self.variant, self.opponent, seat, self.pegging)

    def crib_chances(self, chairs: Sequence[Seats], left: Floats) -> list[Floats]:
        """[deck, rest of the crib, starter rank] for each chair, or once if the chair is moot."""
        differing = chairs if self.opponent != "random" else [chairs[0][:1]]
        return [_mean([self._crib_chances(seat, left) for seat in seats]) for seats in differing]

    def _crib_chances(self, seat: int, left: Floats) -> Floats:
        return crib_filler(self.variant, self.opponent, seat, self.pegging).crib_chances(left)

    def crib_share(self, role: str) -> float:
        """What a point in the crib is worth to me. Another's crib helps just one of my rivals."""
        return 1.0 if role == DEALER else -1 / (self.variant.side_count - 1)

    def net_pegging(self, chairs: Sequence[Seats], holding: Holding) -> list[Floats]:
        """[split] for each chair. Empty if the model leaves pegging out."""
        if not self.pegging:
            return []
        net = keeps.net_pegging(self.variant, self.opponent, holding.keeps, holding.tosses)
        return [_mean([net[seat] for seat in seats]) for seats in chairs]


def _mean(each: list[Floats]) -> Floats:
    mean: Floats = each[0] if len(each) == 1 else np.mean(each, axis=0)
    return mean


def holding_of(variant: Variant, cards: Sequence[Card]) -> Holding:
    ranks = np.array([card.rank - 1 for card in cards])
    return Holding(variant, ranks, np.array([_SUIT_INDEX[card.suit] for card in cards]))


class SeatValues:
    """One seat's means, each [split], and its distributions, which wait until they are wanted."""

    def __init__(
        self,
        holding: Holding,
        model: Model,
        seats: Seats,
        chance: Floats,
        means: tuple[Floats, Floats, Floats | None],
    ) -> None:
        self.holding, self.model, self.seats, self._chance = holding, model, seats, chance
        self.role = role_of(model.variant, seats[0])
        self.hand, self.crib, self.peg = means
        self.total = self.hand + model.crib_share(self.role) * self.crib
        if self.peg is not None:
            self.total += self.peg

    @cached_property
    def hand_spread(self) -> Spread:
        return hand_spread(self.holding)

    @cached_property
    def crib_spread(self) -> Spread:
        return crib_spread(self.holding, self._chance)


def seat_values_of(
    cards: Sequence[Card], model: Model, chairs: Sequence[Seats]
) -> list[SeatValues]:
    """The values of each chair, with splits in the order of `ranks.splits`."""
    return seat_values_for(holding_of(model.variant, cards), model, chairs)


def seat_values_for(holding: Holding, model: Model, chairs: Sequence[Seats]) -> list[SeatValues]:
    chances = [chance[0] for chance in model.crib_chances(chairs, holding.left[:, None])]
    hand, cribs = holding.means(chances)
    net: list[Floats | None] = [*model.net_pegging(chairs, holding)] or [None, None]
    # The last chances serve the last chair, and are the only ones if the chair is moot.
    return [
        SeatValues(holding, model, seats, chances[at], (hand, cribs[at], net[at]))
        for seats, at in zip(chairs, (0, -1), strict=False)
    ]
