"""Choosing among options by points, or by a goal with points to break its ties."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from cribopt._analysis.winning.races import Race, races
from cribopt._rules.position import (
    MatchPointsLike,
    Position,
    ScoreLike,
    Seats,
    read_match_points,
    read_position,
)
from cribopt._rules.variant import Variant
from cribopt._support.choices import GOALS
from cribopt._support.errors import check_choice

# Points closer than this are equal but for rounding.
SAME_POINTS = 1e-9
# Chances closer than this are beyond the model's resolution, so points decide between them.
SAME_CHANCE = 5e-5
# A game with a chance this near to 0 or 1 is as good as decided.
DECIDED = 0.005
WIN, MATCH, SKUNK, POINTS = *GOALS, "skunk", "points"


class Stakes(NamedTuple):
    """A score, and what the player wants from it."""

    position: Position
    goal: str
    match_points: tuple[float, float, float]

    @property
    def races(self) -> list[Race]:
        return races(self.position, self.match_points)

    @property
    def is_near_the_end(self) -> bool:
        return any(race.is_in_reach for race in self.races if race.worth)

    def in_seats(self, seats: Seats) -> "Stakes":
        return self._replace(position=self.position._replace(seats=seats))

    def plays_for(self, chance: float, chances: Callable[[Race], Iterable[float]]) -> str:
        """What choices serve, given the best chance of winning, and the options' `chances` in any
        race. It is the goal, or the skunk line once the game is as good as decided and the loser
        is short of that line. That is unless the loser cannot pass it, or the winner has no real
        chance of a skunk."""
        losing, winning = chance <= DECIDED, chance >= 1 - DECIDED
        is_open = any(
            (losing and race.my_line and max(chances(race)) > 0)
            or (winning and race.their_line and max(chances(race)) > DECIDED)
            for race in self.races
            if race.worth
        )
        return SKUNK if self.goal == WIN and is_open else self.goal

    def race_in_doubt(self, chance: float) -> Race:
        """The one race to play for, given the chance of winning: the game, unless that is as good
        as decided and the loser has a skunk line to pass."""
        races, is_winning = self.races, chance > 0.5
        lines = [
            each
            for each in races
            if each.worth and (each.their_line if is_winning else each.my_line)
        ]
        if lines and not DECIDED < chance < 1 - DECIDED:
            return min(lines, key=lambda race: sum(race.needs))
        return races[0]


def aims_for(
    purpose: str, wins: Sequence[float], worths: Callable[[], Sequence[float]]
) -> list[float]:
    """What to order some options by. `worths` gives their match points, if those are needed."""
    if purpose == WIN:
        return list(wins)
    if purpose == MATCH or max(wins) <= DECIDED:
        return list(worths())
    # A skunk is not worth reopening the game for. Those options go last, by their chances.
    last = min(worths()) - 2
    return [
        worth if win >= 1 - DECIDED else last + win
        for win, worth in zip(wins, worths(), strict=True)
    ]


def read_stakes(
    score: ScoreLike | None,
    variant: Variant,
    seats: Seats,
    goal: str,
    target: int,
    points: MatchPointsLike,
) -> Stakes | None:
    """Check the options that go with a score. Without a score, nothing but points is at stake."""
    check_choice("goal", goal, GOALS)
    worth = read_match_points(points)
    if score is None:
        return None
    return Stakes(read_position(score, variant, seats, target), goal, worth)


def tiers(
    points: Sequence[float], aims: Sequence[float] | None = None, same: float = SAME_CHANCE
) -> list[list[int]]:
    """Options in groups of equal value, best first. Within a group they keep their order."""
    everything = range(len(points))
    if aims is None:
        return _groups(everything, points, SAME_POINTS)
    return [
        group
        for level in _groups(everything, aims, same)
        for group in _groups(level, points, SAME_POINTS)
    ]


def shortfalls(values: Sequence[float], same: float, among: Collection[int] = ()) -> list[float]:
    """How far each value is behind the greatest, or the greatest `among` some places. It is 0 for
    those that equal it."""
    best = max([values[at] for at in among] or values)
    least_best = best - same
    return [0.0 if value >= least_best else best - value for value in values]


def _groups(options: Sequence[int], values: Sequence[float], same: float) -> list[list[int]]:
    groups: list[list[int]] = []
    floor = float("inf")
    for option in sorted(options, key=values.__getitem__, reverse=True):
        if values[option] < floor:
            groups.append([option])
            floor = values[option] - same
        else:
            groups[-1].append(option)
            groups[-1].sort()
    return groups
