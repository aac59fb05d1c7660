"""What many decisions add up to: the loss for each, the costliest, and habits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import fsum
from statistics import fmean

from cribopt._coach.decisions import CAUSES, PEG, TOSS, Decision
from cribopt._support.results import Result

_COSTLIEST = 5
_TIMES_FOR_A_HABIT = 2


@dataclass(frozen=True, slots=True)
class Tally(Result):
    """Decisions of one kind. `loss` is the mean for each, and `win_loss` for each of `scored`."""

    decisions: int
    mistakes: int
    loss: float | None
    scored: int
    win_loss: float | None


@dataclass(frozen=True, slots=True)
class Habit(Result):
    """A cause of mistakes that recurs. `loss` and `win_loss` are totals."""

    cause: str
    description: str
    times: int
    loss: float
    win_loss: float | None


@dataclass(frozen=True, slots=True)
class Summary(Result):
    """`mistakes` are the costliest: those with a score by winning chance, then others by points."""

    discards: Tally
    pegging: Tally
    mistakes: tuple[Decision, ...]
    habits: tuple[Habit, ...]


def summarise(decisions: Sequence[Decision]) -> Summary:
    discards, pegging = (_tally([d for d in decisions if d.kind == kind]) for kind in (TOSS, PEG))
    habits = tuple(cause for cause in causes(decisions) if cause.times >= _TIMES_FOR_A_HABIT)
    return Summary(discards, pegging, _costliest(decisions), habits)


def _costliest(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """The worst with a score, and the worst without, since chances and points do not compare."""
    mistakes = [decision for decision in decisions if decision.cause]
    scored = [mistake for mistake in mistakes if mistake.win_loss is not None]
    others = [mistake for mistake in mistakes if mistake.win_loss is None]
    return (
        *nlargest(_COSTLIEST, scored, key=lambda mistake: (mistake.win_loss, mistake.loss)),
        *nlargest(_COSTLIEST, others, key=lambda mistake: mistake.loss),
    )


def causes(decisions: Iterable[Decision]) -> list[Habit]:
    """Every cause of a mistake, with the one that cost most points first."""
    groups = defaultdict(list)
    for decision in decisions:
        if decision.cause:
            groups[decision.cause].append(decision)
    found = []
    for cause, mistakes in groups.items():
        points, chances = fsum(each.loss for each in mistakes), _chances(mistakes)
        chance = fsum(chances) if chances else None
        found.append(Habit(cause, CAUSES[cause], len(mistakes), points, chance))
    return sorted(found, key=lambda habit: -habit.loss)


def _tally(decisions: Sequence[Decision]) -> Tally:
    chances = _chances(decisions)
    return Tally(
        decisions=len(decisions),
        mistakes=sum(decision.cause is not None for decision in decisions),
        loss=fmean(decision.loss for decision in decisions) if decisions else None,
        scored=len(chances),
        win_loss=fmean(chances) if chances else None,
    )


def _chances(decisions: Iterable[Decision]) -> list[float]:
    return [decision.win_loss for decision in decisions if decision.win_loss is not None]
