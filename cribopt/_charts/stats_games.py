"""Charts of the topic `games`."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter

from cribopt._charts import style
from cribopt._report.numbers import percent
from cribopt._report.stats_words import holes, listed
from cribopt._stats.findings import Statistics, records

_ENDINGS = (("Plain loss", style.SKY), ("Skunk", style.NAVY), ("Double skunk", style.AMBER))


@style.styled
def level_chart(result: Statistics) -> Figure:
    chances = np.array([row["dealer_wins"] for row in records(result, "level_scores")])
    figure = style.new_figure(
        f"Aim to deal from holes {listed(holes(result))}",
        "The dealer's chance of winning when both players are on the same score",
        note="From the win table, a model of two strong players. "
        "Dots mark the steepest part of each rise, short of the last few holes.",
    )
    axes = figure.subplots()
    scores = np.arange(len(chances))
    axes.plot(chances, color=style.NAVY, linewidth=2)
    for where, colour in ((chances >= 0.5, style.SKY), (chances <= 0.5, style.AMBER)):
        axes.fill_between(
            scores, 0.5, chances, where.tolist(), True, color=colour, alpha=0.35, lw=0
        )
    axes.axhline(0.5, color=style.MUTED, linewidth=0.8)
    for hole in holes(result):
        axes.plot(hole, chances[hole], "o", color=style.AMBER, markeredgecolor=style.INK)
        axes.annotate(
            str(hole),
            (hole, chances[hole]),
            (-4, 5),
            textcoords="offset points",
            ha="right",
            weight="bold",
        )
    for score, side in ((int(chances.argmax()), "above"), (int(chances.argmin()), "below")):
        style.label(
            axes, f"{percent(chances[score], 0)} at {score} all", (score, chances[score]), side
        )
    axes.set(xlabel="Both players' score", ylabel="Dealer's chance", xlim=(0, len(chances) + 2))
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MultipleLocator(10))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    style.rule(axes)
    return figure


@style.styled
def lengths_chart(result: Statistics) -> Figure:
    rows = [row for row in records(result, "game_lengths") if row["share"]]
    deals, shares = ([row[column] for row in rows] for column in ("deals", "share"))
    figure = style.new_figure(
        f"A game lasts {result['game_deals'].value:.1f} deals",
        "Games by their number of deals, the last included",
        note=_sampled(result, "game_deals", "The mean is"),
        size=(8.0, 4.0),
    )
    axes = figure.subplots()
    axes.bar(deals, shares, 0.75, color=style.NAVY)
    for length, share in zip(deals, shares, strict=True):
        style.label(axes, percent(share), (length, share))
    axes.set(xticks=deals, xlabel="Deals", ylabel="Share of games")
    axes.margins(x=0.02, y=0.1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    style.rule(axes)
    return figure


@style.styled
def losers_chart(result: Statistics) -> Figure:
    endings = [records(result, "losing_scores", skunk=skunk) for skunk in range(len(_ENDINGS))]
    # The title quotes the legend: the win table's rate of skunks is not that of this sample.
    rates = [percent(sum(row["share"] for row in rows)) for rows in endings]
    doubles = f", and {rates[2]} in a double skunk" * any(row["share"] for row in endings[2])
    figure = style.new_figure(
        f"{rates[1]} of games end in a skunk{doubles}",
        "Where the loser's peg stands when the game ends",
        note=_sampled(result, "skunks_played", "Skunks of any kind are"),
        size=(8.0, 4.0),
    )
    axes = figure.subplots()
    for (name, colour), ending, rate in zip(_ENDINGS, endings, rates, strict=True):
        if rows := [row for row in ending if row["share"]]:
            scores, shares = ([row[column] for row in rows] for column in ("score", "share"))
            axes.bar(scores, shares, 0.85, color=colour, label=f"{name}: {rate}", snap=False)
    style.legend(axes, left=True)
    axes.set(xlabel="Loser's score", ylabel="Share of games")
    axes.margins(x=0.02)
    axes.yaxis.set_major_locator(MultipleLocator(0.01))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    style.rule(axes)
    return figure


def _sampled(result: Statistics, name: str, lead_in: str) -> str:
    games = sum(row["games"] for row in records(result, "game_lengths"))
    return (
        f"Sampled from {games:,} games between players who ignore the score. "
        f"{lead_in} {result[name]} (95% interval)."
    )
