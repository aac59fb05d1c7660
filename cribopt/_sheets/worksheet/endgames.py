"""Positions in which the score changes the right choice, and their answers."""

from itertools import cycle
from random import Random

from cribopt._analysis.discard.seat_values import Model
from cribopt._coach.endgame_drills import endgame_drill
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._report.document.blocks import Note, Rich
from cribopt._report.document.drawings import Blanks, Cards, Problem
from cribopt._report.document.pages import Section
from cribopt._report.feedback import why_best
from cribopt._report.questions import task_of
from cribopt._report.stakes import sitting, the_score
from cribopt._rules.cards import Card, pretty
from cribopt._rules.position import DEALER
from cribopt._sheets.worksheet.dealing import deal_levels
from cribopt._sheets.worksheet.part import Part, Side
from cribopt._sheets.worksheet.plan import Plan
from cribopt._support.choices import LEVELS
from cribopt._support.words import listed

_KEY = "Each best choice is set beside the one that makes the most points."
# A position with more right answers than this asks too little, and so does a game all but lost.
_MOST_ANSWERS, _LEAST_CHANCE = 3, 0.1


def endgames_part(rng: Random, model: Model, plan: Plan, target: int) -> Part:
    method = Method(model.opponent, target=target, variant=model.variant)
    seats = cycle(range(model.variant.players))

    def deal(level: str) -> Puzzle:
        seat = next(seats)
        while True:
            puzzle = endgame_drill(rng, seat, method, level)
            is_open = (puzzle.options[0].win or 0) >= _LEAST_CHANCE
            if is_open and len(_right_answers(puzzle)) <= _MOST_ANSWERS:
                return puzzle

    task = (
        f"The game is to {target}, and a star marks the dealer's score. Circle what you would toss "
        "or lay, and say why. Play to win: the most points may not be the best chance."
    )
    known = f"The chances are learnt by self-play, against {model.facing}."
    lessons = [[level] for level in LEVELS]
    return Part(
        "Endgame",
        deal_levels(lessons, plan.endgames, deal, lambda it: it.held, new_ranks=False),
        Side([task], lambda level: [_problem(*it) for it in level]),
        Side(
            [_KEY, known if plan.large_print else Note(known)],
            lambda level: [_answer(*it) for it in level],
        ),
    )


def _right_answers(puzzle: Puzzle) -> list[tuple[Card, ...]]:
    """Best first, and one for each set of ranks. They are those that a drill would accept."""
    if isinstance(puzzle, TossPuzzle):
        choices = [row.toss for row in puzzle.options]
    else:
        choices = [(row.card,) for row in puzzle.options]
    by_ranks: dict[tuple[int, ...], tuple[Card, ...]] = {}
    for choice in choices:
        if not puzzle.judge(choice).severity:
            by_ranks.setdefault(tuple(card.rank for card in choice), choice)
    return list(by_ranks.values())


def _setting(puzzle: Puzzle) -> str:
    assert puzzle.stakes
    position, task = puzzle.stakes.position, task_of(puzzle)
    asked = f"{sitting(position.variant, position.seats)}, {task[0].lower()}{task[1:]}."
    if isinstance(puzzle, CardPuzzle):
        at = puzzle.situation
        laid = pretty([played.card for played in at.play.plays])
        so_far = f", and the play so far is {laid}" if laid else ""
        asked = f"The starter is {pretty(filter(None, [at.starter]))}{so_far}. {asked}"
    return f"{the_score(puzzle.stakes)} {asked}"


def _problem(place: int, puzzle: Puzzle) -> Section:
    if isinstance(puzzle, TossPuzzle):
        caption, blank = "Your crib" if puzzle.role == DEALER else "Their crib", "Toss"
    else:
        caption, blank = "The play", "Card"
    problem = Problem(place, caption, Cards(puzzle.held), Blanks([(blank, 2)]))
    return Section("", [problem, _setting(puzzle), Blanks([("Why", 12)])])


def _answer(place: int, puzzle: Puzzle) -> Section:
    best, *others = map(pretty, _right_answers(puzzle))
    verb = "Toss" if isinstance(puzzle, TossPuzzle) else "Lay"
    also = f" Near enough: {listed(others, 'or')}." if others else ""
    reasons = (block for block in why_best(puzzle) if isinstance(block, str))
    return Section("", [Rich(f"**{place}. {verb} {best}.**{also}"), *reasons])
