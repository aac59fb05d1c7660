"""Hands to count, and their answers."""

from random import Random

from cribopt._report.document.blocks import Rich, Table, bold
from cribopt._report.document.drawings import Blanks, Cards, Figure, Problem, Term
from cribopt._report.document.pages import Section
from cribopt._report.near_misses import rulings
from cribopt._report.score import aloud
from cribopt._rules.cards import pretty
from cribopt._rules.show import HandScore
from cribopt._rules.variant import Variant
from cribopt._sheets.worksheet.hand_lessons import MET, deal_hands
from cribopt._sheets.worksheet.part import Numbered, Part, Side
from cribopt._sheets.worksheet.plan import Plan

_KINDS = {"fifteen": "Fifteens", "pair": "Pairs", "run": "Runs", "flush": "Flush", "nobs": "Nobs"}
_TASK = "The card after the + is the starter. Write the points of each kind, and add up."
_KEY = "Each answer is given as players say it, and then card by card."


def hands_part(rng: Random, variant: Variant, plan: Plan) -> Part:
    tally = Blanks([*((_KINDS[kind], 1) for kind in MET[plan.topic]), ("Total", 1.4)])

    def problems(level: Numbered[HandScore]) -> list[Section]:
        blocks = [Problem(place, _name(it), _cards(it), tally) for place, it in level]
        return [Section("", blocks, divisible=True)]

    key = Side([_KEY], _stacked_answers if plan.large_print else _answers)
    return Part("Count the hand", deal_hands(rng, variant, plan), Side([_TASK], problems), key)


def _name(counted: HandScore) -> str:
    return "Crib" if counted.crib else "Hand"


def _cards(counted: HandScore) -> Cards:
    return Cards(counted.hand, counted.starter)


def _answers(level: Numbered[HandScore]) -> list[Section]:
    rows = [(bold(place), _cards(it), _count(it), Figure(str(it.total))) for place, it in level]
    header = ("No.", "Cards", "Count", "Total")
    table = Table(header, rows, labels=3, widths=(4, 18, 74, 4), quiet=True, wordy=2)
    return [Section("", [table], divisible=True)]


def _stacked_answers(level: Numbered[HandScore]) -> list[Section]:
    sections = []
    for place, counted in level:
        row = bold(f"{place}. {_name(counted)}"), _cards(counted), Figure(f"Total {counted.total}")
        table = Table(("No.", "Cards", "Total"), [row], labels=2, widths=(1, 2, 1), quiet=True)
        count = _count(counted)
        sections.append(Section("", [table, Rich(f"{bold(count.name)}\n{count.detail}")]))
    return sections


def _count(counted: HandScore) -> Term:
    lines = []
    for kind, name in _KINDS.items():
        if items := [item for item in counted.items if item.kind == kind]:
            sets = "; ".join(pretty(item.cards) for item in items)
            lines.append(f"**{name}, {sum(item.points for item in items)}:** {sets}.")
    lines += rulings(counted.near_misses)
    return Term(aloud(counted.items).removesuffix("."), "\n".join(lines))
