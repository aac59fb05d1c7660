"""Charts of the topic `discards`."""

import numpy as np
from matplotlib.figure import Figure

from cribopt._charts import style
from cribopt._charts.toss_grids import figure_size, toss_at, toss_grids
from cribopt._report.numbers import number, percent
from cribopt._report.score import in_words
from cribopt._report.stats_words import bonus
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE
from cribopt._stats.findings import Statistics, records, variant_in
from cribopt._tables.ranks import RANKS

# Higher scores are too rare to see.
_HIGHEST_DRAWN = 24
_SHORTCUTS = {
    "hand": "Keep the best hand,\nignoring the crib",
    "hand and crib": "Count hand and crib,\nignoring the pegging",
}


@style.styled
def scores_chart(result: Statistics) -> Figure:
    rows = records(result, "played_scores")
    scores = np.arange(len(rows))
    random = np.array([row["random"] for row in rows])
    played = np.array([(row[DEALER] + row[PONE]) / 2 for row in rows])
    figure = style.new_figure(
        f"A good toss lifts a hand from {scores @ random:.1f} points to {scores @ played:.1f}",
        f"How often a hand makes each score up to {_HIGHEST_DRAWN}, over both roles",
        note=result.method,
    )
    axes, variant = figure.subplots(), variant_in(result)
    kept, dealt = in_words(variant.kept), in_words(variant.dealt)
    for shares, shift, colour, name in (
        (random, -0.2, style.SKY, f"{kept.capitalize()} random cards"),
        (played, 0.2, style.NAVY, f"The best {kept} of {dealt}"),
    ):
        axes.bar(
            scores + shift, shares, 0.4, color=colour, label=f"{name}: mean {scores @ shares:.2f}"
        )
    style.legend(axes)
    axes.set(xticks=scores, xlabel="Points in the hand", ylabel="Share of hands")
    axes.set_xlim(-0.8, _HIGHEST_DRAWN + 0.8)
    style.as_percent(axes.yaxis)
    style.rule(axes)
    return figure


@style.styled
def tosses_chart(result: Statistics) -> Figure:
    grids = {role: np.full((RANKS, RANKS), np.nan) for role in LISTED_ROLES}
    for row in records(result, "toss_rates"):
        low, high = map(RANK_LETTERS.index, (row["low_rank"], row["high_rank"] or row["low_rank"]))
        grids[row["role"]][[low, high], [high, low]] = 100 * row["share"]
    dealer, pone = (toss_at(grids[role], np.nanargmax)[0] for role in (DEALER, PONE))
    figure = style.new_figure(
        f"The dealer tosses {dealer} most often, and pone {pone}",
        "The percentage of deals on which each toss is the best one",
        note=result.method,
        size=figure_size(grids),
    )
    toss_grids(figure, grids, lambda share: number(share, 1), "Percentage of deals")
    return figure


@style.styled
def shortcuts_chart(result: Statistics) -> Figure:
    lost = {row["role"]: row["cost"] for row in records(result, "shortcuts", looks_at="hand")}
    figure = style.new_figure(
        f"Ignoring the crib costs the dealer {lost[DEALER]:.2f} points, and pone {lost[PONE]:.2f}",
        "What simpler ways of tossing lose to the best toss",
        note=result.method,
        size=(8.0, 1.9 + 0.4 * len(records(result, "shortcuts"))),
    )
    cost, often = figure.subplots(1, 2, sharey=True)
    for shift, role in zip((-0.19, 0.19), LISTED_ROLES, strict=True):
        rows = records(result, "shortcuts", role=role)
        places = np.arange(len(rows)) + shift
        for axes, column, shown in ((cost, "cost", number), (often, "worse_toss", percent)):
            values = [row[column] for row in rows]
            axes.barh(places, values, 0.34, color=style.ROLE_COLOURS[role])
            for place, value in zip(places, values, strict=True):
                style.label(axes, f"{shown(value)} as {role}", (value, place), "right")
    for axes in (cost, often):
        axes.margins(x=0.6)
        style.rule(axes, "x")
    cost.set_yticks(range(len(rows)), [_SHORTCUTS[row["looks_at"]] for row in rows])
    cost.set(xlabel="Points lost a deal", ylim=(len(rows) - 0.4, -0.6))
    often.set_xlabel("Deals with a worse toss")
    style.as_percent(often.xaxis)
    return figure


@style.styled
def rules_chart(result: Statistics) -> Figure:
    figure = style.new_figure(
        f"A short count loses {result['dealer_cost']} points a deal as dealer, "
        f"and {result['pone_cost']} as pone",
        "What is lost to the best toss, as each rule is added to those above it",
        note=result.method,
        size=(9.0, 4.4),
    )
    for axes, role in zip(figure.subplots(1, 2, sharex=True), LISTED_ROLES, strict=True):
        rules = records(result, "toss_rules", role=role)
        names = [f"{rule['advice']}  {bonus(rule)}".strip() for rule in rules]
        axes.barh(names, [rule["cost"] for rule in rules], 0.66, color=style.ROLE_COLOURS[role])
        for at, rule in enumerate(rules):
            style.label(axes, number(rule["cost"], 3), (rule["cost"], at), "right")
        axes.set(title=f"As {role}", xlabel="Points lost a deal")
        axes.margins(x=0.25)
        axes.invert_yaxis()
        style.rule(axes, "x")
    return figure
