"""The play screen."""

from collections.abc import Sequence

from cribopt._arena.registry import BUILT_IN
from cribopt._controllers.against_computer import YOU, PlayController, Terms
from cribopt._controllers.questions import ClaimQuestion, Question
from cribopt._report.feedback import why_best, why_chosen
from cribopt._report.hints import hint_line
from cribopt._report.questions import claim_task, task_of
from cribopt._rules import events as ev
from cribopt._rules.record import Choice
from cribopt._rules.views import PlayView
from cribopt._support.errors import CribbageError, check_choice, check_range
from cribopt._support.seeds import check_seed
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.format_1 import replayed
from cribopt._web.frames import Film

_ACTIONS = ("look", "advance", "answer", "undo", "hint", "why")
# A long game of doubles with muggins has about 500.
_MOST_CHOICES = 1500


def game(
    table: str,
    seed: int,
    against: str = "expert",
    target: int | None = None,
    muggins: bool = False,
    score: str | None = None,
    seat: int | None = None,
    cards: str | None = None,
    choices: Sequence[Choice] = (),
    action: str = "look",
    answer: str = "",
) -> Json:
    """Replay a game's `choices`, and take one more step. `advance` makes the computer's moves.

    `frames` show what the step brought, and end with the table as it stands.
    """
    check_choice("action", action, _ACTIONS)
    terms = _terms(table, seed, against, target, muggins, score, seat, cards)
    controller = PlayController(terms, _limited(choices))
    if action in ("hint", "why"):
        return _hint(controller) if action == "hint" else _why(controller)
    told = len(controller.events)
    if action == "advance":
        controller.advance()
    elif action == "answer":
        controller.answer(answer)
    elif action == "undo":
        controller.undo()
    question = controller.question
    return _stored(controller) | {
        "frames": _frames(controller.events, told),
        "question": _asked(question) if question is not None else None,
        "may_undo": controller.may_undo and not controller.result,
    }


def old_game(
    table: str,
    seed: int,
    against: str = "expert",
    target: int | None = None,
    muggins: bool = False,
    score: str | None = None,
    seat: int | None = None,
    cards: str | None = None,
    choices: Sequence[Choice] = (),
) -> Json:
    """A game from a store of format 1, as it would be stored today."""
    terms = _terms(table, seed, against, target, muggins, score, seat, cards)
    return _stored(replayed(terms, _limited(choices)))


def _terms(
    table: str,
    seed: int,
    against: str,
    target: int | None,
    muggins: bool,
    score: str | None,
    seat: int | None,
    cards: str | None,
) -> Terms:
    check_choice("against", against, BUILT_IN)  # A bot's module is not for the web to name.
    check_seed(seed)
    if not isinstance(score, str | None) or not isinstance(cards, str | None):
        raise CribbageError("Give a game's score and cards as text.")
    setting: Json = {**table_named(table).options, "score": score, "seat": seat, "cards": cards}
    return Terms(seed, against, target=target, muggins=muggins, **setting)


def _limited(choices: Sequence[Choice]) -> Sequence[Choice]:
    check_range("The number of choices in a game", len(choices), 0, _MOST_CHOICES)
    return choices


def _stored(controller: PlayController) -> Json:
    return {
        "choices": controller.choices,
        "result": _result(controller),
        "rows": [deal.as_row() for deal in controller.deals],
    }


def _result(controller: PlayController) -> Json | None:
    if not (result := controller.result):
        return None
    return {"won": result.winner == YOU, "scores": result.scores, "next_seat": controller.next_seat}


def _frames(events: Sequence[ev.Event], told: int) -> list[Json]:
    assert isinstance(events[0], ev.Started)
    film = Film(events[0])
    each = [list(film.follow(event)) for event in events]
    return [frame for frames in each[told:] for frame in frames] or [film.frame()]


def _asked(question: Question) -> Json:
    if isinstance(question, ClaimQuestion):
        return {"kind": "claim", "task": f"{claim_task(question)}?"}
    if isinstance(question, PlayView):
        return {"kind": "card", "task": task_of(question), "legal": question.legal, "size": 1}
    choice = {"legal": question.hand, "size": question.toss_size}
    return {"kind": "toss", "task": task_of(question), **choice}


def _hint(controller: PlayController) -> Json:
    puzzle = controller.hint()
    return {
        "cards": puzzle.best,
        "blocks": as_json([hint_line(puzzle), *why_best(puzzle)]),
    }


def _why(controller: PlayController) -> Json:
    if not (last := controller.last_choice()):
        raise CribbageError("You have made no choice yet.")
    return {"cards": [], "blocks": as_json(why_chosen(last))}
