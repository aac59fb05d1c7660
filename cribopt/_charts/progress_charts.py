"""Charts of a review's games, and of its rating from group to group."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cribopt._charts.style import (
    AMBER,
    GREY,
    INK,
    MUTED,
    NAVY,
    RUST,
    SKY,
    as_percent,
    label,
    new_figure,
    rule,
    styled,
)
from cribopt._coach.decisions import SEVERITIES, TOSS
from cribopt._coach.games import ReviewedGame
from cribopt._coach.record import record_of
from cribopt._coach.review import Review
from cribopt._report.numbers import chance, percent, signed
from cribopt._report.progress import group_name, in_the_trend, result_of, split_of
from cribopt._support.errors import printable
from cribopt._support.words import counted

GAMES_A_CHART = 12
_WIDTH = 7.6  # inches
_MARKS = dict(zip(SEVERITIES, (("o", 4.0, SKY), ("s", 5.5, AMBER), ("X", 8.0, RUST)), strict=True))
_MOST_TICKS, _LONGEST_TICK = 12, 14


@styled
def games_chart(games: Sequence[ReviewedGame]) -> Figure:
    """For at most `GAMES_A_CHART`, each with a score before some deal."""
    columns = min(len(games), 2 if len(games) < 5 else 3)
    rows = ceil(len(games) / columns)
    figure = new_figure(
        _finding(games),
        "Your chance of winning before each deal. Over each game, how its result splits",
        note="Deal, cut and rest are luck; you and them are errors. Chances are modelled"
        + (", and dashed where scores are not known." if any(g.estimated for g in games) else "."),
        size=(_WIDTH, 2.0 + rows * (1.75 if columns > 2 else 2.4)),
    )
    grid = figure.add_gridspec(rows + 1, columns, height_ratios=[*[1] * rows, 0.03 * rows])
    for at, game in enumerate(games):
        axes = figure.add_subplot(grid[divmod(at, columns)])
        _draw_game(axes, game, is_small=columns > 2)
        axes.tick_params(labelleft=at % columns == 0)
        axes.set_xlabel("Deal" if at >= columns * (rows - 1) else "", labelpad=2)
    key = figure.add_subplot(grid[-1, :])
    for name, (shape, size, colour) in _MARKS.items():
        key.plot([], [], shape, markersize=size, color=colour, label=name)
    key.legend(loc="center", ncols=len(_MARKS), handletextpad=0)
    key.set_axis_off()
    return figure


def _finding(games: Sequence[ReviewedGame]) -> str:
    if not (record := record_of(games)):
        return f"{counted(len(games), 'unfinished game')}"
    cost = "" if record.loss is None else f", and your errors cost {percent(record.loss, 0)}"
    if len(games) == 1:
        return f"You {result_of(games[0])}{cost}"
    return f"You won {record.won} of {record.finished}{cost and cost + ' a game'}"


def _draw_game(axes: Axes, game: ReviewedGame, *, is_small: bool) -> None:
    deals = np.arange(len(game.chances)) + 1
    axes.axhline(0.5, color=GREY, linewidth=0.7)
    axes.fill_between(deals, game.chances, 0.5, color=SKY, alpha=0.25, linewidth=0)
    style = ".--" if game.estimated else ".-"
    axes.plot(deals, game.chances, style, color=NAVY, linewidth=1.5, markersize=3, clip_on=False)
    for error in (each for each in game.mistakes if each.line in game.lines):
        # A deal's toss comes early in its stretch of the line, and its cards after that.
        along = 0.15 if error.kind == TOSS else 1.2 - 0.2 * len(error.held)
        at = game.lines.index(error.line or 0) + 1 + along
        shape, size, colour = _MARKS[error.severity or ""]
        height = np.interp(at, deals, game.chances)
        (mark,) = axes.plot(at, height, shape, markersize=size, color=colour, clip_on=False)
        mark.set(zorder=size, markeredgecolor="white", markeredgewidth=0.4)
    parts = [share and f"{name.lower()} {share}" for name, share in split_of(game).items()]
    split = "\n".join("  ".join(filter(None, some)) for some in (parts[:3], parts[3:]))
    source = game.sheet or game.file
    where = (
        f"{_short(printable(source))}:{game.first_line}" if source else f"Line {game.first_line}"
    )
    axes.set_title(
        f"{where}: {result_of(game)}", size=8.5 if is_small else 10, pad=24 if is_small else 29
    )
    axes.annotate(
        split,
        (0, 1),
        (0, 6),
        "axes fraction",
        "offset points",
        size=6.5 if is_small else 8.5,
        color=MUTED,
    )
    axes.set(ylim=(0, 1), xlim=(1, max(len(deals), len(game.lines) + 1)), yticks=(0, 0.5, 1))
    axes.xaxis.set_major_locator(MaxNLocator(nbins=6, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    rule(axes)


@styled
def spread_chart(games: Sequence[ReviewedGame]) -> Figure:
    """For games of which some have a final score."""
    spreads = [game.spread for game in games if game.spread is not None]
    won = sum(spread > 0 for spread in spreads)
    figure = new_figure(
        f"You won {won:,} of {len(spreads):,}, with a spread of {signed(sum(spreads), 0)}",
        "The holes by which you won or lost each game whose final score is known",
        size=(_WIDTH, 3.6),
    )
    axes, places = figure.subplots(), np.arange(len(spreads)) + 1
    axes.bar(places, spreads, color=[NAVY if spread > 0 else RUST for spread in spreads])
    axes.axhline(0, color=GREY, linewidth=0.7)
    axes.set(xlabel="Game", ylabel="Holes", xlim=(0.4, len(spreads) + 0.6))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    rule(axes)
    return figure


@styled
def trend_chart(review: Review) -> Figure:
    """For a review with groups that can be rated."""
    rated = in_the_trend(review.groups)
    assert review.summary.rating
    rates = [rating.win_rate for _, rating in rated]
    lows, highs = np.transpose([rating.interval for _, rating in rated])
    (first, earliest), (last, latest) = rated[0], rated[-1]
    title = f"You rate {chance(latest.win_rate)} for {_short(group_name(last))}"
    if len(rated) > 1:
        title += f", against {chance(earliest.win_rate)} for {_short(group_name(first))}"
    by = _short(printable(review.by or ""))
    figure = new_figure(
        title,
        f"The share of games that you would win against expert, by {by}",
        note="Bars are 95% intervals. Dashed lines are the built-in players, rated alike.",
        size=(_WIDTH, 4.0),
    )
    axes, places = figure.subplots(), np.arange(len(rated))
    axes.vlines(places, lows, highs, color=SKY, linewidth=4 if len(rated) < 40 else 1)
    axes.plot(places, rates, "o-" if review.by in ("week", "month") else "o", color=NAVY)
    marks = {"expert": review.summary.rating.par} | {
        m.player: m.win_rate for m in review.summary.rating.landmarks
    }
    low = max(min(*lows, sorted(marks.values())[1]) - 0.02, 0)
    for player, rate in marks.items():
        if rate >= low:
            axes.axhline(rate, color=GREY, linewidth=0.8, linestyle=(0, (3, 2)), zorder=0.8)
            label(axes, player, (1, rate), "right", xycoords=("axes fraction", "data"), color=INK)
    ticks = places[:: ceil(len(places) / _MOST_TICKS)]
    names = [_short(group_name(rated[at][0])) for at in ticks]
    is_crowded = sum(map(len, names)) > 60
    axes.set_xticks(ticks, names, rotation=30 * is_crowded, ha="right" if is_crowded else "center")
    axes.set(xlim=(-0.5, len(places) - 0.5), ylim=(low, max(*highs, marks["expert"]) + 0.015))
    axes.yaxis.set_major_locator(MaxNLocator(nbins=6, steps=[1, 2, 5, 10]))
    as_percent(axes.yaxis)
    axes.tick_params(length=0)
    return figure


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_TICK else name[: _LONGEST_TICK - 1] + "…"
