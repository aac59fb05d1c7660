"""Choosing among options by points, or by a goal with points to break its ties."""

from collections.abc import Sequence
from typing import NamedTuple

from cribopt._rules.position import (
    TARGETS,
    MatchPointsLike,
    Position,
    ScoreLike,
    read_match_points,
    read_position,
)
from cribopt._support.errors import check_choice

GOALS = ("win", "match-points")
# Points closer than this are equal but for rounding.
SAME_POINTS = 1e-9
# Chances closer than this are beyond the model's resolution, so points decide between them.
SAME_CHANCE = 5e-5
# With either player this near the end, each keep's pegging is searched at the score.
ENDGAME = 16


class Stakes(NamedTuple):
    """A score, and what the player wants from it."""

    position: Position
    goal: str
    match_points: tuple[float, float, float]


def in_endgame(mine: int, theirs: int, target: int) -> bool:
    return target - max(mine, theirs) <= ENDGAME


def read_stakes(
    score: ScoreLike | None, role: str | None, goal: str, target: int, points: MatchPointsLike
) -> Stakes | None:
    """Check the options that go with a score. Without a score, nothing but points is at stake."""
    check_choice("goal", goal, GOALS)
    check_choice("target", target, TARGETS)
    worth = read_match_points(points)
    return None if score is None else Stakes(read_position(score, role, target), goal, worth)


def tiers(points: Sequence[float], aims: Sequence[float] | None = None) -> list[list[int]]:
    """Options in groups of equal value, best first. Within a group they keep their order."""
    everything = range(len(points))
    if aims is None:
        return _groups(everything, points, SAME_POINTS)
    return [
        group
        for level in _groups(everything, aims, SAME_CHANCE)
        for group in _groups(level, points, SAME_POINTS)
    ]


def shortfalls(values: Sequence[float], same: float) -> list[float]:
    """How far each value is behind the greatest, and 0 for those that equal it."""
    least_best = (best := max(values)) - same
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
