"""A game as a few races: to the finish, and to each skunk line.

Escaping a skunk is winning a race whose finish, for the loser, is the skunk line. So whatever can
give the chance of a win can give match points too, by asking about each race in turn.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribopt._rules.position import SKUNK_LINES, Position
from cribopt._tables.ranks import Floats


class Race(NamedTuple):
    """The holes that I need and that they need, and the match points that turn on who is first.

    `my_line` and `their_line` are 0 for the finish, 1 for the skunk line, and 2 for the double.
    """

    mine: int
    theirs: int
    worth: float = 0.0
    my_line: int = 0
    their_line: int = 0

    def by_seat(self, seat: int) -> tuple[int, int]:
        """Pone's holes and then the dealer's, when I am in `seat`."""
        return (self.theirs, self.mine) if seat else (self.mine, self.theirs)


def races(position: Position, points: tuple[float, float, float]) -> list[Race]:
    """Those still to be run, with the one to the finish first."""
    mine, theirs, _, target = position
    game = Race(target - mine, target - theirs, 2 * points[0])
    found = [game]
    for level, line in enumerate(SKUNK_LINES[target], 1):
        # A skunk's chance is stated even where it is worth nothing extra.
        if (step := points[level] - points[level - 1]) or level == 1:
            found += [Race(line + 1 - mine, game.theirs, step, my_line=level)] * (mine <= line)
            found += [Race(game.mine, line + 1 - theirs, step, their_line=level)] * (theirs <= line)
    return found


def net_match_points(to_run: list[Race], chances: Callable[[Race], Floats]) -> Floats:
    """For each option, given its chance in any race."""
    # Losing every race costs the game, and each skunk that I have yet to escape.
    worst = -to_run[0].worth / 2 - sum(race.worth for race in to_run if race.my_line)
    net: Floats = worst + np.sum([race.worth * chances(race) for race in to_run], axis=0)
    return net


def skunk_chances(to_run: list[Race], chances: Callable[[Race], Floats]) -> list[list[float]]:
    """For each option, the chance of winning by a skunk; and then that of losing by one."""
    skunk = skunked = np.zeros_like(chances(to_run[0]))
    for race in to_run:
        skunk = chances(race) if race.their_line == 1 else skunk
        skunked = 1 - chances(race) if race.my_line == 1 else skunked
    return [skunk.tolist(), skunked.tolist()]
