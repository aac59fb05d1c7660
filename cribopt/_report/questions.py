"""The questions of a game or a drill, in words."""

from cribopt._coach.puzzles import CardPuzzle, Puzzle
from cribopt._controllers.questions import ClaimQuestion, Question, default_answer
from cribopt._controllers.training import Task
from cribopt._report.score import in_words
from cribopt._report.stakes import sitting, the_score
from cribopt._rules import events as ev
from cribopt._rules.cards import pretty
from cribopt._rules.position import DEALER
from cribopt._rules.show import HandScore
from cribopt._rules.views import DiscardView, PlayView


def game_question(question: Question) -> str:
    default = f" [{answer}]" if (answer := default_answer(question)) else ""
    if isinstance(question, ClaimQuestion):
        return f"{claim_task(question)}{default}:"
    return f"You hold {pretty(question.hand)}. {task_of(question)}{default}:"


def claim_task(question: ClaimQuestion) -> str:
    if isinstance(question.about, ev.Shown):
        return "Your count"
    is_go = isinstance(question.about, ev.WonGo)
    return "Your points for the go or last card" if is_go else "Your points, before any go"


def drill_question(question: Task) -> str:
    """No commentary comes before a drill's question, so it gives the setting itself."""
    if isinstance(question, HandScore):
        starter = pretty(filter(None, [question.starter]))
        what = "crib" if question.crib else "hand"
        return f"Count the {what} {pretty(question.hand)}, with starter {starter}:"
    if isinstance(question, CardPuzzle):
        return f"You hold {pretty(question.held)}. {task_of(question)}:"
    variant = question.model.variant
    seat = f"{sitting(variant, question.seats)} you hold {pretty(question.held)}"
    asked = f"{seat}. {task_of(question)}:"
    return f"{the_score(question.stakes)}\n{asked}" if question.stakes else asked


def task_of(choice: DiscardView | PlayView | Puzzle) -> str:
    """`Lead`, `Play on 15` or `Toss two to your crib`."""
    if isinstance(choice, PlayView | CardPuzzle):
        count = choice.count if isinstance(choice, PlayView) else choice.situation.play.count
        return f"Play on {count}" if count else "Lead"
    size = choice.toss_size if isinstance(choice, DiscardView) else choice.model.variant.tossed
    return f"Toss {in_words(size)} to {'your' if choice.role == DEALER else 'their'} crib"
