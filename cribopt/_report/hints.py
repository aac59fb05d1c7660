"""Advice in a line, for a person who is in the middle of a game."""

from cribopt._controllers.hint import CardHint, TossHint
from cribopt._report.numbers import chance, signed
from cribopt._rules.cards import pretty


def hint_line(hint: TossHint | CardHint) -> str:
    to_win = f"{chance(hint.win)} to win"
    if isinstance(hint, TossHint):
        advice = f"toss {pretty(hint.toss)} and keep {pretty(hint.keep)}"
        return f"Hint: {advice} ({signed(hint.points)} points, {to_win})."
    worth = f"{signed(hint.points)} points in the rest of the play"
    return f"Hint: lay {pretty([hint.card])} ({worth}, {to_win})."
