"""The leading choices, each with its gap to the best and the error of that gap."""

from collections.abc import Sequence

from cribopt._analysis.winning.goals import POINTS, SAME_POINTS, WIN
from cribopt._report.stakes import Chances, is_level, lead_and_error, lead_over
from cribopt._rules.cards import Cards, in_order
from cribopt._web.blocks import Json

_MOST_SHOWN = 4


def leaders(rows: Sequence[Chances], choices: Sequence[Cards]) -> Json:
    """Of choices with the same ranks, the best stands for all."""
    best, shown = rows[0], dict[object, Json]()
    for row, cards in zip(rows, map(in_order, choices), strict=True):
        is_behind = lead_over(best, row) > SAME_POINTS
        behind, error = lead_and_error(best, row) if is_behind else (None, None)
        leader = {"cards": cards, "behind": behind, "error": error, "is_level": is_level(best, row)}
        shown.setdefault(tuple(card.rank for card in cards), leader)
    units = {WIN: "winning chance", POINTS: "points"}
    return {
        "choices": list(shown.values())[:_MOST_SHOWN],
        "unit": units.get(best.plays_for, "match points"),
    }
