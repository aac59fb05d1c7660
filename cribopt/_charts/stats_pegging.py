"""Charts of the topics `pegging` and `tips`."""

import numpy as np
from matplotlib.figure import Figure

from cribopt._charts import style
from cribopt._report.numbers import number, percent, signed
from cribopt._report.stats_words import USUAL, a_rank, ranks, signed_with_interval, usual_keeps
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE
from cribopt._stats.findings import Statistics, records, variant_in
from cribopt._support.words import counted

_MOST_POINTS_DRAWN = 14
_KEEPS_AT_EACH_END = 6
_LINES = ((style.NAVY, "o", "-"), (style.SKY, "s", "--"), (style.AMBER, "D", "-"))


def _how_known(result: Statistics) -> str:
    if result.players > 2:
        return "Learnt by self-play for points. Pone is the seat that leads."
    return "Every keep against a skilled opponent who plays the solution, without sampling."


@style.styled
def leads_chart(result: Statistics) -> Figure:
    rows = records(result, "leads")
    behind = [row["behind"] for row in rows]
    best, worst = int(np.argmin(behind)), int(np.argmax(behind))
    figure = style.new_figure(
        f"The safest lead is {a_rank(rows[best]['lead'])}; leading "
        f"{a_rank(rows[worst]['lead'])} costs {behind[worst]:.2f} points",
        "Each lead, over the hands that pone keeps with that rank in them",
        note=_how_known(result),
        size=(8.0, 5.4),
    )
    cost, often = figure.subplots(2, 1, sharex=True, height_ratios=(3, 2))
    colours = [style.SKY] * len(rows)
    colours[best], colours[worst] = style.NAVY, style.AMBER
    for axes, column in ((cost, "behind"), (often, "best")):
        values = [row[column] for row in rows]
        axes.bar([ranks(row["lead"]) for row in rows], values, 0.72, color=colours)
        for at, value in enumerate(values):
            style.label(axes, number(value) if axes is cost else percent(value, 0), (at, value))
        axes.margins(x=0.02, y=0.22)
        style.rule(axes)
    cost.set(title="What it gives up, against the best lead", ylabel="Mean points")
    often.set(title="How often it is the best lead", xlabel="Card led", ylabel="Share of hands")
    style.as_percent(often.yaxis)
    figure.align_ylabels()
    return figure


@style.styled
def pegged_chart(result: Statistics) -> Figure:
    rows = records(result, "pegging_scores")[: _MOST_POINTS_DRAWN + 1]
    side = "'s side" * variant_in(result).has_partners
    means = {role: result[f"{role}_pegging"].value for role in LISTED_ROLES}
    figure = style.new_figure(
        f"The dealer{side} pegs {means[DEALER]:.1f} points a deal, "
        f"and pone{side} {means[PONE]:.1f}",
        "Points pegged in one deal, without his heels",
        note=f"{_how_known(result)} Totals above {_MOST_POINTS_DRAWN} are left out.",
    )
    axes = figure.subplots()
    points = np.arange(len(rows))
    for shift, role in zip((-0.2, 0.2), LISTED_ROLES, strict=True):
        name = f"{role.capitalize()}: mean {means[role]:.2f}"
        shares = [row[role] for row in rows]
        axes.bar(points + shift, shares, 0.4, color=style.ROLE_COLOURS[role], label=name)
    style.legend(axes)
    axes.set(xticks=points, xlabel="Points pegged", ylabel="Share of deals")
    axes.margins(x=0.02)
    style.as_percent(axes.yaxis)
    style.rule(axes)
    return figure


