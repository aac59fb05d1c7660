"""A game as a few races: to the finish, and to each skunk line.

Escaping a skunk is winning a race whose finish, for the loser, is the skunk line. So whatever can
give the chance of a win can give match points too, by asking about each race in turn.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribopt._rules.position import Position, from_side, skunk_lines
from cribopt._rules.variant import Variant
from cribopt._tables import wins
from cribopt._tables.ranks import Floats

# With no more holes than this to go, a side may well go out in the deal.
_IN_REACH = 24


class Race(NamedTuple):
    """The holes that each side needs, from mine round to the left, and the match points that turn
    on whether I am first.

    `my_line` and `their_line` are 0 for the finish, 1 for the skunk line, and 2 for the double.
    """

    needs: tuple[int, ...]
    worth: float = 0.0
    my_line: int = 0
    their_line: int = 0

    @property
    def mine(self) -> int:
        return self.needs[0]

    @property
    def theirs(self) -> int:
        """What the nearest of my rivals needs."""
        return min(self.needs[1:])

    @property
    def is_in_reach(self) -> bool:
        """Of any side, in this deal."""
        return min(self.needs) <= _IN_REACH

    @property
    def is_in_my_reach(self) -> bool:
        return self.mine <= _IN_REACH

    def by_side(self, seat: int) -> tuple[int, ...]:
        """The holes from those of the side that leads, when I am in `seat`."""
        return from_side(self.needs, -seat)

    def nearest_rival(self, seat: int) -> int:
        """The side that needs `theirs`."""
        return (seat + self.needs.index(self.theirs, 1)) % len(self.needs)


def before_deal(variant: Variant, seat: int, race: Race) -> tuple[float, ...]:
    """Each side's chance in a race, from mine round to the left."""
    chances = wins.by_side(variant).T[race.by_side(seat)[::-1]]
    if len(chances) == 2:  # So that the two add to 1 exactly.
        chances = np.array([1 - float(chances[1]), chances[1]])
    return from_side(chances.tolist(), seat)


def races(position: Position, points: tuple[float, float, float]) -> list[Race]:
    """Those still to be run, with the one to the finish first.

    Match points are net: what my side wins, less the mean of what the others win.
    """
    (mine, *others), target = position.scores, position.target
    needs = tuple([target - score for score in position.scores])
    found = [Race(needs, points[0] * len(needs) / len(others))]
    for level, line in enumerate(skunk_lines(target), 1):
        # A skunk's chance is stated even where it is worth nothing extra.
        if (step := points[level] - points[level - 1]) or level == 1:
            if mine <= line:
                escape = Race((line + 1 - mine, *needs[1:]), my_line=level)
                found.append(escape._replace(worth=step * _share_paid(position, escape, line)))
            if max(others) <= line:
                short = (line + 1 - score for score in others)
                found.append(Race((needs[0], *short), step, their_line=level))
    return found


def _share_paid(position: Position, escape: Race, line: int) -> float:
    """What failing to escape costs me, for each match point that a skunk is worth.

    Of three, the winner gains by a skunk only if both losers are short, and each pays half.
    """
    if len(escape.needs) == 2:
        return 1.0
    short = [max(line + 1 - score, 0) for score in position.scores]
    paid = skunked = 0.0
    for seat in position.seats:
        skunked += 1 - before_deal(position.variant, seat, escape)[0]
        for winner in (1, 2):
            both = Race((*short[:winner], escape.needs[winner], *short[winner + 1 :]))
            paid += before_deal(position.variant, seat, both)[winner] * all(both.needs)
    return min(paid / skunked, 1) / 2 if skunked else 0.0


def net_match_points(to_run: list[Race], chances: Callable[[Race], Floats]) -> Floats:
    """For each option, given its chance in any race."""
    # Losing every race costs the game, and each skunk that I have yet to escape.
    game = to_run[0]
    worst = -game.worth / len(game.needs) - sum(race.worth for race in to_run if race.my_line)
    net: Floats = worst + np.sum([race.worth * chances(race) for race in to_run], axis=0)
    return net


def skunk_chances(to_run: list[Race], chances: Callable[[Race], Floats]) -> list[list[float]]:
    """For each option, the chance of winning by a skunk; and then that of losing by one."""
    skunk = skunked = np.zeros_like(chances(to_run[0]))
    for race in to_run:
        skunk = chances(race) if race.their_line == 1 else skunk
        skunked = 1 - chances(race) if race.my_line == 1 else skunked
    return [skunk.tolist(), skunked.tolist()]
