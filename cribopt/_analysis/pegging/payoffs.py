"""What the lines of a search are worth at some stakes, in all and after each reply."""

import numpy as np

from cribopt._analysis.outcomes import Outcomes, outcomes_of
from cribopt._analysis.winning.goals import POINTS, WIN, Stakes
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._engine.evaluate import CardSearch, for_points
from cribopt._engine.hands import NONE
from cribopt._engine.situation import Situation
from cribopt._rules.cards import card_of
from cribopt._tables.ranks import Floats, Ints


def needs_in(race: Race, seat: int) -> Ints:
    return np.array(race.by_side(seat))


def search_of(
    at: Situation, stakes: Stakes | None, hands: int | None = None, seed: tuple[int, ...] = (0,)
) -> CardSearch:
    need = needs_in(stakes.races[0], at.seat) if stakes else for_points(at.variant)
    return CardSearch(at, need, hands, seed)


class Payoffs:
    """What each line of a search is worth, and its weight when I play on for each goal."""

    def __init__(self, search: CardSearch, stakes: Stakes | None) -> None:
        self.search, races = search, stakes.races if stakes else []
        self.races = {race: search.chances(needs_in(race, search.at.seat)) for race in races}
        self.wins = self.races[races[0]] if races else None
        self.for_points = self.for_the_win = self.for_the_match = search.playing_for(search.points)
        if self.wins is not None:
            self.for_the_win = search.playing_for(self.wins)
            self.for_the_match = search.playing_for(net_match_points(races, self.races.__getitem__))

    def weights(self, plays_for: str) -> Floats:
        return {POINTS: self.for_points, WIN: self.for_the_win}.get(plays_for, self.for_the_match)

    def outcomes(self, ways: Ints | None = None, *, by_reply: bool = True) -> Outcomes:
        """Over the hidden cards, or over some `ways` that they lie. Each reply may be a part."""
        search, part = self.search, _replied(self.search) if by_reply else 0

        def by_way(payoff: Floats | int, weights: Floats) -> Floats:
            each = search.by_hidden(payoff, weights, part, NONE + 1 if by_reply else 1)
            return each if ways is None else each[..., ways]

        return outcomes_of(
            shares=by_way(1, self.for_the_win),
            points=by_way(search.points, self.for_points),
            wins=None if self.wins is None else by_way(self.wins, self.for_the_win),
            races={race: by_way(each, self.for_the_match) for race, each in self.races.items()},
            weight=search.hidden.weight if ways is None and search.is_full else None,
        )


def _replied(search: CardSearch) -> Ints:
    """[line]: the rank that the next seat lays on its option. NONE stands for a go."""
    at, lines = search.at, search.lines
    if not lines.steps:
        return np.full(len(lines.option), NONE)
    laid, first = [at.play.lay(card_of(rank + 1)) for rank in at.ranks], lines.steps[0]
    faced = np.array([(-1 if play.turn is None else play.turn, play.count) for play in laid])
    seat, count = faced[lines.option].T
    return np.where((first.seat == seat) & (first.faced == count), first.rank, NONE)


def played_out(at: Situation, stakes: Stakes | None, count: int, seed: tuple[int, ...]) -> Outcomes:
    search = search_of(at, stakes, count, seed)
    return Payoffs(search, stakes).outcomes(search.drawn_ways(count))
