"""The leading choices, each with its gap to the best and the error of that gap."""

from collections.abc import Sequence

from cribopt._analysis.winning.goals import POINTS, SAME_POINTS, WIN
from cribopt._report.numbers import gap, number
from cribopt._report.stakes import Chances, is_level
from cribopt._rules.cards import Cards, in_order
from cribopt._web.blocks import Json

_MOST_SHOWN = 4


def behind(best: Chances, row: Chances) -> float:
    """In the unit that orders the choices."""
    if best.plays_for in (POINTS, WIN):
        return row.behind if row.win_behind is None else row.win_behind
    return abs((best.match_points or 0) - (row.match_points or 0))


def leaders(rows: Sequence[Chances], choices: Sequence[Cards]) -> Json:
    """Of choices with the same ranks and worth, one stands for all."""
    best, shown = rows[0], dict[object, Json]()
    written = gap if best.plays_for == WIN else number
    for row, cards in zip(rows, map(in_order, choices), strict=True):
        lost = behind(best, row)
        leader = {
            "cards": cards,
            "behind": written(lost) if lost > SAME_POINTS else None,
            "error": written(row.error) if lost > SAME_POINTS else None,
            "is_level": is_level(best, row),
        }
        shown.setdefault((*(card.rank for card in cards), round(lost, 8)), leader)
    units = {WIN: "winning chance", POINTS: "points"}
    return {
        "choices": list(shown.values())[:_MOST_SHOWN],
        "unit": units.get(best.plays_for, "match points"),
    }
