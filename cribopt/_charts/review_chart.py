"""The chart of a review: where the points went, or else what the deals were worth."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cribopt._charts.style import AMBER, NAVY, ROLE_COLOURS, new_figure, rule, styled
from cribopt._coach.decisions import PEG, TOSS
from cribopt._coach.review_log import Review, own_decisions
from cribopt._coach.summary import causes
from cribopt._report.numbers import counted, number
from cribopt._report.review import model_of

_WIDTH = 7.0  # inches
_KINDS = {TOSS: ("Discards", NAVY), PEG: ("Pegging", AMBER)}


def review_chart(review: Review) -> Figure | None:
    """`None` where there is nothing to draw."""
    if any(mistake.loss for mistake in review.summary.mistakes):
        return _losses(review)
    return _worth(review) if any(deal.best for deal in review.deals) else None


@styled
def _losses(review: Review) -> Figure:
    decisions = own_decisions(review.deals)
    bars = [
        (cause, kind)
        for kind in _KINDS
        for cause in causes(each for each in decisions if each.kind == kind)
        if cause.loss
    ]
    bars.sort(key=lambda bar: -bar[0].loss)
    figure = new_figure(
        f"{bars[0][0].description} costs you most",
        f"Points lost over {counted(len(decisions), 'decision')}, by the kind of mistake",
        note=model_of(review),
        size=(_WIDTH, 1.9 + 0.36 * len(bars)),
    )
    axes = figure.subplots()
    for kind, (label, colour) in _KINDS.items():
        if mine := {at: cause for at, (cause, its) in enumerate(bars) if its == kind}:
            losses = [cause.loss for cause in mine.values()]
            drawn = axes.barh(list(mine), losses, height=0.66, color=colour, label=label)
            texts = [f"{number(c.loss, 1)} in {counted(c.times, 'mistake')}" for c in mine.values()]
            axes.bar_label(drawn, texts, padding=4)
    axes.set_yticks(range(len(bars)), [cause.description for cause, _ in bars])
    axes.set(xlabel="Points lost", xlim=(0, 1.7 * bars[0][0].loss), ylim=(len(bars) - 0.5, -0.5))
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
