"""The questions of a game or a drill, in words."""

from cribopt._controllers.questions import ClaimQuestion, Question, default_answer
from cribopt._report.score import in_words
from cribopt._report.stakes import sitting
from cribopt._rules.cards import pretty
from cribopt._rules.position import DEALER
from cribopt._rules.views import DiscardView, PlayView, variant_of


def game_question(question: Question) -> str:
    default = f" [{answer}]" if (answer := default_answer(question)) else ""
    if isinstance(question, ClaimQuestion):
        return f"Your {'count' if question.shown else 'points'}{default}:"
    return f"You hold {pretty(question.hand)}. {_task(question)}{default}:"


def drill_question(question: Question) -> str:
    """No commentary comes before a drill's question, so it gives the setting itself."""
    if isinstance(question, DiscardView):
        seat = sitting(variant_of(question), (question.seat,))
        return f"{seat} you hold {pretty(question.hand)}. {_task(question)}:"
    if isinstance(question, ClaimQuestion) and (shown := question.shown):
        cards = f"{pretty(shown.cards)}, with starter {pretty([shown.starter])}"
        return f"Count the {'crib' if shown.crib else 'hand'} {cards}:"
    return game_question(question)


def _task(view: DiscardView | PlayView) -> str:
    if isinstance(view, PlayView):
        return f"Play on {view.count}" if view.count else "Lead"
    return f"Toss {in_words(view.toss_size)} to {'your' if view.role == DEALER else 'their'} crib"
