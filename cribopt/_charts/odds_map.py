"""The board as a map of winning chances."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import QuadContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._analysis.winning.trades import TRADE, trade_map
from cribopt._analysis.winning.win_odds import Odds, win_map
from cribopt._charts import style
from cribopt._report.numbers import chance
from cribopt._report.odds import chairs_in
from cribopt._report.stakes import sitting
from cribopt._rules.position import Position, Seats, dealer_from, skunk_lines
from cribopt._rules.variant import Variant, variant_for
from cribopt._support.words import listed
from cribopt._tables.wins import LONGEST

_BANDS = np.linspace(0, 1, 11)
# Each zone's hatching and colour.
_ZONES = {"Press": ("////", style.AMBER), "Defend": ("....", style.RUST)}
_HOLE: dict[str, Any] = {
    "color": style.INK,
    "linewidth": 1.1,
    "linestyle": (0, (1.5, 2)),
    "gapcolor": "white",
}


@style.styled
def odds_chart(odds: Odds) -> Figure:
    variant, chairs = variant_for(odds.players, odds.variant), chairs_in(odds)
    chances = [f"{chance(seat.win)} {sitting(variant, seats).lower()}" for seats, seat in chairs]
    score, third = "–".join(map(str, odds.score)), "".join(map(str, odds.score[2:]))
    figure = style.new_figure(
        f"At {score} you win {listed(chances)}",
        "Your chance of winning from each score, at the start of a deal"
        + f", with the player on your right on {third}" * bool(third),
        note=f"{variant.title.capitalize()}, modelled for strong players. "
        f"Press where a trade of {TRADE} holes each helps you, and defend where it hurts. "
        "Solid line: an even chance."
        + (" Dashes: the skunk line." if skunk_lines(odds.target) else ""),
        size=(2.0 + 4.4 * len(chairs), 6.5),
    )
    holes = holes_to_deal_from(variant, odds.target)
    panels = figure.subplots(1, len(chairs), squeeze=False)[0]
    for axes, (seats, seat) in zip(panels, chairs, strict=True):
        bands = _map(axes, odds, variant, seats)
        _zones(axes, Position(odds.score, seats, odds.target, variant))
        _holes(axes, holes, dealer_from(variant, seats[0]))
        _mark(axes, odds, f"{score}: {chance(seat.win)}")
    key: list[Patch | Line2D] = [
        Patch(facecolor="white", edgecolor=colour, hatch=hatch, label=name)
        for name, (hatch, colour) in _ZONES.items()
    ]
    if any(axes.child_axes for axes in panels):
        key.append(Line2D([], [], label="Holes to deal from", **_HOLE))
    panels[0].legend(handles=key, loc="upper left", bbox_to_anchor=(0, -0.11), ncols=len(key))
    bar = figure.colorbar(bands, ax=panels, fraction=0.04, pad=0.02, aspect=30, ticks=_BANDS)
    bar.set_label("Your chance of winning")
    style.as_percent(bar.ax.yaxis)
    bar.ax.spines[:].set_visible(False)
    bar.ax.tick_params(length=0)
    return figure


def _map(axes: Axes, odds: Odds, variant: Variant, seats: Seats) -> QuadContourSet:
    target = odds.target
    chances = win_map(variant, seats[0], target).T[odds.score[2:]].clip(1e-9, 1 - 1e-9)
    bands = axes.contourf(chances, _BANDS, cmap=style.SHADES)
    axes.contour(chances, [0.5], colors=style.INK, linewidths=1.3)
    for line, draw in product(skunk_lines(target)[:1], (axes.axhline, axes.axvline)):
        draw(line + 0.5, color=style.GREY, linewidth=0.8, linestyle=(0, (4, 3)))
    ticks = range(0, target, 15 if target == LONGEST else 10)
    theirs = ("Your opponent's score", "The score on your left", "Their score")[odds.players - 2]
    axes.set(xticks=ticks, yticks=ticks, xlabel="Your score", ylabel=theirs)
    axes.set_title(sitting(variant, seats), y=1.05)  # Clear of the holes to deal from.
    axes.spines[:].set_visible(False)
    return bands


def _zones(axes: Axes, position: Position) -> None:
    trades = trade_map(position)
    for zone, (hatch, colour) in zip(
        (trades.presses, trades.defends), _ZONES.values(), strict=True
    ):
        drawn = axes.contourf(zone.T, [0.5, 1.5], colors="none", hatches=[hatch])
        drawn.set(edgecolor=colour, linewidth=0.9)


def _holes(axes: Axes, holes: list[int], dealer: int) -> None:
    """They are on the axis of the side that deals. Of three, that side may have none."""
    if dealer > 1 or not holes:
        return
    for hole in holes:
        (axes.axhline if dealer else axes.axvline)(hole, **_HOLE)
    edge = axes.secondary_yaxis("right") if dealer else axes.secondary_xaxis("top")
    edge.set_ticks(holes, labels=list(map(str, holes)), weight="bold")
    edge.spines[:].set_visible(False)


def _mark(axes: Axes, odds: Odds, text: str) -> None:
    mine, theirs = odds.score[:2]
    axes.plot(
        mine,
        theirs,
        "o",
        markersize=9,
        color=style.AMBER,
        markeredgecolor=style.INK,
        clip_on=False,
        zorder=5,
        path_effects=[withStroke(linewidth=3.5, foreground="white")],
    )
    # The label leans towards the middle of the board, where there is always room.
    right, up = mine < odds.target * 0.4, theirs < odds.target * 0.9
    axes.annotate(
        text,
        (mine, theirs),
        (11 if right else -11, 9 if up else -9),
        textcoords="offset points",
        ha="left" if right else "right",
        va="bottom" if up else "top",
        weight="bold",
        bbox={"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": style.GREY},
    )
