"""The crib that each toss makes, or how often it is made: as a grid, or as bars for one card."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from cribopt._analysis.discard.seat_values import facing_with, is_exact
from cribopt._charts import style
from cribopt._report.crib_table import NEVER_BEST
from cribopt._report.numbers import number
from cribopt._report.stats_words import ranks
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER
from cribopt._rules.variant import variant_for
from cribopt._sweep.crib_table import CribTable, grid_of
from cribopt._tables.ranks import RANKS, Floats

_CRIBS = {True: "Dealer: your own crib", False: "Pone: your opponent's crib"}
_SIDES = {True: "To your own side's crib", False: "To another's crib"}


def _is_one_card(grid: Floats) -> bool:
    """Single cards are on the diagonal, with nothing off it."""
    return bool(np.isnan(grid[~np.eye(RANKS, dtype=bool)]).all())


def figure_size(grids: Mapping[str, Floats]) -> tuple[float, float]:
    return 1.2 + 5.1 * len(grids), 4.2 if all(map(_is_one_card, grids.values())) else 6.2


def _toss_bars(
    figure: Figure, grids: Mapping[str, Floats], shown: Callable[[float], str], scale: str
) -> None:
    panels = figure.subplots(1, len(grids), squeeze=False, sharey=True)[0]
    for axes, (role, grid) in zip(panels, grids.items(), strict=True):
        values = np.nan_to_num(grid.diagonal())
        axes.bar(list(map(ranks, RANK_LETTERS)), values, 0.72, color=style.ROLE_COLOURS[role])
        for at, value in enumerate(values):
            style.label(axes, shown(value), (at, value))
        axes.set(title=_SIDES[role == DEALER], xlabel="The card tossed")
        axes.margins(x=0.02, y=0.1)
        style.rule(axes)
    panels[0].set_ylabel(scale)


def toss_grids(
    figure: Figure, grids: Mapping[str, Floats], shown: Callable[[float], str], scale: str
) -> None:
    """One [rank, rank] grid for each role, side by side, shaded on one scale."""
    if all(map(_is_one_card, grids.values())):
        _toss_bars(figure, grids, shown, scale)
        return
    shade = Normalize(np.nanmin(list(grids.values())), np.nanmax(list(grids.values())))
    panels = figure.subplots(1, len(grids), squeeze=False)[0]
    for axes, (role, grid) in zip(panels, grids.items(), strict=True):
        mesh = axes.pcolormesh(grid, cmap=style.SHADES, norm=shade, edgecolors="white", lw=0.6)
        for (row, column), value in np.ndenumerate(grid):
            known = not np.isnan(value)
            colour = style.ink_on(style.SHADES(shade(value))) if known else style.MUTED
            text = shown(value) if known else "–"
            axes.text(
                column + 0.5, row + 0.5, text, ha="center", va="center_baseline", size=7.5, c=colour
            )
        _name_ranks(axes)
        axes.set_title(_CRIBS[role == DEALER])
    bar = figure.colorbar(mesh, ax=panels, label=scale, fraction=0.03, pad=0.015, aspect=35)
    bar.ax.spines[:].set_visible(False)
    bar.ax.tick_params(length=0)


def _name_ranks(axes: Axes) -> None:
    middles, names = np.arange(RANKS) + 0.5, [ranks(letter) for letter in RANK_LETTERS]
    axes.set_xticks(middles, names)
    axes.set_yticks(middles, names)
    axes.set(xlabel="One card tossed", ylabel="The other card", ylim=(RANKS, 0))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def toss_at(grid: Floats, pick: Callable[[Floats], np.intp]) -> tuple[str, float]:
    """The toss at the cell that `np.nanargmax`, say, picks, and its value."""
    low, high = sorted(divmod(int(pick(grid)), RANKS))
    letters = [RANK_LETTERS[low]] + [RANK_LETTERS[high]] * (not _is_one_card(grid))
    return ranks(*letters), float(grid[low, high])


@style.styled
def crib_table_chart(table: CribTable) -> Figure:
    grids = {role: grid_of(table, role) for role in table.roles}
    claims = [
        "{} gives your own crib most, {:.1f}".format(*toss_at(grid, np.nanargmax))
        if role == DEALER
        else "{} gives your opponent least, {:.1f}".format(*toss_at(grid, np.nanargmin))
        for role, grid in grids.items()
    ]
    variant = variant_for(table.players, table.variant)
    never = any(row.value is None for row in table.rows)
    figure = style.new_figure(
        "Tossing " + "; ".join(claims),
        f"{variant.title.capitalize()}: the mean crib where each toss is the best one",
        note=f"{'Exact' if is_exact(table.players, table.opponent) else 'Summed'} over every deal, "
        f"against {facing_with(table.players, table.opponent, table.pegging)}."
        + NEVER_BEST
        * never,
        size=figure_size(grids),
    )
    toss_grids(figure, grids, lambda value: number(value, 1), "Mean points in the crib")
    return figure
