"""Which chart draws which table of statistics."""

from collections.abc import Callable

from matplotlib.figure import Figure

from cribopt._report.charts import games, hands, play, played
from cribopt._stats.results import Statistics

_CHARTS: dict[str, Callable[[Statistics], Figure]] = {
    "hand_scores": hands.scores_chart,
    "hand_sources": hands.sources_chart,
    "hand_ranks": hands.ranks_chart,
    "played_scores": played.scores_chart,
    "toss_rates": played.tosses_chart,
    "shortcuts": played.shortcuts_chart,
    "leads": play.leads_chart,
    "pegging_scores": play.pegged_chart,
    "pegging_keeps": play.keeps_chart,
    "tips": play.tips_chart,
    "tip_cases": play.tip_cases_chart,
    "level_scores": games.level_chart,
    "game_lengths": games.lengths_chart,
    "losing_scores": games.losers_chart,
}


def charts_of(result: Statistics) -> dict[str, Callable[[Statistics], Figure]]:
    """The charts of a result, in the order of its tables."""
    return {table.name: _CHARTS[table.name] for table in result.tables if table.name in _CHARTS}
