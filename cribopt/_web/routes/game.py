"""The play screen."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, Unpack

from cribopt._arena.registry import BUILT_IN
from cribopt._coach.rating import suggested_opponent
from cribopt._controllers.against_computer import YOU, PlayController, Terms
from cribopt._controllers.questions import ClaimQuestion, Question
from cribopt._logs.row import Fields
from cribopt._report.commentary import doubt, standing, what_is_asked, whom_to_play
from cribopt._report.feedback import why_best, why_chosen
from cribopt._report.hints import hint_line
from cribopt._report.questions import claim_task, task_of
from cribopt._rules import events as ev
from cribopt._rules.cards import Cards
from cribopt._rules.record import Choice
from cribopt._rules.views import PlayView
from cribopt._support.errors import CribbageError, check_choice, check_range
from cribopt._support.seeds import check_seed
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.format_1 import replayed
from cribopt._web.frames import Film
from cribopt._web.rows import played_deals

_ACTIONS = ("look", "advance", "answer", "undo", "hint", "why", "suggest")
# A long game of doubles with muggins has about 500.
_MOST_CHOICES = 1500


class Agreed(TypedDict):
    """The terms of a game, as the page stores them."""

    table: str
    seed: int
    against: NotRequired[str]
    target: NotRequired[int]
    muggins: NotRequired[bool]
    score: NotRequired[str]
    seat: NotRequired[int]
    cards: NotRequired[str]
    tutor: NotRequired[bool]


def game(
    choices: Sequence[Choice] = (),
    action: str = "look",
    answer: str = "",
    watched: int | None = None,
    rows: Sequence[Fields] = (),
    grades: Sequence[str] = (),
    **agreed: Unpack[Agreed],
) -> Json:
    """Replay a game's `choices`, and take one more step. `advance` makes the computer's moves.

    `frames` show what followed the events that have been `watched`, which unless given are all
    those before this step. They end with the table as it stands.

    Before a game, `suggest` finds an opponent from the person's `rows` and their `grades`.
    """
    check_choice("action", action, _ACTIONS)
    if action == "suggest":
        suggestion = suggested_opponent([each.graded for each in played_deals(rows, grades)])
        return {"against": suggestion.player, "words": whom_to_play(suggestion)}
    controller = PlayController(_terms(agreed), _limited(choices))
    if action in ("hint", "why"):
        return _hint(controller) if action == "hint" else _why(controller)
    watched = len(controller.events) if watched is None else watched
    if action == "advance":
        controller.advance()
    elif action == "answer":
        controller.answer(answer)
    elif action == "undo":
        controller.undo()
    question, frames = controller.question, _frames(controller.events, watched)
    return _stored(controller) | {
        "frames": frames,
        "standing": standing(controller.variant, frames[-1]["scores"]),
        "watched": watched,
        "question": _asked(question, controller.doubted) if question is not None else None,
        "may_undo": controller.may_undo and not controller.result,
    }


def old_game(choices: Sequence[Choice] = (), **agreed: Unpack[Agreed]) -> Json:
    """A game from a store of format 1, as it would be stored today."""
    return _stored(replayed(_terms(agreed), _limited(choices)))


def _terms(agreed: Agreed) -> Terms:
    given: Json = {**agreed}
    options = table_named(given.pop("table")).options
    terms = Terms(**given, **options)
    check_choice("against", terms.against, BUILT_IN)  # A bot's module is not for the web to name.
    check_seed(terms.seed)
    if not isinstance(terms.score, str | None) or not isinstance(terms.cards, str | None):
        raise CribbageError("Give a game's score and cards as text.")
    return terms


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


def _frames(events: Sequence[ev.Event], watched: int) -> list[Json]:
    assert isinstance(events[0], ev.Started)
    film = Film(events[0])
    each = [list(film.follow(event)) for event in events]
    return [frame for frames in each[watched:] for frame in frames] or [film.frame()]


def _asked(question: Question, doubted: Cards) -> Json:
    if isinstance(question, ClaimQuestion):
        return {"kind": "claim", "task": f"{claim_task(question)}?"}
    asked = {
        "task": task_of(question),
        "meaning": what_is_asked(question),
        "doubt": {"cards": doubted, "words": doubt(question, doubted)} if doubted else None,
    }
    if isinstance(question, PlayView):
        return asked | {"kind": "card", "legal": question.legal, "size": 1, "count": question.count}
    return asked | {"kind": "toss", "legal": question.hand, "size": question.toss_size}


def _hint(controller: PlayController) -> Json:
    puzzle = controller.hint()
    return {
        "cards": puzzle.best,
        "blocks": as_json([hint_line(puzzle, with_tip=False), *why_best(puzzle)]),
    }


def _why(controller: PlayController) -> Json:
    if not (last := controller.last_choice()):
        raise CribbageError("You have made no choice yet.")
    return {"cards": [], "blocks": as_json(why_chosen(last))}
