"""Tosses to choose, and their answers."""

from random import Random

from cribopt._analysis.discard.evidence import crib_share
from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._report.discard_reasons import reason
from cribopt._report.document.blocks import Cell, Note, Rich, Table
from cribopt._report.document.drawings import Blanks, Cards, Figure, Problem
from cribopt._report.document.pages import Section
from cribopt._report.numbers import number, signed
from cribopt._report.stakes import NET
from cribopt._rules.cards import pretty, some_cards
from cribopt._rules.position import DEALER
from cribopt._rules.show import combinations
from cribopt._sheets.worksheet.part import Part, Side
from cribopt._sheets.worksheet.plan import Plan
from cribopt._sheets.worksheet.toss_lessons import Choice, deal_tosses


def tosses_part(rng: Random, model: Model, plan: Plan) -> Part:
    task = (
        f"Circle the {some_cards(model.variant.tossed)} that you would toss, and say why. "
        "Think of what you keep, which starters would help it, and whose crib it is."
    )
    columns = Rich(
        "Each best toss is set above its most tempting rival. **Kept** is the points "
        "before the cut." + f" **Peg** is {NET[model.variant.players]}." * model.pegging
    )
    means = (
        "The other figures are mean points, over every starter and every other "
        f"toss. Model: {model.in_words}."
    )
    large = plan.large_print
    return Part(
        "Choose the toss",
        deal_tosses(rng, model, plan),
        Side([task], lambda level: [_problem(*it) for it in level]),
        Side(
            [columns, means if large else Note(means)],
            lambda level: [_answer(place, choice, large) for place, choice in level],
        ),
    )


def _whose(choice: Choice) -> str:
    return "Your crib" if choice.role == DEALER else "Their crib"


def _problem(place: int, choice: Choice) -> Section:
    toss = Blanks([("Toss", 2), ("Points kept, before the cut", 3)])
    problem = Problem(place, _whose(choice), Cards(choice.cards), toss)
    return Section("", [problem, Blanks([("Why", 12)])])


def _answer(place: int, choice: Choice, large_print: bool) -> Section:
    def row(toss: TossValue) -> list[Cell]:
        best = toss is choice.best
        crib = signed(crib_share(toss) * toss.crib)
        peg = [] if toss.peg is None else [signed(toss.peg)]
        total = Figure(number(toss.total)) if best else number(toss.total)
        cards = Cards(toss.toss), Cards(toss.keep)
        kept = str(sum(item.points for item in combinations(toss.keep)))
        return ["Best" if best else "Rival", *cards, kept, number(toss.hand), crib, *peg, total]

    figures = ["Kept", "Hand", "Crib", *(["Peg"] * (choice.best.peg is not None)), "Total"]
    first = 1 if large_print else 0  # Large print has no room to name the rows.
    table = Table(
        ["Choice", "Toss", "Keep", *figures][first:],
        [row(choice.best)[first:], row(choice.rival)[first:]],
        labels=3 - first,
        widths=[1.6, 2, 3, *[2] * len(figures)][first:],
    )
    answer = f"**{place}. {_whose(choice)}: toss {pretty(choice.best.toss)}.**"
    return Section("", [Rich(f"{answer}\n{reason(choice.best, choice.rival)}"), table])
