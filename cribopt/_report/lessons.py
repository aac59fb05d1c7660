"""A lesson's questions, and what its answers earn, in words."""

from collections.abc import Iterator, Sequence

from cribopt._coach.exercises import (
    SHORT_GAME,
    Count,
    Exercise,
    Finish,
    Lay,
    Move,
    Toss,
    richest_keep,
)
from cribopt._controllers.learning import Attempt
from cribopt._report.commentary import Commentary
from cribopt._report.document.blocks import Block
from cribopt._report.guide import why_scored
from cribopt._report.hints import nudge
from cribopt._report.near_misses import hand_rulings, ruling
from cribopt._report.score import aloud, items_table
from cribopt._rules import events as ev
from cribopt._rules.cards import named, pretty
from cribopt._rules.show import HandScore


def setting_of(exercise: Exercise) -> list[str]:
    """What has happened so far, a line for each thing."""
    match exercise:
        case Move(yours, _, points):
            return [f"You are on hole {yours.front}, and score {points}."]
        case Finish(yours, theirs):
            return [f"You are on hole {yours.front}, and the computer is on {theirs.front}."]
        case Toss():
            return ["You are pone, so the crib is theirs."]
        case Lay():
            events = exercise.game().events
            return _heard(events[0], [each for each in events if _is_in_the_play(each)])
    return []


def question_of(exercise: Exercise) -> str:
    match exercise:
        case Move():
            return "Which hole does your back peg jump to?"
        case Finish():
            return f"How many points do you need to win this game to {SHORT_GAME}?"
        case Count(crib=crib):
            return f"How many points is this {'crib' if crib else 'hand'}?"
        case Toss():
            return "Toss the two cards that leave you the most points."
    return f"Lay the card that {'scores' if len(exercise.view.legal) > 1 else 'fits'}."


def lesson_hint(exercise: Exercise) -> str:
    """Something that narrows the answer without giving it."""
    match exercise:
        case Move(yours, _, points):
            return f"Hint: go {points} holes on from hole {yours.front}."
        case Finish(yours):
            return f"Hint: how far is it from hole {yours.front} to hole {SHORT_GAME}?"
        case Count():
            return nudge(exercise.score())
        case Toss():
            most, first = richest_keep(exercise.view).total, pretty(exercise.best[:1])
            return f"Hint: you can keep {most} points. One card to toss is {first}."
    view = exercise.view
    counts = (f"{pretty([card])} makes {view.count + card.value}" for card in view.hand)
    return f"Hint: {', '.join(counts)}. Look at the last cards laid, too."


def attempt_blocks(attempt: Attempt) -> Iterator[Block]:
    """A first miss gets help. Otherwise the answer is given, with its reasons."""
    if not attempt.is_last:
        yield f"Not quite. {_help(attempt)} Try again."
        return
    exercise, verdict = attempt.exercise, "Right." if attempt.is_right else "No."
    match exercise:
        case Move(yours, _, points):
            yield f"{verdict} {points} holes past hole {yours.front} is hole {exercise.answer}."
        case Finish():
            yield f"{verdict} You need {exercise.answer}, before the computer gets there."
        case Count():
            assert attempt.score
            yield from _counted(f"{verdict} It scores {attempt.score.total}.", attempt.score)
        case Toss():
            keep, toss = richest_keep(exercise.view), named(exercise.best)
            yield from _counted(f"{verdict} Tossing {toss} keeps {keep.total} points.", keep)
        case Lay():
            card = "" if attempt.is_right else f" It is {pretty(exercise.best)}."
            yield "\n".join([verdict + card, *_what_follows(exercise)])


def _help(attempt: Attempt) -> str:
    exercise, score = attempt.exercise, attempt.score
    if score and score.claim_cause:
        return f"Most likely: {ruling(score.claim_cause)}"
    if score and isinstance(exercise, Toss):
        return f"{named(score.hand)} scores {score.total}. {lesson_hint(exercise)}"
    return lesson_hint(exercise)


def _counted(opening: str, score: HandScore) -> Iterator[Block]:
    yield "\n".join([opening, aloud(score.items), *hand_rulings(score)])
    if len(score.items) > 1:
        yield items_table(score.items)


def _what_follows(exercise: Lay) -> list[str]:
    game = exercise.game()
    events = game.play(exercise.best)
    reasons = [line for at in range(len(events)) for line in why_scored(events, at)]
    gos = [each for each in events if isinstance(each, ev.SaidGo)]
    return [*_heard(game.events[0], gos), *reasons]


def _is_in_the_play(event: ev.Event) -> bool:
    return isinstance(event, ev.Laid | ev.SaidGo | ev.WonGo)


def _heard(started: ev.Event, events: Sequence[ev.Event]) -> list[str]:
    assert isinstance(started, ev.Started)
    commentary = Commentary(started)
    return [line for event in events for line in commentary.hear(event)]
