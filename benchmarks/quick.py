"""What the site's quick advice gives up against the full search.

    python benchmarks/quick.py [points] [chances] [games] [NUMBER]

`points` pegs deals without a score, and charges each quick card what the full search says it lost.
`chances` does the same with both sides past 103.
"""

import sys
from itertools import chain
from random import Random

from one_deal import play_deal
from sampling import each, mean_of

from cribopt import play_match
from cribopt._analysis.pegging.situation import situation_in
from cribopt._analysis.pegging.turns import turn_at
from cribopt._arena.solved import Expert, Points
from cribopt._support.effort import quickly

SEED = 20_270_114


class QuickExpert(Expert):
    def discard(self, view):
        with quickly():
            return super().discard(view)

    def play(self, view):
        with quickly():
            return super().play(view)


class Charged(Points):
    lost = 0.0

    def _choose(self, view):
        at = situation_in(view)
        with quickly():
            card = turn_at(at).best()
        values = turn_at(at).net_points
        self.lost += max(values) - values[at.legal.index(card)]
        return card


class Compared(Expert):
    def __init__(self):
        self.errors, self.lost = [], 0.0

    def _choose(self, view):
        at, stakes = situation_in(view), self._stakes(view)
        with quickly():
            quick = turn_at(at, stakes)
            card, stated = quick.best(), max(quick.wins)
        wins = turn_at(at, stakes).wins
        self.errors.append(100 * abs(stated - max(wins)))
        self.lost += 100 * (max(wins) - wins[at.legal.index(card)])
        return card


def late_deal(deal):
    play_deal(player := Compared(), tuple(Random(deal).choices(range(104, 120), k=2)), SEED + deal)
    return player.errors, player.lost / 2


def chances(deals=1000):
    errors, lost = zip(*each(late_deal, range(deals)), strict=True)
    print(f"In 100: a chance is off by {mean_of([*chain(*errors)], 1)}")
    print(f"In 100: a deal's cards lose {mean_of(lost, 2)}")


def loss(deal):
    play_deal(player := Charged(), (0, 0), SEED + deal)
    return player.lost / 2  # It has both seats.


def points(deals=2000):
    print(f"Points a deal: {mean_of(each(loss, range(deals)))}")


def games(number=4000):
    match = play_match(QuickExpert, "expert", games=number, seed=SEED, progress=True)
    (low, high), net = match.interval, match.points_interval
    print(f"{number:,} games: {match.win_rate:.1%} ({low:.1%} to {high:.1%})")
    print(f"Net points a deal: {match.points_per_deal:+.3f} ({net[0]:+.3f} to {net[1]:+.3f})")


if __name__ == "__main__":
    parts, words = {part.__name__: part for part in (points, chances, games)}, sys.argv[1:]
    for name in [word for word in words if word in parts] or parts:
        parts[name](*(int(word) for word in words if word.isdigit()))
