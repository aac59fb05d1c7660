"""The chart of an answer from the deck."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cribopt._charts import style
from cribopt._report import deck_words
from cribopt._report.numbers import number
from cribopt._support.words import listed
from cribopt._sweep.query.answer import DealCount, DeckAnswer, SeatAnswer
from cribopt._sweep.query.conditions import SUBJECTS

_COMMONEST, _MOST_LABELS, _LONGEST_QUESTION = 15, 32, 200
# A score that is rarer than this, beside the commonest, cannot be seen.
_VISIBLE = 0.002


@style.styled
def deck_chart(answer: DeckAnswer) -> Figure:
    """The groups, or else what a rule costs, or else the hand's chance of each score."""
    question = deck_words.asked(answer)
    if answer.rules:
        question = f"{', then '.join(f'“{rule}”' for rule in answer.rules)}, over {question}"
    question = (
        question if len(question) <= _LONGEST_QUESTION else f"{question[:_LONGEST_QUESTION]}…"
    )
    figure = style.new_figure(
        _title(answer), question[0].upper() + question[1:], note=deck_words.method_of(answer)
    )
    axes = figure.subplots()
    seats = {role: answer.seat(role) for role in answer.roles if answer.seat(role).matching}
    if not seats:
        axes.set_axis_off()
        return figure
    if answer.by:
        _groups(axes, answer, seats)
    elif answer.rules:
        _costs(axes, seats)
    else:
        _scores(axes, seats)
    axes.margins(x=0.02, y=0.2)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    style.rule(axes)
    return figure


def _title(answer: DeckAnswer) -> str:
    seats = {role: answer.seat(role) for role in answer.roles}
    if not any(seat.matching for seat in seats.values()):
        return "No deal matches"
    if answer.rules:
        costs = (
            f"{number(seat.rule.cost, 3)} as {role}" for role, seat in seats.items() if seat.rule
        )
        return f"Points lost a deal: {listed(costs)}"
    if answer.condition:
        shares = (f"{deck_words.share_of(seat.share)} as {role}" for role, seat in seats.items())
        return f"Deals that match: {listed(shares)}"
    hands = (f"{number(seat.hand)} as {role}" for role, seat in seats.items() if seat.hand)
    return f"The hand averages {listed(hands)}"


def _bars(axes: Axes, names: Sequence[str], heights: Mapping[str, Sequence[float]]) -> None:
    places, width = np.arange(len(names)), 0.8 / len(heights)
    for at, (role, each) in enumerate(heights.items()):
        shift = (at - (len(heights) - 1) / 2) * width
        axes.bar(places + shift, each, width, color=style.ROLE_COLOURS[role], label=f"As {role}")
    step = -(-len(names) // _MOST_LABELS)
    is_crowded = len(names[::step]) * max(map(len, names)) > 80
    axes.set_xticks(places[::step], names[::step], rotation=90 if is_crowded else 0)


def _scores(axes: Axes, seats: Mapping[str, SeatAnswer]) -> None:
    tallest = np.max([seat.hand_distribution for seat in seats.values()], axis=0)
    seen = np.flatnonzero(tallest > _VISIBLE * tallest.max())
    scores = range(seen[0], seen[-1] + 1)
    heights = {role: [seat.hand_distribution[at] for at in scores] for role, seat in seats.items()}
    _bars(axes, list(map(str, scores)), heights)
    axes.set(xlabel="Points in the hand, after the cut", ylabel="Chance, over the matching deals")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _costs(axes: Axes, seats: Mapping[str, SeatAnswer]) -> None:
    rules = {role: seat.rule for role, seat in seats.items() if seat.rule}
    names = ["With the best toss that it allows", "With a random one of those"]
    _bars(axes, names, {role: [rule.cost, rule.cost_at_random] for role, rule in rules.items()})
    for bars in axes.containers:
        axes.bar_label(bars, fmt="%.3f", padding=2)  # type: ignore[arg-type]
    axes.set(ylabel="Points lost a deal")


def _groups(axes: Axes, answer: DeckAnswer, seats: Mapping[str, SeatAnswer]) -> None:
    def height(count: DealCount | None, seat: SeatAnswer) -> float:
        if count is None:
            return 0.0
        if answer.rules:
            return count.rule.cost if count.rule else 0.0
        return count.share if is_within_groups else count.matching / seat.matching

    is_within_groups = bool(answer.condition) and answer.by not in SUBJECTS
    named = {
        role: {deck_words.group_name(answer, count): count for count in seat.groups}
        for role, seat in seats.items()
    }
    matching: Counter[str] = Counter()
    for groups in named.values():
        matching.update({name: count.matching for name, count in groups.items()})
    names, across = sorted(matching), deck_words.group_heading(answer)
    if answer.by in SUBJECTS:
        names = [name for name, deals in matching.most_common(_COMMONEST) if deals]
        across += ", commonest first"
    elif deck_words.is_by_figure(answer):
        names.sort(key=lambda name: int(name.replace("−", "-")))
        across += ", rounded down"
    heights = {
        role: [height(named[role].get(name), seat) for name in names]
        for role, seat in seats.items()
    }
    _bars(axes, names, heights)
    share = "Share of the group that matches" if is_within_groups else "Share of those deals"
    axes.set(xlabel=across, ylabel="Points lost a deal" if answer.rules else share)
    if not answer.rules:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
