"""What a game wants from a person, and their typed answer made into a move."""

from typing import NamedTuple

from cribopt._rules import events as ev
from cribopt._rules.cards import pretty
from cribopt._rules.game import Game
from cribopt._rules.play import GO
from cribopt._rules.show import NINETEEN
from cribopt._rules.variant import BEST_HAND
from cribopt._rules.views import DiscardView, PlayView
from cribopt._support.errors import CribbageError, quoted


class ClaimQuestion(NamedTuple):
    """Under muggins: what is this card, go, hand or crib worth?"""

    about: ev.Laid | ev.WonGo | ev.Shown


Question = DiscardView | PlayView | ClaimQuestion


def question_in(game: Game) -> Question:
    """What the seat whose turn it is must answer."""
    if game.view:
        return game.view
    last = game.events[-1]
    assert isinstance(last, ev.Laid | ev.WonGo | ev.Shown)
    return ClaimQuestion(last)


def default_answer(question: Question) -> str:
    """What an empty answer stands for: the only legal card, or no points in the play."""
    if isinstance(question, PlayView) and len(question.legal) == 1:
        return pretty(question.legal)
    is_pegging = isinstance(question, ClaimQuestion) and not isinstance(question.about, ev.Shown)
    return "0" if is_pegging else ""


def make_move(game: Game, answer: str) -> tuple[ev.Event, ...]:
    """Answer the game's question. An answer that is refused changes nothing."""
    question = question_in(game)
    answer = answer.strip() or default_answer(question)
    if isinstance(question, DiscardView):
        return game.discard(answer)
    if isinstance(question, ClaimQuestion):
        return game.claim(read_claim(answer))
    if answer.lower() == GO:
        legal = pretty(question.legal)
        raise CribbageError(f"You can lay {legal}, and a player who can play must.")
    return game.play(answer)


def read_claim(answer: str) -> int:
    """A player's own count. 19 stays 19, which `settle` takes for nothing."""
    if answer.lower() == "nineteen":
        return NINETEEN
    if answer.isascii() and answer.isdigit() and len(answer) <= 2 and int(answer) <= BEST_HAND:
        return int(answer)
    problem = f"{quoted(answer)} is not a count. " if answer else ""
    raise CribbageError(f"{problem}Type your points, from 0 to {BEST_HAND}.")
