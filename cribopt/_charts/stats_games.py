"""Charts of the topic `games`."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from cribopt._charts import style
from cribopt._report.numbers import percent
from cribopt._report.stats_words import holes, holes_advice
from cribopt._stats.findings import Statistics, records, variant_in

_ENDINGS = (("Plain loss", style.SKY), ("Skunk", style.NAVY), ("Double skunk", style.AMBER))


@style.styled
def level_chart(result: Statistics) -> Figure:
    chances = np.array([row["dealer_wins"] for row in records(result, "level_scores")])
    figure = style.new_figure(
        holes_advice(result),
        "The dealer's chance of winning when every side is on the same score",
        note="From the win table, a model of strong players. "
        "Dots mark the steepest part of each rise, short of the last few holes.",
    )
    axes = figure.subplots()
    scores, par = np.arange(len(chances)), 1 / variant_in(result).side_count
    axes.plot(chances, color=style.NAVY, linewidth=2)
    for where, colour in ((chances >= par, style.SKY), (chances <= par, style.AMBER)):
        axes.fill_between(
            scores, par, chances, where.tolist(), True, color=colour, alpha=0.35, lw=0
        )
    axes.axhline(par, color=style.MUTED, linewidth=0.8)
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
    axes.set(xlabel="Every side's score", ylabel="Dealer's chance", xlim=(0, len(chances) + 2))
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MultipleLocator(10))
    style.as_percent(axes.yaxis)
    style.rule(axes)
    return figure


@style.styled
def for_last_chart(result: Statistics) -> Figure:
    rows, usual = records(result, "for_last"), variant_in(result).for_last
    figure = style.new_figure(
        f"With three for last, the first dealer wins {result['first_dealer_wins']} of games",
        "The first dealer's chance, by the start that pone is given",
        note="From the win table, a model of strong players.",
        size=(8.0, 4.0),
    )
    axes = figure.subplots()
    starts, chances = ([row[column] for row in rows] for column in ("start", "dealer_wins"))
    colours = [style.NAVY if start == usual else style.SKY for start in starts]
    axes.bar(starts, np.subtract(chances, 0.5), 0.7, bottom=0.5, color=colours)
    for start, chance in zip(starts, chances, strict=True):
        style.label(axes, percent(chance), (start, chance), "above" if chance > 0.5 else "below")
    axes.axhline(0.5, color=style.MUTED, linewidth=0.8)
    axes.set(xticks=starts, xlabel="Pone's start, in holes", ylabel="First dealer's chance")
    axes.use_sticky_edges = False
    axes.margins(x=0.02, y=0.15)
    style.as_percent(axes.yaxis)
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
    style.as_percent(axes.yaxis)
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
        "Where the loser's peg stands when the game ends"
        + ", for the better loser" * (result.players == 3),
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
    style.as_percent(axes.yaxis)
    style.rule(axes)
    return figure


def _sampled(result: Statistics, name: str, lead_in: str) -> str:
    games = sum(row["games"] for row in records(result, "game_lengths"))
    return (
        f"Sampled from {games:,} games between players who ignore the score. "
        f"{lead_in} {result[name]} (95% interval)."
    )
