"""Lessons, drawn in a terminal."""

from collections.abc import Callable, Sequence
from functools import partial

from cribopt._cli.output import say, write
from cribopt._cli.prompts import Quit, ask
from cribopt._coach.exercises import SHORT_GAME, Count, Exercise, Finish, Lay, Move, Toss
from cribopt._coach.lessons import BEFORE_THE_GAME, GAME, LESSONS, TITLES, Lesson
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.learning import LessonController, first_game
from cribopt._report.commentary import NAMES, Commentary
from cribopt._report.document.blocks import Heading, Rich
from cribopt._report.guide import AFTERWARDS, THE_SHOW, next_step, why_scored, why_shown
from cribopt._report.lessons import attempt_blocks, lesson_hint, question_of, setting_of
from cribopt._report.questions import game_question
from cribopt._report.text_board import board
from cribopt._rules import events as ev
from cribopt._rules.cards import pretty
from cribopt._rules.views import DiscardView, PlayView

_WELCOME = (
    "Type each answer and press Enter. You may also type hint for help, skip for the next "
    "lesson, or quit. For the meaning of a word, type ? and then the word."
)

_Commands = dict[str, Callable[[], None]]


class _Skipped(Exception):
    """The learner wants the next lesson."""


def run_lessons(names: Sequence[str], seed: int) -> None:
    say(_WELCOME)
    for name in names:
        write("\n")
        say(Heading(f"Lesson {list(TITLES).index(name) + 1} of {len(TITLES)}: {TITLES[name]}"))
        try:
            if name == GAME:
                _guide(PlayController(first_game(seed)))
            else:
                _teach(LESSONS[name])
        except _Skipped:
            continue
        except (Quit, KeyboardInterrupt) as stop:
            write("\n")
            say(f"To carry on from this lesson: cribopt learn {name}")
            if isinstance(stop, Quit):
                return
            raise


def _skip() -> None:
    raise _Skipped


def _teach(lesson: Lesson) -> None:
    controller = LessonController(lesson)
    while step := controller.step:
        exercise = step.exercise
        say(Rich(step.teaching))
        write(f"\n{_drawn(exercise)}\n")
        say(question_of(exercise))
        commands: _Commands = {"hint": partial(say, lesson_hint(exercise)), "skip": _skip}
        while controller.step is step:
            say(*attempt_blocks(ask(_prompt(exercise), controller.answer, commands)))
        if controller.step:
            write("\n")


def _drawn(exercise: Exercise) -> str:
    lines = setting_of(exercise)
    if isinstance(exercise, Move | Finish):
        lanes = zip(NAMES[2].lanes, (exercise.yours, exercise.theirs), strict=True)
        lines = [board(list(lanes), SHORT_GAME), *lines]
    elif isinstance(exercise, Count):
        score = exercise.score()
        starter = f", with starter {pretty([score.starter])}" if score.starter else ""
        lines = [f"    {pretty(score.hand)}{starter}"]
    else:
        count = f"The count is {exercise.view.count}. " if isinstance(exercise, Lay) else ""
        lines.append(f"{count}You hold {pretty(exercise.view.hand)}.")
    return "\n".join(lines)


def _prompt(exercise: Exercise) -> str:
    if isinstance(exercise, Move | Finish | Count):
        return "Your answer:"
    return "Two ranks, such as 3 J:" if isinstance(exercise, Toss) else "Its rank, such as 4 or Q:"


def _guide(controller: PlayController) -> None:
    say(Rich(BEFORE_THE_GAME))
    _pause("to start")
    started, told = controller.events[0], 0
    assert isinstance(started, ev.Started)
    commentary = Commentary(started)
    while not controller.result:
        controller.advance()
        told = _tell(commentary, controller.events, told)
        if isinstance(view := controller.question, DiscardView | PlayView):
            guide = partial(say, f"Guide: {next_step(view)}")
            guide()
            commands: _Commands = {
                "hint": guide,
                "board": lambda: write(commentary.board()),
                "skip": _skip,
            }
            ask(game_question(view), controller.answer, commands)
    _tell(commentary, controller.events, told)
    write("\n")
    say(f"{AFTERWARDS} For one with no guide:\ncribopt play --against {controller.terms.against}")


def _tell(commentary: Commentary, events: Sequence[ev.Event], told: int) -> int:
    """The commentary on what follows the events already `told`, broken by the guide's remarks."""
    first_show = next((at for at, each in enumerate(events) if isinstance(each, ev.Shown)), None)
    for at in range(told, len(events)):
        event, before = events[at], events[at - 1]
        if isinstance(event, ev.Scored):
            write(commentary.tell(events[told : at + 1]))
            told = at + 1
            if isinstance(before, ev.Shown):
                say(*why_shown(before))
            else:
                say("\n".join(f"Guide: {line}" for line in why_scored(events, at)))
        elif at == first_show or (isinstance(event, ev.Dealt) and at > 1):
            write(commentary.tell(events[told:at]))
            told = at
            if at == first_show:
                say(f"Guide: {THE_SHOW}")
            _pause("to go on")
    write(commentary.tell(events[told:]))
    return len(events)


def _pause(purpose: str) -> None:
    ask(f"Press Enter {purpose}.", str, {"skip": _skip})
