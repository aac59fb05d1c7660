"""The library's `plot`."""

from typing import TYPE_CHECKING

from cribopt._analysis.discard.ranking import DiscardRanking
from cribopt._analysis.winning.win_odds import Odds
from cribopt._coach.review import Review
from cribopt._stats.findings import Statistics
from cribopt._support.errors import CribbageError, check_choice
from cribopt._support.files import PathLike, check_output
from cribopt._sweep.crib_table import CribTable
from cribopt._sweep.query.answer import DeckAnswer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(result: object, path: PathLike | None = None, *, chart: str | None = None) -> "Figure":
    """Draw a result of `rank_discards`, `crib_table`, `win_odds`, `query_deck`, `statistics` or
    `review_log`.

    A `path` ending in .png, .svg or .pdf also saves it. A topic of statistics has several
    charts, named after its tables, and a review has those of "trend", "games", "errors" and
    "deals" that it can fill. `chart` picks one, and the first is the default.
    """
    from cribopt._charts.style import SUFFIXES, save_figure

    if path is not None:
        check_output(path, SUFFIXES)
    figure = _figure(result, chart)
    if path is not None:
        save_figure(figure, path)
    return figure


def _figure(result: object, chart: str | None) -> "Figure":
    if isinstance(result, Statistics):
        from cribopt._charts.stats_index import charts_of

        charts = charts_of(result)
        chart = next(iter(charts)) if chart is None else chart
        check_choice("chart", chart, charts)
        return charts[chart](result)
    if isinstance(result, Review):
        from cribopt._charts import review_chart

        if not (drawings := review_chart.charts_of(result)):
            raise CribbageError("This review has nothing to draw. Give deals with a toss to make.")
        chart = next(iter(drawings)) if chart is None else chart
        check_choice("chart", chart, drawings)
        return drawings[chart]()
    if chart is not None:
        raise CribbageError("Only statistics and reviews have several charts. Leave out chart.")
    if isinstance(result, DiscardRanking):
        from cribopt._charts.toss_chart import ranking_chart

        return ranking_chart(result)
    if isinstance(result, CribTable):
        from cribopt._charts.toss_grids import crib_table_chart

        return crib_table_chart(result)
    if isinstance(result, DeckAnswer):
        from cribopt._charts.deck_chart import deck_chart

        return deck_chart(result)
    if isinstance(result, Odds):
        from cribopt._charts.odds_map import odds_chart

        return odds_chart(result)
    raise CribbageError(
        f"A {type(result).__name__} cannot be drawn. "
        "Give a result of rank_discards, crib_table, win_odds, query_deck, statistics or "
        "review_log."
    )
