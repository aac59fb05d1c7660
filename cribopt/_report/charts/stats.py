"""Which chart draws which table of statistics."""

from collections.abc import Callable

from matplotlib.figure import Figure

from cribopt._report.charts import hands
from cribopt._stats.results import Statistics

_CHARTS: dict[str, Callable[[Statistics], Figure]] = {
    "hand_scores": hands.scores_chart,
    "hand_sources": hands.sources_chart,
    "hand_ranks": hands.ranks_chart,
}


def charts_of(result: Statistics) -> dict[str, Callable[[Statistics], Figure]]:
    """The charts of a result, in the order of its tables."""
    return {table.name: _CHARTS[table.name] for table in result.tables if table.name in _CHARTS}
