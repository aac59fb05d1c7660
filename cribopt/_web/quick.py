"""Saying where advice is quick, as it is in a browser."""

from cribopt._analysis.winning.goals import chances_are
from cribopt._coach.puzzles import CardPuzzle, Puzzle
from cribopt._support.effort import is_quick

_ROUGHER = "rougher than the full search, which a browser cannot run."
QUICK_ADVICE = f"This advice is quick: {_ROUGHER}"


def quick_note(puzzle: Puzzle) -> list[str]:
    """A line to end the advice with, if it needs one."""
    is_learnt = isinstance(puzzle, CardPuzzle) or puzzle.ranking.chances == chances_are(True)
    return [QUICK_ADVICE] * (is_quick() and is_learnt)


def quick_grades() -> str:
    return f"\nGrades of cards, and of the last holes, are quick: {_ROUGHER}" * is_quick()
