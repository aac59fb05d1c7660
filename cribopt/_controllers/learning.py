"""A beginner's lessons, and the terms of their first game, and its guide's choices."""

from typing import NamedTuple

from cribopt._analysis.winning.goals import WIN
from cribopt._coach.exercises import SHORT_GAME, Count, Exercise, Lay, Toss, richest_keep
from cribopt._coach.lessons import Lesson, Step
from cribopt._coach.puzzles import TossPuzzle
from cribopt._controllers.against_computer import Terms
from cribopt._controllers.hint import puzzle_at
from cribopt._controllers.questions import make_move, read_claim
from cribopt._rules.cards import Card, Cards
from cribopt._rules.notation import without
from cribopt._rules.record import choices_in
from cribopt._rules.show import HandScore, meant, score_hand
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.errors import CribbageError, quoted

TRIES = 2
_FIRST_OPPONENT = "novice"


class Attempt(NamedTuple):
    """An answer, judged. After the last try, the lesson goes on whether it is right or not."""

    exercise: Exercise
    is_right: bool
    is_last: bool = True
    score: HandScore | None = None  # The hand with its claim, or the cards that were kept.


class LessonController:
    """`answer` the exercise of each `step`, until there is none."""

    def __init__(self, lesson: Lesson, number: int = 0) -> None:
        self.lesson, self.number, self._tries = lesson, number, 0

    @property
    def step(self) -> Step | None:
        steps = self.lesson.steps
        return steps[self.number] if self.number < len(steps) else None

    def answer(self, text: str) -> Attempt:
        """An answer that is refused changes nothing, and uses up no try."""
        if (step := self.step) is None:
            raise CribbageError("This lesson has no question left.")
        attempt = _judged(step.exercise, text.strip())
        self._tries += 1
        if not attempt.is_right and self._tries < TRIES:
            return attempt._replace(is_last=False)
        self.number, self._tries = self.number + 1, 0
        return attempt


def first_game(seed: int) -> Terms:
    return Terms(seed, against=_FIRST_OPPONENT, target=SHORT_GAME)


def guided_choice(view: DiscardView | PlayView) -> Cards:
    """The toss or card with the most points that are certain, since a beginner can see those.

    The engine breaks ties, and its own best stands in for a choice that it would call an error.
    """
    puzzle = puzzle_at(view, WIN)
    if isinstance(puzzle, TossPuzzle):
        choices = [row.toss for row in puzzle.options]
    else:
        choices = [(row.card,) for row in puzzle.options]
    richest = max(choices, key=lambda choice: certain_points(view, choice))
    return puzzle.best if puzzle.judge(richest).severity else richest


def certain_points(view: DiscardView | PlayView, choice: Cards) -> int:
    """What a toss keeps before the cut, or what a card scores at once."""
    if isinstance(view, DiscardView):
        return score_hand(without(view.hand, choice)).total
    return play_of(view).points_with_go(*choice)


def _judged(exercise: Exercise, text: str) -> Attempt:
    if isinstance(exercise, Toss | Lay):
        return _chosen(exercise, text)
    if not text.isdecimal():
        problem = f"{quoted(text)} is not a number. " if text else ""
        raise CribbageError(f"{problem}Type a number, such as 3.")
    if isinstance(exercise, Count):
        claim = read_claim(text)
        score = exercise.score(claim)
        return Attempt(exercise, meant(claim) == score.total, score=score)
    return Attempt(exercise, text.lstrip("0") == str(exercise.answer))


def _chosen(exercise: Toss | Lay, text: str) -> Attempt:
    (chosen,) = choices_in(make_move(exercise.game(), text))
    if isinstance(exercise, Toss):
        kept = score_hand(without(exercise.view.hand, str(chosen)))
        return Attempt(exercise, kept.total == richest_keep(exercise.view).total, score=kept)
    points = play_of(exercise.view).points_with_go
    return Attempt(exercise, points(Card(str(chosen))) == points(*exercise.best))
