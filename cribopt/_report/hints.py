"""Advice in a line, for a person who is in the middle of a game."""

from cribopt._controllers.hint import CardHint, TossHint
from cribopt._report.numbers import percent, signed
from cribopt._rules.cards import pretty


def hint_line(hint: TossHint | CardHint) -> str:
    chance = "" if hint.win is None else f", {percent(hint.win)} to win"
    if isinstance(hint, TossHint):
        advice = f"toss {pretty(hint.toss)} and keep {pretty(hint.keep)}"
        return f"Hint: {advice} ({signed(hint.points)} points{chance})."
    if hint.points is None:
        return f"Hint: lay {pretty([hint.card])}, by rule of thumb. This play is not solved."
    worth = f"{signed(hint.points)} points in the rest of the play"
    return f"Hint: lay {pretty([hint.card])} ({worth}{chance})."
