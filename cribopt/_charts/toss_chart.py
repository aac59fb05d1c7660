"""A deal's tosses: what each is worth, and how its hand and crib may turn out."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cribopt._analysis.discard.evidence import crib_share
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue, chair_of
from cribopt._analysis.discard.seat_values import facing, is_exact
from cribopt._charts import style
from cribopt._report.discard import distinct_tosses
from cribopt._report.numbers import chance, number, signed
from cribopt._report.stakes import sitting
from cribopt._rules.cards import in_order, named, pretty
from cribopt._rules.position import DEALER

_ROW_INCHES = 0.235
# Rarer scores would be too thin to see, and would only stretch the axis.
_VISIBLE = 0.002
_KEY = "Bars show each score's chance, and ▲ the mean."


@style.styled
def ranking_chart(ranking: DiscardRanking) -> Figure:
    roles = ranking.roles
    shown = {role: distinct_tosses(ranking.seat(role)) for role in roles}
    height = 1.35 + len(roles) * (1.0 + _ROW_INCHES * max(len(shown[roles[0]]), 7))
    subtitle = f"Every toss from {pretty(ranking.cards)}, best first"
    if ranking.score:
        mine, *others = map(str, ranking.score)
        whose = f"your opponent{'s' * (ranking.players > 2)}"
        subtitle += f", with you on {mine} and {whose} on {' and '.join(others)}"
    figure = style.new_figure(_advice(ranking), subtitle, note=_method(ranking), size=(9.0, height))
    panels = figure.subplots(len(roles), 3, squeeze=False, sharey="row", width_ratios=(4, 5, 4))
    for role, (worth, hand, crib) in zip(roles, panels, strict=True):
        rows = shown[role]
        tosses = [in_order(row.toss) for row in rows]
        yours = tosses.index(in_order(ranking.toss)) if ranking.toss else None
        colours = [style.NAVY] + [style.SKY] * (len(rows) - 1)
        if yours:
            colours[yours] = style.AMBER
        _name_rows(worth, rows, yours)
        worth.set_title(sitting(*chair_of(ranking, role)))
        if ranking.score:
            _chances(worth, rows, colours)
        else:
            _totals(worth, rows, colours)
            worth.set_xlabel(_total_label(ranking, role))
        _spreads(hand, [row.hand_distribution for row in rows], colours, "Your hand")
        whose = "Your crib" if role == DEALER else "Their crib"
        _spreads(crib, [row.crib_distribution for row in rows], colours, whose)
    return figure


def _advice(ranking: DiscardRanking) -> str:
    best = {role: ranking.seat(role)[0] for role in ranking.roles}
    if len({in_order(row.toss) for row in best.values()}) > 1:
        return "Toss " + ", and ".join(f"{named(r.toss)} as {role}" for role, r in best.items())
    first = best[ranking.roles[0]]
    seats = "As dealer or pone" if len(best) > 1 else sitting(*chair_of(ranking, *best))
    return f"{seats}, toss {named(first.toss)} and keep {named(first.keep)}"


def _method(ranking: DiscardRanking) -> str:
    against = f"against {facing(ranking.players, ranking.opponent)}"
    odds = f" The odds are {ranking.chances}." if ranking.chances else ""
    how = "Exact" if is_exact(ranking.players, ranking.opponent) else "Summed"
    return f"{_KEY} {how} over {ranking.cribs:,} cribs, {against}.{odds}"


def _total_label(ranking: DiscardRanking, role: str) -> str:
    crib = {1: "+ crib", -0.5: "− half the crib", -1: "− crib"}[crib_share(ranking.seat(role)[0])]
    return f"Points: hand {crib}" + " + net pegging" * ranking.pegging


def _name_rows(axes: Axes, rows: Sequence[TossValue], yours: int | None) -> None:
    names = ["yours: " * (at == yours) + named(row.toss) for at, row in enumerate(rows)]
    axes.set_yticks(range(len(rows)), names)
    axes.get_yticklabels()[0].set_fontweight("bold")
    axes.set(ylim=(len(rows) - 0.3, -0.6), ylabel="Toss")
    style.rule(axes, "x")


def _totals(axes: Axes, rows: Sequence[TossValue], colours: list[str]) -> None:
    totals = [row.total for row in rows]
    axes.barh(range(len(rows)), totals, height=0.72, color=colours)
    for at, total in enumerate(totals):
        style.label(axes, number(total), (max(total, 0), at), "right")
    least, most = min(0, *totals), max(0, *totals)
    axes.set_xlim(least * 1.05, most + 0.24 * (most - least))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def _chances(axes: Axes, rows: Sequence[TossValue], colours: list[str]) -> None:
    """Dots, since the differences are too small to show on bars that start from nothing."""
    winning = rows[0].plays_for == "win"
    values = [(row.win if winning else row.match_points) or 0.0 for row in rows]
    axes.scatter(values, range(len(rows)), s=36, color=colours, zorder=3)
    for at, (value, row) in enumerate(zip(values, rows, strict=True)):
        shown = chance(value) if winning else signed(value)
        style.label(axes, f" {shown} ({number(row.total, 1)})", (value, at), "right")
    span = max(np.ptp(values), 0.02)
    axes.set_xlim(min(values) - 0.1 * span, max(values) + 0.95 * span)
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(*axes.get_xlim())
    low, high = axes.get_xlim()
    if winning:
        low, high = max(low, 0), min(high, 1)
        style.as_percent(axes.xaxis)
    axes.set_xticks([tick for tick in ticks if low - 1e-9 <= tick <= high + 1e-9])
    axes.set_xlabel(f"{'Chance to win' if winning else 'Net match points'} (and mean points)")


def _spreads(
    axes: Axes, spreads: Sequence[Sequence[float]], colours: list[str], title: str
) -> None:
    chances = np.array(spreads)
    scores = np.arange(chances.shape[1])
    heights = 0.8 * chances / chances.max()
    for at, (height, colour) in enumerate(zip(heights, colours, strict=True)):
        axes.axhline(at + 0.3, color=style.RULE, linewidth=0.6, zorder=0)
        axes.bar(scores[height > 0], -height[height > 0], 0.85, at + 0.3, color=colour, snap=False)
    means = chances @ scores
    axes.scatter(means, np.arange(len(means)) + 0.36, 13, style.INK, marker="^", lw=0, zorder=3)
    axes.set(xlim=(-0.8, scores[chances.max(axis=0) > _VISIBLE].max() + 0.8), xlabel="Points")
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 4, 10], integer=True))
    axes.set_title(title, fontweight="normal")
    axes.spines["left"].set_visible(False)
    style.rule(axes, "x")
