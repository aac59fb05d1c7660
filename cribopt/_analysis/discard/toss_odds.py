"""Each toss's chance of winning, and its match points, at a score."""

from functools import cached_property

import numpy as np

from cribopt._analysis.discard.deal import Deal
from cribopt._analysis.discard.larger_deal import LargerDeal
from cribopt._analysis.discard.seat_values import Model, SeatValues, seat_values_for
from cribopt._analysis.discard.two_handed_deal import TwoHandedDeal
from cribopt._analysis.learnt import handover
from cribopt._analysis.winning.goals import Stakes
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._support.effort import is_quick
from cribopt._tables.ranks import Floats
from cribopt._tables.store import is_solved


def _deal(values: SeatValues, seat: int) -> Deal:
    return (TwoHandedDeal if is_solved(values.model.variant) else LargerDeal)(values, seat)


class TossOdds:
    """One chair's chances, as the mean over its seats. Arrays run over its splits, and nothing is
    worked out until it is asked for.

    Without `rolls_out`, the last holes are left to the networks, which is quicker and less true.
    """

    def __init__(self, values: SeatValues, stakes: Stakes, *, rolls_out: bool = True) -> None:
        self._rolls_out = rolls_out and not is_quick()
        self.values, self.stakes = values, stakes.in_seats(values.seats)
        self.deals = [_deal(values, seat) for seat in values.seats]
        self.game = self.stakes.races[0]
        self._by_starter: dict[Race, Floats] = {}

    @property
    def is_learnt(self) -> bool:
        shares = (deal.learnt_share(race) for deal in self.deals for race in self.stakes.races)
        return self.values.model.pegging and any(shares)

    @cached_property
    def wins(self) -> list[float]:
        chances: list[float] = self.chances(self.game).tolist()
        return chances

    @cached_property
    def match_points(self) -> list[float]:
        worths: list[float] = net_match_points(self.stakes.races, self.chances).tolist()
        return worths

    @property
    def aims(self) -> list[float]:
        """What the tosses are ordered by, before points."""
        return self.stakes.aims(self.wins, lambda: self.match_points)

    def chances(self, race: Race) -> Floats:
        chances: Floats = (self.by_starter(race) @ self.values.holding.cut).clip(0, 1)
        return chances

    def by_starter(self, race: Race) -> Floats:
        """[split, starter rank]: my chance in a race."""
        if race not in self._by_starter:
            each = [self._mixed(deal, race) for deal in self.deals]
            self._by_starter[race] = np.mean(each, axis=0).clip(0, 1)
        return self._by_starter[race]

    def _mixed(self, deal: Deal, race: Race) -> Floats:
        model, usual = self.values.model, deal.usual(race)
        if not (share := deal.learnt_share(race) * model.pegging):
            return usual
        # The networks know only a skilled opponent. What they add to the usual pegging against
        # that one is carried over to any other.
        skilled = usual
        if model.opponent != "skilled":
            deal = _deal(self._against_skilled, deal.seat)
            skilled = deal.usual(race)
        added = (deal.rolled(race) if self._rolls_out else deal.learnt(race)) - skilled
        # The model's gaps between tosses have no noise, and both together choose better than
        # either. The best toss keeps its learnt chance, which is the truer.
        say = handover.say_between_tosses(model.variant, race)
        best = ((skilled + say * added) @ self.values.holding.cut).argmax()
        mixed: Floats = usual + share * (say * added + (1 - say) * added[best])
        return mixed

    @cached_property
    def _against_skilled(self) -> SeatValues:
        model = Model(self.values.model.variant)
        return seat_values_for(self.values.holding, model, [self.values.seats])[0]
