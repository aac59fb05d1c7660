"""Each toss's chance of winning, and its match points, at a score."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.winning.goals import WIN, Stakes, aims_for
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._engine.evaluate import TossValues
from cribopt._rules.cards import Cards
from cribopt._tables.ranks import Floats


class TossOdds:
    """One role's chances with some cards in order, as the mean over its seats. Arrays run over the
    splits, and nothing is worked out until it is asked for.

    `rolled` has the chance in each race, by starter rank, of any splits that were played out.
    """

    def __init__(self, cards: Cards, values: SeatValues, stakes: Stakes) -> None:
        self.cards, self.values, self.stakes = cards, values, stakes.in_seats(values.seats)
        self.races = self.stakes.races
        self.game = self.races[0]
        self.rolled: Mapping[Race, Mapping[int, Floats]] = {}
        self._by_seat: dict[Race, list[TossValues]] = {}

    def by_seat(self, race: Race) -> list[TossValues]:
        if race not in self._by_seat:
            model = self.values.model
            self._by_seat[race] = [
                TossValues(
                    model.variant,
                    self.cards,
                    seat,
                    np.array(race.by_side(seat)),
                    model.opponent,
                    model.pegging,
                )
                for seat in self.values.seats
            ]
        return self._by_seat[race]

    def by_starter(self, race: Race) -> Floats:
        """[split, starter rank]: my chance in a race."""
        chances: Floats = np.mean([each.by_starter for each in self.by_seat(race)], axis=0)
        for split, rolled in self.rolled.get(race, {}).items():
            chances[split] = rolled
        return chances.clip(0, 1)

    def by_show(self, race: Race) -> tuple[Floats, Floats]:
        """[starter rank, my show]: the first guess at my chance in a usual deal, and what a point
        more in the crib adds to it."""
        usual, slope = np.mean([each.by_show() for each in self.by_seat(race)], axis=0)
        return usual, slope

    def worth_of_show(self, race: Race) -> tuple[Floats, Floats]:
        """[split]: how far its hand moves my chance, beside a hand of nothing; and its crib."""
        (usual, slope), hands = self.by_show(race), self.values.hand_spread.by_starter
        hand = (hands * (usual - usual[:, :1])).sum(axis=(1, 2))
        return hand, np.abs((hands * slope).sum(axis=(1, 2))) * self.values.crib

    def chances(self, race: Race) -> Floats:
        chances: Floats = (self.by_starter(race) @ self.values.holding.cut).round(12).clip(0, 1)
        return chances

    @property
    def wins(self) -> list[float]:
        chances: list[float] = self.chances(self.game).tolist()
        return chances

    @property
    def match_points(self) -> list[float]:
        worths: list[float] = net_match_points(self.races, self.chances).tolist()
        return worths

    @property
    def plays_for(self) -> str:
        return self.stakes.plays_for(max(self.wins), self.chances)

    @property
    def aims(self) -> list[float]:
        """What the tosses are ordered by, before points."""
        return aims_for(self.plays_for, self.wins, lambda: self.match_points)

    @cached_property
    def errors(self) -> Floats:
        """The networks' error in a split's gap to another like it, in what is played for."""

        def in_race(race: Race) -> Floats:
            errors: Floats = np.mean([each.errors for each in self.by_seat(race)], axis=0)
            return errors

        if self.plays_for == WIN:
            return in_race(self.game)
        errors: Floats = np.sqrt(sum((race.worth * in_race(race)) ** 2 for race in self.races))
        return errors

    @cached_property
    def leads(self) -> list[int]:
        """[split]: the rank index that the value network leads, in the race most in doubt."""
        (values,) = self.by_seat(self.stakes.race_in_doubt(max(self.wins)))
        ranks: list[int] = values.leads().tolist()
        return ranks
