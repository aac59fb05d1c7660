"""The lessons, and the guide to a first game."""

from collections.abc import Sequence

from cribopt._coach.exercises import SHORT_GAME, Count, Exercise, Finish, Move, Toss
from cribopt._coach.lessons import LESSONS
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.learning import TRIES, Attempt, LessonController, first_game
from cribopt._report.commentary import NAMES
from cribopt._report.guide import AFTERWARDS, THE_SHOW, latest_points, next_step, since_your_move
from cribopt._report.lessons import attempt_blocks, lesson_hint, question_of, setting_of
from cribopt._rules.position import Pegs
from cribopt._rules.record import Choice
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.errors import check_choice, check_range
from cribopt._support.seeds import check_seed
from cribopt._web.blocks import Json, as_json
from cribopt._web.plays import names_around, play_json

# Far more than a short game has, even with many an undo.
_MOST_CHOICES = 1500


def lesson(name: str, number: int = 0, answers: Sequence[str] = ()) -> Json:
    """One step of a lesson, with a `verdict` on the last of any `answers` to it.

    `**` marks the new words in its `teaching`. Once the step is over, the table shows the answer.
    """
    check_choice("name", name, LESSONS)
    check_range("number", number, 0, len(LESSONS[name].steps) - 1)
    check_range("The number of answers", len(answers), 0, TRIES)
    controller = LessonController(LESSONS[name], number)
    teaching, exercise = LESSONS[name].steps[number]
    attempt = None
    for answer in answers:
        if controller.number == number:
            attempt = controller.answer(answer)
    return _table(exercise, is_over=controller.number > number) | {
        "teaching": teaching,
        "setting": " ".join(setting_of(exercise)[-1:]),
        "task": question_of(exercise),
        "hint": lesson_hint(exercise),
        "verdict": attempt and _verdict(attempt),
    }


def guide(seed: int, choices: Sequence[Choice] = ()) -> Json:
    """For the first game, as it stands after its `choices`: what to do `next`, why points have
    `just` been scored, and all the `points` of the latest deal. `show` is for while that is on."""
    check_seed(seed)
    check_range("The number of choices in a game", len(choices), 0, _MOST_CHOICES)
    controller = PlayController(first_game(seed), choices)
    view, events = controller.question, controller.events
    to_do = next_step(view) if isinstance(view, DiscardView | PlayView) else ""
    return {
        "next": AFTERWARDS if controller.result else to_do,
        "just": [] if controller.result else since_your_move(events),
        "points": as_json(latest_points(events)),
        "show": THE_SHOW,
    }


def _verdict(attempt: Attempt) -> Json:
    blocks = as_json(attempt_blocks(attempt))
    return {"is_right": attempt.is_right, "is_last": attempt.is_last, "blocks": blocks}


def _table(exercise: Exercise, is_over: bool) -> Json:
    if isinstance(exercise, Move | Finish):
        yours = exercise.yours
        if is_over:
            yours = yours.moved_to(exercise.answer if isinstance(exercise, Move) else SHORT_GAME)
        # Each peg keeps its place in the pair, so that the page moves only one.
        return {"kind": "number", "board": _board(yours, exercise.theirs, is_swapped=is_over)}
    if isinstance(exercise, Count):
        score = exercise.score()
        return {"kind": "number", "cards": score.hand, "starter": score.starter}
    best = exercise.best if is_over else ()
    if isinstance(exercise, Toss):
        held = exercise.view.hand
        choice = {"legal": held, "size": exercise.view.toss_size, "best": best}
        return {"kind": "toss", "cards": held, **choice}
    view = exercise.view
    play = play_of(view).lay(*best) if best else play_of(view)
    return {
        "kind": "card",
        "cards": [None if card in best else card for card in view.hand],
        "legal": view.legal,
        "size": 1,
        "play": play_json(play, names_around(play.variant, view.seat)),
    }


def _board(yours: Pegs, theirs: Pegs, is_swapped: bool) -> Json:
    return {
        "pegs": [yours[::-1] if is_swapped else yours[:], theirs[:]],
        "scores": [yours.front, theirs.front],
        "sides": NAMES[2].sides,
        "target": SHORT_GAME,
    }
