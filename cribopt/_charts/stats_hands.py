"""Charts of the topic `hands`."""

import numpy as np
from matplotlib.figure import Figure

from cribopt._charts import style
from cribopt._report.numbers import number, percent
from cribopt._report.score import in_words
from cribopt._report.stats_words import KIND_NAMES, a_rank, reach_of_hands
from cribopt._stats.findings import Statistics, records, variant_in
from cribopt._support.words import listed

_SMALLEST_LABELLED = 0.005


@style.styled
def scores_chart(result: Statistics) -> Figure:
    rows = records(result, "hand_scores")
    scores, shares = ([row[column] for row in rows] for column in ("score", "share"))
    best, impossible = reach_of_hands(result)
    second = max(score for score in range(best) if score not in impossible)
    mean = result["hand_mean"].value
    figure = style.new_figure(
        f"A random hand averages {mean:.2f}, and none scores {listed(impossible, 'or')}",
        f"{in_words(variant_in(result).kept).capitalize()} cards and a starter, by what they score",
        note=result.method,
    )
    axes = figure.subplots()
    axes.bar(scores, shares, 0.82, color=style.NAVY)
    for score, share in zip(scores, shares, strict=True):
        if share > _SMALLEST_LABELLED:
            style.label(axes, f"{100 * share:.1f}", (score, share), size=7.5)
    style.mark_mean(axes, mean, f"mean {mean:.2f}")
    axes.scatter(impossible, [0.005] * len(impossible), 26, style.RUST, marker="x", linewidths=1.3)
    for row in np.split(impossible, np.flatnonzero(np.diff(impossible) > 1) + 1):
        style.label(axes, "impossible", (row.mean(), 0.009), color=style.RUST)
    axes.annotate(
        f"{rows[best]['hands']} hands score {best}\n{rows[second]['hands']} score {second}",
        (best, 0.001),
        (best + 0.3, 0.045),
        ha="right",
        size=8.5,
        arrowprops={"arrowstyle": "-", "color": style.GREY, "relpos": (0.93, 0), "lw": 0.8},
    )
    axes.set(xticks=scores, xlim=(-0.8, best + 0.8), xlabel="Points", ylabel="Share of hands")
    axes.set_ylim(0, 1.13 * max(shares))
    style.as_percent(axes.yaxis)
    style.rule(axes)
    return figure


@style.styled
def sources_chart(result: Statistics) -> Figure:
    rows = sorted(records(result, "hand_sources"), key=lambda row: -row["hand"])
    names, mean = [KIND_NAMES[row["kind"]] for row in rows], sum(row["hand"] for row in rows)
    figure = style.new_figure(
        f"{names[0]} make {number(rows[0]['hand'])} of a hand's {mean:.2f} points",
        "Where a random hand's points come from",
        note=result.method,
        size=(8.0, 3.6),
    )
    points, often = figure.subplots(1, 2, sharey=True)
    for axes, column, colour in (
        (points, "hand", style.NAVY),
        (often, "share_of_hands", style.SKY),
    ):
        values = [row[column] for row in rows]
        axes.barh(names, values, 0.68, color=colour)
        for at, value in enumerate(values):
            style.label(axes, (number if axes is points else percent)(value), (value, at), "right")
        axes.set_xlim(0, 1.18 * max(values))
        style.rule(axes, "x")
    points.set(xlabel="Mean points a hand", ylabel="Combination")
    points.invert_yaxis()
    often.set_xlabel("Share of hands that score it")
    style.as_percent(often.xaxis)
    return figure


@style.styled
def ranks_chart(result: Statistics) -> Figure:
    rows = records(result, "hand_ranks")
    held = [row["held"] for row in rows]
    best, worst = int(np.argmax(held)), int(np.argmin(held))
    figure = style.new_figure(
        f"Hands with {a_rank(rows[best]['rank'])} average {held[best]:.1f} points; "
        f"with {a_rank(rows[worst]['rank'])}, only {held[worst]:.1f}",
        "The mean score of hands that hold at least one card of a rank",
        note=result.method,
        size=(8.0, 4.2),
    )
    axes = figure.subplots()
    colours = [style.NAVY if at == best else style.SKY for at in range(len(rows))]
    axes.bar([row["rank"].replace("T", "10") for row in rows], held, 0.72, color=colours)
    for at, value in enumerate(held):
        style.label(axes, number(value), (at, value))
    axes.set(xlabel="Rank held", ylabel="Mean points", ylim=(0, 1.1 * max(held)))
    axes.margins(x=0.02)
    style.rule(axes)
    return figure
