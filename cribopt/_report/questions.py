"""The questions of a game or a drill, in words."""

from cribopt._coach.puzzles import CardPuzzle
from cribopt._controllers.questions import ClaimQuestion, Question, default_answer
from cribopt._controllers.training import Task
from cribopt._report.score import in_words
from cribopt._report.stakes import sitting, the_score
from cribopt._rules.cards import pretty
from cribopt._rules.position import DEALER
from cribopt._rules.show import HandScore
from cribopt._rules.views import PlayView


def game_question(question: Question) -> str:
    default = f" [{answer}]" if (answer := default_answer(question)) else ""
    if isinstance(question, ClaimQuestion):
        return f"Your {'count' if question.shown else 'points'}{default}:"
    if isinstance(question, PlayView):
        task = _lay(question.count)
    else:
        task = _toss(question.toss_size, question.role)
    return f"You hold {pretty(question.hand)}. {task}{default}:"


def drill_question(question: Task) -> str:
    """No commentary comes before a drill's question, so it gives the setting itself."""
    if isinstance(question, HandScore):
        starter = pretty(filter(None, [question.starter]))
        what = "crib" if question.crib else "hand"
        return f"Count the {what} {pretty(question.hand)}, with starter {starter}:"
    if isinstance(question, CardPuzzle):
        return f"You hold {pretty(question.held)}. {_lay(question.situation.play.count)}:"
    variant = question.model.variant
    seat = f"{sitting(variant, question.seats)} you hold {pretty(question.held)}"
    asked = f"{seat}. {_toss(variant.tossed, question.role)}:"
    return f"{the_score(question.stakes)}\n{asked}" if question.stakes else asked


def _lay(count: int) -> str:
    return f"Play on {count}" if count else "Lead"


def _toss(size: int, role: str) -> str:
    return f"Toss {in_words(size)} to {'your' if role == DEALER else 'their'} crib"
