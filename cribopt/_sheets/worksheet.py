"""A worksheet of two pages, and an answer key of two that explains each problem."""

from collections.abc import Sequence
from itertools import count
from random import Random

from cribopt._analysis.discard.evidence import crib_share
from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._report.discard_reasons import reason
from cribopt._report.document.blocks import Block, Cell, Note, Rich, Table, bold
from cribopt._report.document.drawings import Blanks, Cards, Figure, Problem, Term
from cribopt._report.document.pages import Band, Document, Page, Section
from cribopt._report.numbers import number, signed
from cribopt._report.score import aloud
from cribopt._report.stakes import NET
from cribopt._rules.cards import pretty, some_cards
from cribopt._rules.position import DEALER
from cribopt._rules.show import HandScore, combinations
from cribopt._sheets.strategy_page import model_name
from cribopt._sheets.worksheet_problems import (
    LEVELS,
    Choice,
    counting_problems,
    discard_problems,
    jack_was_cut,
    misses_crib_flush,
)

_KINDS = {"fifteen": "Fifteens", "pair": "Pairs", "run": "Runs", "flush": "Flush", "nobs": "Nobs"}
_TALLY = Blanks([*((name, 1) for name in _KINDS.values()), ("Total", 1.4)])


def worksheet(seed: int, model: Model) -> Document:
    rng, numbers = Random(seed), count(1)
    hands = [
        [(next(numbers), it) for it in level] for level in counting_problems(rng, model.variant)
    ]
    deals = [[(next(numbers), it) for it in level] for level in discard_problems(rng, model)]

    def page(title: str, subtitle: str, lead: list[Block], levels: list[list[list[Block]]]) -> Page:
        bands: list[Band] = [[Section("", lead)]]
        for name, (first, *others) in zip(LEVELS, levels, strict=True):
            bands += [[Section(name, first)], *([Section("", blocks)] for blocks in others)]
        return Page(title, subtitle, bands, f"Cribbage worksheet, seed {seed}. Dealt by cribopt.")

    pages = [
        page(
            "Count the hand",
            "Cribbage worksheet",
            [
                Blanks([("Name", 5), ("Date", 2)]),
                "The card after the + is the starter. Write the points of each kind, and add up.",
            ],
            [[[_hand_problem(*it) for it in level]] for level in hands],
        ),
        page(
            "Choose the toss",
            "Cribbage worksheet",
            [
                f"Circle the {some_cards(model.variant.tossed)} that you would toss, and say why. "
                "Think of what you keep, which starters would help it, and whose crib it is."
            ],
            [[_deal_problem(*it) for it in level] for level in deals],
        ),
        page(
            "Answer key",
            "Count the hand",
            ["Each answer is given as players say it, and then card by card."],
            [[[_hand_answers(level)]] for level in hands],
        ),
        page(
            "Answer key",
            "Choose the toss",
            [
                Rich(
                    "Each best toss is set beside its most tempting rival. **Kept** is the points "
                    "before the cut." + f" **Peg** is {NET[model.variant.players]}." * model.pegging
                ),
                Note(
                    "The other figures are mean points, over every starter and every opposing "
                    f"toss. Model: {model_name(model)}."
                ),
            ],
            [[_deal_answer(*it) for it in level] for level in deals],
        ),
    ]
    return Document(f"Cribbage worksheet, seed {seed}", pages)


def _hand_problem(place: int, counted: HandScore) -> Problem:
    cards = Cards(counted.hand, counted.starter)
    return Problem(place, "Crib" if counted.crib else "Hand", cards, _TALLY)


def _hand_answers(level: Sequence[tuple[int, HandScore]]) -> Table:
    rows = [
        (
            bold(place),
            Cards(counted.hand, counted.starter),
            Term(aloud(counted.items).removesuffix("."), _itemised(counted)),
            Figure(str(counted.total)),
        )
        for place, counted in level
    ]
    header = ("No.", "Cards", "Count", "Total")
    return Table(header, rows, labels=3, widths=(4, 18, 74, 4), quiet=True, wordy=2)


def _itemised(counted: HandScore) -> str:
    sentences = []
    for kind, name in _KINDS.items():
        if items := [item for item in counted.items if item.kind == kind]:
            sets = "; ".join(pretty(item.cards) for item in items)
            sentences.append(f"**{name}, {sum(item.points for item in items)}:** {sets}.")
    if misses_crib_flush(counted):
        sentences.append("No flush: in the crib, the starter must match too.")
    if jack_was_cut(counted):
        sentences.append("A jack as the starter is never nobs.")
    return "\n".join(sentences)


def _whose(choice: Choice) -> str:
    return "Your crib" if choice.role == DEALER else "Their crib"


def _deal_problem(place: int, choice: Choice) -> list[Block]:
    toss = Blanks([("Toss", 2), ("Points kept, before the cut", 3)])
    return [Problem(place, _whose(choice), Cards(choice.cards), toss), Blanks([("Why", 12)])]


def _deal_answer(place: int, choice: Choice) -> list[Block]:
    def row(toss: TossValue) -> list[Cell]:
        best = toss is choice.best
        crib = signed(crib_share(toss) * toss.crib)
        peg = [] if toss.peg is None else [signed(toss.peg)]
        total = Figure(number(toss.total)) if best else number(toss.total)
        cards = Cards(toss.toss), Cards(toss.keep)
        kept = str(sum(item.points for item in combinations(toss.keep)))
        return ["Best" if best else "Rival", *cards, kept, number(toss.hand), crib, *peg, total]

    figures = ["Kept", "Hand", "Crib", *(["Peg"] * (choice.best.peg is not None)), "Total"]
    table = Table(
        ["Choice", "Toss", "Keep", *figures],
        [row(choice.best), row(choice.rival)],
        labels=3,
        widths=[1.6, 2, 3, *[2] * len(figures)],
    )
    answer = f"**{place}. {_whose(choice)}: toss {pretty(choice.best.toss)}.**"
    return [Rich(f"{answer}\n{reason(choice.best, choice.rival)}"), table]
