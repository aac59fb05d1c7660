"""Everything that one seat can know about the tosses of a deal, as arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cribopt._analysis.discard.distributions import Spread, crib_spread, hand_spread
from cribopt._analysis.discard.means import NO_SUIT, Holding
from cribopt._rules.cards import SUITS, Card
from cribopt._rules.position import DEALER, ROLES, other_role
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD, Variant
from cribopt._support.errors import check_choice
from cribopt._tables import keeps
from cribopt._tables.opponents import OPPONENTS, RandomTosser, Tosser, tosser
from cribopt._tables.ranks import Floats
from cribopt._tables.store import is_solved

_SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)} | {None: NO_SUIT}


class Model:
    """What is assumed of the other players. A table that is not solved gets the plain mean."""

    def __init__(self, opponent: str, pegging: bool, variant: Variant = SIX_CARD) -> None:
        check_choice("opponent", opponent, OPPONENTS)
        check_choice("pegging", pegging, (True, False))
        self.variant, self.solved = variant, is_solved(variant)
        self.opponent = str(opponent) if self.solved else "random"
        self.pegging = bool(pegging) and self.solved

    def facing(self, role: str) -> Tosser:
        """Whoever completes the crib, when I sit in `role`."""
        if not self.solved:
            return RandomTosser(CRIB_SIZE - self.variant.tossed)
        return tosser(self.opponent, other_role(role), self.pegging)

    def crib_chances(self, roles: Sequence[str], left: Floats) -> list[Floats]:
        """[deck, rest of the crib, starter rank] for each role, or once if the role is moot."""
        differing = roles if self.opponent == "skilled" else roles[:1]
        return [self.facing(role).crib_chances(left) for role in differing]

    def crib_share(self, role: str) -> float:
        """What a point in the crib is worth to me. Another's crib helps just one of my rivals."""
        return 1.0 if role == DEALER else -1 / (self.variant.side_count - 1)

    def net_pegging(self, holding: Holding) -> dict[str, Floats]:
        """[split] for each role. Empty if the model leaves pegging out."""
        if not self.pegging:
            return {}
        net = keeps.net_pegging(self.opponent, holding.keeps, holding.tosses)
        return dict(zip(ROLES, net, strict=True))


def holding_of(cards: Sequence[Card]) -> Holding:
    ranks = np.array([card.rank - 1 for card in cards])
    return Holding(ranks, np.array([[_SUIT_INDEX[card.suit]] for card in cards]))


class SeatValues:
    """One seat's means, each [split], and its distributions, which wait until they are wanted."""

    def __init__(
        self,
        holding: Holding,
        model: Model,
        role: str,
        chance: Floats,
        means: tuple[Floats, Floats, Floats | None],
    ) -> None:
        self.holding, self.model, self.role, self._chance = holding, model, role, chance
        self.hand, self.crib, self.peg = means
        self.total = self.hand + model.crib_share(role) * self.crib
        if self.peg is not None:
            self.total += self.peg

    @cached_property
    def hand_spread(self) -> Spread:
        return hand_spread(self.holding)

    @cached_property
    def crib_spread(self) -> Spread:
        return crib_spread(self.holding, self._chance)


def seat_values_of(cards: Sequence[Card], model: Model, roles: Sequence[str]) -> list[SeatValues]:
    """The values of each role, with splits in the order of `ranks.splits`."""
    return seat_values_for(holding_of(cards), model, roles)


def seat_values_for(holding: Holding, model: Model, roles: Sequence[str]) -> list[SeatValues]:
    chances = [chance[0] for chance in model.crib_chances(roles, holding.left[:, None])]
    hand, cribs = holding.means(chances)
    net = model.net_pegging(holding)
    # The last chances serve the last role, and are the only ones if the role is moot.
    return [
        SeatValues(holding, model, role, chances[at], (hand[:, 0], cribs[at][:, 0], net.get(role)))
        for role, at in zip(roles, (0, -1), strict=False)
    ]
