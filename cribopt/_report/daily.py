"""The daily hand in words: its question, and once that is answered, the reasons."""

import datetime
from collections.abc import Iterator

from cribopt._coach.daily import DailyHand, puzzle_of
from cribopt._coach.puzzles import Graded, TossPuzzle
from cribopt._report.document.blocks import Block, Note, Table
from cribopt._report.feedback import feedback_blocks, why_best
from cribopt._report.numbers import chance, number, percent
from cribopt._report.questions import task_of
from cribopt._report.stakes import sitting, the_score
from cribopt._rules.cards import pretty


def title(hand: DailyHand) -> str:
    day = datetime.date.fromisoformat(hand.date)
    return f"The daily hand for {day.day} {day:%B %Y}"


def setting(hand: DailyHand) -> str:
    stakes = puzzle_of(hand).stakes
    if not stakes:
        return "There is no score: play for points."
    # A newcomer does not know the dealer's star, and the task names the seat.
    return the_score(stakes).replace("*", "")


def task(hand: DailyHand) -> str:
    puzzle = puzzle_of(hand)
    return f"{sitting(puzzle.model.variant, puzzle.seats)}, {task_of(puzzle).lower()}."


def question(hand: DailyHand) -> str:
    return f"{setting(hand)}\nYou hold {pretty(hand.cards)}. {task(hand)}"


def answer_blocks(hand: DailyHand) -> Iterator[Block]:
    """Nothing, until the answer is asked for."""
    if not (answer := hand.answer):
        return
    puzzle = puzzle_of(hand)
    if hand.yours:
        yield from feedback_blocks(Graded(puzzle, hand.yours))
    else:
        yield f"Toss {pretty(answer.toss)} and keep {pretty(answer.keep)}."
        yield from why_best(puzzle)
    yield _tosses(hand, puzzle)
    legend = "Total counts the crib and pegging too."
    if hand.score:
        lead = f"{percent(answer.lead, 1)} ± {percent(answer.error, 1)}"
        win = "Win is your chance of winning the game: an estimate, not exact."
        yield Note(f"{legend} {win} The best is {lead} ahead.")
    else:
        yield Note(f"{legend} The points are exact.")


def _tosses(hand: DailyHand, puzzle: TossPuzzle) -> Table:
    """The best two, the obvious one and the player's own."""
    assert hand.answer
    names = {puzzle.best: ["best"], puzzle.options[1].toss: []}
    names.setdefault(hand.answer.obvious, []).append("best hand")
    if hand.yours:
        names.setdefault(hand.yours.chosen, []).append("yours")
    rows = [
        [
            pretty(row.toss),
            ", ".join(names[row.toss]).capitalize() or "Next best",
            number(row.hand),
            number(row.total),
            *([] if row.win is None else [chance(row.win)]),
        ]
        for row in puzzle.options
        if row.toss in names
    ]
    return Table(["Toss", "", "Hand", "Total", *(["Win"] if hand.score else [])], rows, labels=2)
