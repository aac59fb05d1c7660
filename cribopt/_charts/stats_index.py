"""Which chart draws which table of statistics."""

from collections.abc import Callable

from matplotlib.figure import Figure

from cribopt._charts import stats_discards, stats_games, stats_hands, stats_pegging
from cribopt._stats.findings import Statistics

_CHARTS: dict[str, Callable[[Statistics], Figure]] = {
    "hand_scores": stats_hands.scores_chart,
    "hand_sources": stats_hands.sources_chart,
    "hand_ranks": stats_hands.ranks_chart,
    "played_scores": stats_discards.scores_chart,
    "toss_rates": stats_discards.tosses_chart,
    "shortcuts": stats_discards.shortcuts_chart,
    "leads": stats_pegging.leads_chart,
    "pegging_scores": stats_pegging.pegged_chart,
    "pegging_keeps": stats_pegging.keeps_chart,
    "tips": stats_pegging.tips_chart,
    "tip_cases": stats_pegging.tip_cases_chart,
    "toss_rules": stats_discards.rules_chart,
    "for_last": stats_games.for_last_chart,
    "level_scores": stats_games.level_chart,
    "game_lengths": stats_games.lengths_chart,
    "losing_scores": stats_games.losers_chart,
}


def charts_of(result: Statistics) -> dict[str, Callable[[Statistics], Figure]]:
    """The charts of a result, in the order of its tables."""
    return {table.name: _CHARTS[table.name] for table in result.tables if table.name in _CHARTS}
