"""How long `cribopt learn` should take a beginner, from what they must read and do.

    python benchmarks/learning.py [GAMES]

This is a model, not a trial with people. The learner misses every third exercise once, and in the
guided game does as the guide says.
"""

import io
import re
import statistics
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

from cribopt._cli import lesson_screen, prompts
from cribopt._coach.exercises import Count, Lay, Toss
from cribopt._coach.lessons import GAME, LESSONS
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.learning import first_game, guided_choice
from cribopt._rules.cards import spelled
from cribopt._rules.notation import without
from cribopt._rules.views import DiscardView

WORDS_A_MINUTE = 200
# Thinking and typing, apart from reading.
SECONDS = {"exercise": 10, "toss": 15, "card": 4, "pause": 1}


def minutes(names, seed, reply):
    """`reply` gives what is typed at a prompt, and what kind of thing that is."""
    seconds = 0

    def answer_to(question):
        nonlocal seconds
        print(question)
        typed, kind = reply(question)
        seconds += SECONDS[kind]
        return typed

    with patch.object(prompts, "_answer_to", answer_to), redirect_stdout(io.StringIO()) as said:
        lesson_screen.run_lessons(names, seed)
    return len(re.findall("[A-Za-z][a-z'-]+", said.getvalue())) / WORDS_A_MINUTE + seconds / 60


def lesson_answers():
    exercises = [step.exercise for lesson in LESSONS.values() for step in lesson.steps]
    for at, exercise in enumerate(exercises):
        if isinstance(exercise, Toss | Lay):
            wrong = without(exercise.view.hand, exercise.best)[: len(exercise.best)]
            wrong, right = spelled(wrong), spelled(exercise.best)
        else:
            total = exercise.score().total if isinstance(exercise, Count) else exercise.answer
            wrong, right = str(total - 2), str(total)
        yield from [wrong, right] if at % 3 == 2 else [right]


def game(seed):
    """Its minutes, and whether the learner won."""
    twin = PlayController(first_game(seed))

    def reply(question):
        if question.startswith("Press Enter"):
            return "", "pause"
        twin.advance()
        view = twin.question
        is_toss = isinstance(view, DiscardView)
        cards = guided_choice(view)
        twin.answer(spelled(cards))
        return spelled(cards), "toss" if is_toss else "card"

    taken = minutes([GAME], seed, reply)
    twin.advance()
    return taken, twin.result.winner == 0


def main(games=40):
    answers = lesson_answers()
    lessons = minutes(list(LESSONS), 0, lambda _: (next(answers), "exercise"))
    times, wins = zip(*map(game, range(int(games))), strict=True)
    middle, long = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"The lessons take {lessons:.1f} minutes.")
    print(f"The game takes {middle:.1f}, and 19 in 20 are over within {long:.1f}.")
    print(f"The learner wins {sum(wins) / len(wins):.0%} of {len(wins)} games.")


if __name__ == "__main__":
    main(*sys.argv[1:])
