"""Page two of the reference: what to toss, what to lead, and where you stand."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from cribopt._analysis.discard.seat_values import Model
from cribopt._report.crib_table import NEVER_BEST
from cribopt._report.document.blocks import Note, Rich, Table, bold
from cribopt._report.document.drawings import Grid, Shaded
from cribopt._report.document.pages import Band, Page, Section
from cribopt._report.numbers import number, percent, signed
from cribopt._report.stats_words import bonus, ranks
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import DEALER, LISTED_ROLES
from cribopt._rules.variant import Variant
from cribopt._sheets.board_guide import board_guide, endgame
from cribopt._sheets.palette import shade
from cribopt._sheets.rules_page import title_of
from cribopt._stats import stored
from cribopt._support.words import listed
from cribopt._sweep.crib_table import crib_table

_LISTED = 5


def strategy_page(model: Model, target: int) -> Page:
    variant = model.variant
    bands = [
        [_crib(role, model) for role in LISTED_ROLES],
        [_toss_rules(role, variant) for role in LISTED_ROLES],
        [_leads(variant)],
        *_tips(variant),
        [board_guide(variant, target), endgame(variant, target)],
    ]
    footer = (
        "Computed by cribopt. Rules, leads, tips and chances are modelled for strong players. "
        "For any one deal, ask cribopt discard, peg or odds."
    )
    return Page(title_of(variant), "What to toss, what to lead, and where you stand", bands, footer)


def _crib(role: str, model: Model) -> Section:
    rows = crib_table(role=role, **model.options).rows
    values = {(row.low, row.high or ""): row.value for row in rows if row.value is not None}
    least, most = min(values.values()), max(values.values())

    def cell(one: str, other: str) -> Shaded:
        value = values.get((one, other), values.get((other, one)))
        if value is None:
            return Shaded("–", shade(0))
        depth = (value - least) / (most - least)
        return Shaded(number(value, 1), shade(depth, costly=role != DEALER))

    def named(tosses: Sequence[tuple[str, str]]) -> list[str]:
        return [Rich(f"**{ranks(*toss)}** {number(values[toss], 1)}") for toss in tosses[:_LISTED]]

    labels = [ranks(letter) for letter in RANK_LETTERS]
    others = list(RANK_LETTERS) if model.variant.tossed > 1 else [""]
    cells = [[cell(one, other) for other in RANK_LETTERS] for one in others]
    ranked = sorted(values, key=values.__getitem__, reverse=role == DEALER)
    extremes = Table(
        ["Tosses", *(str(place + 1) for place in range(_LISTED))],
        [["Best", *named(ranked)], ["Worst", *named(ranked[::-1])]],
        widths=[0.6, *[1] * _LISTED],
        quiet=True,
    )
    if role == DEALER:
        heading = "Your crib: add this to your hand"
        note = "Mean points, over the deals on which that toss is the best."
    else:
        heading = (
            f"Their crib: take {'half of ' * (model.variant.side_count > 2)}this from your hand"
        )
        note = f"Model for both tables: {model.in_words}."
    if len(values) < len(rows):
        note += NEVER_BEST
    grid = Grid(labels, list(map(ranks, others)), cells)
    return Section(heading, [grid, *[extremes] * (len(cells) > 1), Note(note)])


def _toss_rules(role: str, variant: Variant) -> Section:
    rules = [rule for rule in stored.read(variant, "toss_rules") if rule["role"] == role]
    words = [(bonus(rule), rule["advice"][0].lower() + rule["advice"][1:]) for rule in rules]
    opening = ", and ".join(advice for points, advice in words if not points).capitalize()
    opening = opening.replace("'", "’")
    cells = [Rich(f"**{points}** {advice}") for points, advice in words if points]
    half = -(-len(cells) // 2)
    rows = list(zip_longest(cells[:half], cells[half:], fillvalue=""))
    cost = (
        f"A pair is 0 apart. The top sum loses {number(rules[-1]['cost'])} points a deal, and is "
        f"{percent(rules[-1]['right'], 0)} right."
    )
    return Section(
        f"Without the table, as {role}",
        [f"{opening}. If you:", Table(("", ""), rows, labels=2, quiet=True), Note(cost)],
    )


def _leads(variant: Variant) -> Section:
    leads = sorted(stored.read(variant, "leads"), key=lambda lead: lead["behind"])
    behind = [row["behind"] for row in leads]
    costs = [Shaded(number(cost), shade(cost / behind[-1], costly=True)) for cost in behind]
    names = [ranks(row["lead"]) for row in leads]
    advice = Rich(
        f"The safest leads are **{listed(names[:3])}**, and the costliest is **{names[-1]}**. "
        "Each figure is the mean points lost to the best lead, when pone holds that card."
    )
    return Section("Leads, from best to worst", [Grid(names, [""], [costs]), advice])


def _tips(variant: Variant) -> list[Band]:
    tips = stored.read(variant, "tips")

    def table(*, holding: bool) -> Table:
        rows = [
            (
                bold(tip["advice"]),
                _when_to_break(tip["wrong_when"] or ""),
                percent(tip["right"], 0),
                signed(tip["worth"]),
            )
            for tip in tips
            if (tip["survives"] == "yes") == holding
        ]
        header = ("Tip", "When to break it", "Right", "Worth")
        return Table(header, rows, labels=2, widths=(35, 53, 5.5, 6.5), wordy=1)

    note = (
        "Where you could follow a tip or break it: how often following it is right, and the mean "
        "points that it gains or loses."
    )
    for tip in tips:
        if tip["low"] is not None:
            interval = f"{signed(tip['low'])} to {signed(tip['high'])}"
            note += f" “{tip['advice']}” is sampled, with a 95% interval of {interval}."
    return [
        [Section("Folk tips that hold", [table(holding=True)])],
        [Section("Folk tips that fail as rules", [table(holding=False), Note(note)])],
    ]


def _when_to_break(wrong_when: str) -> str:
    """A tip's worst case, as advice. Its percentage would seem to contradict the row's own."""
    case = re.fullmatch(r"Wrong (\d+)% of the time (when .+)", wrong_when)
    return f"Break it {case[2]}" if case and int(case[1]) > 50 else ""