@style.styled
def keeps_chart(result: Statistics) -> Figure:
    keeps = {role: usual_keeps(result, role) for role in LISTED_ROLES}
    figure = style.new_figure(
        f"{ranks(keeps[DEALER][0]['keep'])} pegs best for the dealer, "
        f"and {ranks(keeps[PONE][0]['keep'])} for pone",
        f"The best and the worst pegging hands, among those kept at least once in {USUAL:,} deals",
        note=_how_known(result),
        size=(8.0, 5.0),
    )
    for axes, role in zip(figure.subplots(1, 2), LISTED_ROLES, strict=True):
        rows = keeps[role][:_KEEPS_AT_EACH_END] + keeps[role][-_KEEPS_AT_EACH_END:]
        places = np.arange(len(rows)) + 0.6 * (np.arange(len(rows)) >= _KEEPS_AT_EACH_END)
        colours = [style.NAVY] * _KEEPS_AT_EACH_END + [style.AMBER] * _KEEPS_AT_EACH_END
        axes.barh(places, [row["net"] for row in rows], 0.72, color=colours)
        for place, row in zip(places, rows, strict=True):
            side = "right" if row["net"] >= 0 else "left"
            style.label(axes, signed(row["net"]), (row["net"], place), side)
        axes.set_yticks(places, [ranks(row["keep"]) for row in rows])
        axes.set(title=f"As {role}", xlabel="Your pegging less theirs, in points")
        axes.use_sticky_edges = False
        axes.margins(x=0.3, y=0.02)
        axes.invert_yaxis()
        style.rule(axes, "x")
        axes.spines["left"].set_visible(False)
        axes.axvline(0, color=style.GREY, linewidth=0.8)
    return figure


@style.styled
def tips_chart(result: Statistics) -> Figure:
    rows = sorted(records(result, "tips"), key=lambda row: -row["right"])
    holds = [row["survives"] == "yes" for row in rows]
    figure = style.new_figure(
        f"Of {len(rows)} folk tips, {sum(holds)} hold and {holds.count(False)} fail as rules",
        "Where you can follow a tip or break it, against the best play",
        note="The count of 21 is sampled, and has a 95% interval.",
        size=(9.0, 4.2),
    )
    right, worth = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    colours = [style.NAVY if held else style.AMBER for held in holds]
    for axes, column in ((right, "right"), (worth, "worth")):
        axes.barh(
            [row["advice"] for row in rows], [row[column] for row in rows], 0.62, color=colours
        )
        style.rule(axes, "x")
    for at, row in enumerate(rows):
        verdict = f"{percent(row['right'], 0)}: {'holds' if holds[at] else 'fails as a rule'}"
        style.label(right, verdict, (row["right"], at), "right")
        style.label(worth, signed_with_interval(row), (max(row["worth"], 0), at), "right")
    right.set(xlabel="How often following it is right", xlim=(0, 1.3), xticks=np.linspace(0, 1, 5))
    style.as_percent(right.xaxis)
    right.invert_yaxis()
    worth.set_xlabel("Mean points gained by following it")
    worth.margins(x=0.25)
    worth.spines["left"].set_visible(False)
    worth.axvline(0, color=style.GREY, linewidth=0.8)
    return figure


@style.styled
def tip_cases_chart(result: Statistics) -> Figure:
    """The three tips about tossing, whose cases are the points that they take from the hand."""
    tips = records(result, "tips")[: len(_LINES)]
    rights = np.array(
        [[case["right"] for case in records(result, "tip_cases", tip=tip["tip"])] for tip in tips]
    )
    limit = int(np.argmax((rights < 0.5).all(axis=0)))
    figure = style.new_figure(
        f"Every tip about tossing fails at {counted(limit, 'point')} or more from the hand",
        "How often each tip is right, by what following it takes from the hand",
        note="Summed over every deal, against skilled play, with pegging.",
    )
    axes = figure.subplots()
    for tip, right, (colour, marker, dashes) in zip(tips, rights, _LINES, strict=True):
        axes.plot(
            right, color=colour, marker=marker, ls=dashes, lw=2, label=tip["advice"], clip_on=False
        )
    axes.set_xticks(
        range(len(right)), [*map(str, range(len(right) - 1)), f"{len(right) - 1} or more"]
    )
    axes.set(
        xlabel="Points taken from the hand, to the nearest one", ylabel="How often it is right"
    )
    axes.set_ylim(0, 1)
    axes.tick_params(axis="x", pad=8)
    style.as_percent(axes.yaxis)
    style.legend(axes)
    style.rule(axes)
    return figure
