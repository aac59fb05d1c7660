"""Whether to press or defend: what it does to my chance if every side gains the same holes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribopt._rules.position import Position, from_side
from cribopt._tables import wins
from cribopt._tables.ranks import Flags, Floats, Ints

# A trade of this many holes each decides the stance, if it moves the chance this much.
TRADE = 2
_WORTH_NOTING = 0.003
PRESS, DEFEND, NEUTRAL = "press", "defend", "neutral"


class Trade(NamedTuple):
    """What my own holes add to my chance, and what is left once the others have theirs too."""

    own: Floats
    net: Floats

    @property
    def presses(self) -> Flags:
        return self.net >= _WORTH_NOTING

    @property
    def defends(self) -> Flags:
        return self.net <= -_WORTH_NOTING

    @property
    def stance(self) -> str:
        """At a single score."""
        return PRESS if self.presses else DEFEND if self.defends else NEUTRAL


def trade_at(position: Position) -> Trade:
    return _trade(position, [np.array(score) for score in position.scores])


def trade_map(position: Position) -> Trade:
    """Over [my score, the next side's]. Any third score stays as it is."""
    mine, theirs = np.indices((position.target, position.target))
    third = [np.full_like(mine, score) for score in position.scores[2:]]
    return _trade(position, [mine, theirs, *third])


def _trade(position: Position, scores: Sequence[Ints]) -> Trade:
    needs = position.target - np.array(scores)
    # At the last holes there is no room ahead, so the trade is measured up to the score.
    back = np.maximum(TRADE + 1 - needs.min(axis=0), 0)
    mine, *others = np.minimum(needs + back, position.target)
    before = _my_chance(position, [mine, *others])
    with_mine = _my_chance(position, [mine - TRADE, *others])
    with_all = _my_chance(position, [need - TRADE for need in (mine, *others)])
    return Trade(own=with_mine - before, net=with_all - before)


def _my_chance(position: Position, needs: Sequence[Ints]) -> Floats:
    """For `needs` from mine round to the left, as the mean over the seats that I may be in."""
    table, sides = wins.by_side(position.variant), position.variant.sides
    each = [table[sides[seat]][from_side(needs, -seat)] for seat in position.seats]
    chances: Floats = np.mean(each, axis=0, dtype=np.float64)
    return chances
