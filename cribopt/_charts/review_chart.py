"""The charts of a review, and those of where the points went and what the deals were worth."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from cribopt._charts.progress_charts import GAMES_A_CHART, games_chart, spread_chart, trend_chart
from cribopt._charts.style import AMBER, NAVY, ROLE_COLOURS, new_figure, rule, styled
from cribopt._coach.decisions import PEG, POOR_LEAD, POOR_REPLY, TOSS
from cribopt._coach.grading import own_decisions
from cribopt._coach.review import Review
from cribopt._coach.summary import Habit, causes
from cribopt._report.numbers import number
from cribopt._report.progress import in_the_trend
from cribopt._report.review import model_of
from cribopt._support.words import counted

_WIDTH = 7.0  # inches
_MOST_BARS = 12
_KINDS = {TOSS: ("Discards", NAVY), PEG: ("Pegging", AMBER)}


def charts_of(review: Review) -> dict[str, Callable[[], Figure]]:
    """What a review can show, with the most telling first."""
    games = [game for game in review.games if game.lines][-GAMES_A_CHART:]
    drawable = {
        "trend": in_the_trend(review.groups) and partial(trend_chart, review),
        "games": games and partial(games_chart, games),
        "errors": review.summary.mistakes and partial(_losses, review),
        "deals": any(deal.total is not None for deal in review.deals) and partial(_worth, review),
        "spread": any(game.spread for game in review.games) and partial(spread_chart, review.games),
    }
    return {name: draw for name, draw in drawable.items() if draw}


@styled
def _losses(review: Review) -> Figure:
    """In chances if most errors had a score, and otherwise in points: the two do not add up."""
    decisions = own_decisions(review.deals)
    errors = [each.goal_loss is not None for each in decisions if each.cause]
    is_scored = 2 * sum(errors) > len(errors)
    decisions = [each for each in decisions if (each.goal_loss is not None) == is_scored]
    unit, sign = ("Chance lost a game", "%") if is_scored else ("Points lost a game", "")

    def loss(cause: Habit) -> float:
        return 100 * (cause.chance_a_game or 0) if is_scored else cause.points_a_game or 0

    bars = [
        (cause, kind)
        for kind in _KINDS
        for cause in causes((each for each in decisions if each.kind == kind), review.summary.games)
    ]
    bars = sorted(bars, key=lambda bar: -loss(bar[0]))[:_MOST_BARS]
    top = bars[0][0]
    figure = new_figure(
        f"{top.description} {'cost' if top.cause in (POOR_LEAD, POOR_REPLY) else 'costs'} you most",
        f"From {counted(len(decisions), 'decision')}"
        f" {'with' if is_scored else 'without'} a score, by the kind of error",
        note=model_of(review),
        size=(_WIDTH, 1.9 + 0.36 * len(bars)),
    )
    axes = figure.subplots()
    for kind, (label, colour) in _KINDS.items():
        if mine := {at: cause for at, (cause, its) in enumerate(bars) if its == kind}:
            losses = list(map(loss, mine.values()))
            drawn = axes.barh(list(mine), losses, height=0.66, color=colour, label=label)
            texts = [
                f"{number(loss(c), 1)}{sign} ({counted(c.times, 'error')})" for c in mine.values()
            ]
            axes.bar_label(drawn, texts, padding=4)
    axes.set_yticks(range(len(bars)), [cause.description for cause, _ in bars])
    axes.set(xlabel=unit, xlim=(0, 1.7 * loss(bars[0][0])), ylim=(len(bars) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}" + sign))
    rule(axes, "x")
    if len({kind for _, kind in bars}) > 1:
        axes.legend(loc="lower right")
    return figure


@styled
def _worth(review: Review) -> Figure:
    totals = {
        role: worth
        for role in ROLE_COLOURS
        if (worth := [d.total for d in review.deals if d.role == role and d.total is not None])
    }
    means = " and ".join(f"{number(float(np.mean(t)), 1)} as {role}" for role, t in totals.items())
    figure = new_figure(
        f"These deals are worth {means}",
        "The mean points of each deal's best toss",
        note=model_of(review),
        size=(_WIDTH, 3.6),
    )
    axes = figure.subplots()
    every = np.concatenate(list(totals.values()))
    axes.hist(
        list(totals.values()),
        bins=np.arange(np.floor(every.min()) - 0.5, every.max() + 1.5).tolist(),
        color=[ROLE_COLOURS[role] for role in totals],
        label=[f"As {role}" for role in totals],
        rwidth=0.8,
    )
    axes.set(xlabel="Points", ylabel="Deals")
    axes.margins(y=0.2)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(ncols=2, loc="upper right")
    rule(axes)
    return figure
