"""What many decisions add up to: the loss for each, the costliest, and habits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import fsum
from statistics import fmean
from typing import TYPE_CHECKING

from cribopt._coach.decisions import CAUSES, PEG, SEVERITIES, TOSS, Decision
from cribopt._support.results import Result

if TYPE_CHECKING:
    from cribopt._coach.rating import Rating
    from cribopt._coach.record import Record

# About what a point is worth in chances, midway through an even game.
_A_POINT = 0.025
_COSTLIEST = 5
_TIMES_FOR_A_HABIT = 2


@dataclass(frozen=True, slots=True)
class Tally(Result):
    """Decisions of one kind. `loss` is the mean for each, and `win_loss` for each of `scored`.

    `mistakes` counts those of any severity, and the next three part them. The decisions without a
    score are judged by points, and lose `unscored_loss` each. Those with one lose `goal_loss`.
    """

    decisions: int
    mistakes: int
    loss: float | None
    scored: int
    win_loss: float | None
    inaccuracies: int = 0
    plain_mistakes: int = 0
    blunders: int = 0
    unscored_loss: float | None = None
    goal_loss: float | None = None


@dataclass(frozen=True, slots=True)
class Habit(Result):
    """A cause of mistakes that recurs. Its losses are totals, named as in a `Tally`. The last two
    are `unscored_loss` and `goal_loss` for each of the summary's `games`."""

    cause: str
    description: str
    times: int
    loss: float
    win_loss: float | None
    unscored_loss: float | None = None
    goal_loss: float | None = None
    points_a_game: float | None = None
    chance_a_game: float | None = None


@dataclass(frozen=True, slots=True)
class Summary(Result):
    """`mistakes` are the costliest: those with a score by winning chance, then others by points.
    `games` is how many games' worth of deals were graded."""

    discards: Tally
    pegging: Tally
    mistakes: tuple[Decision, ...]
    habits: tuple[Habit, ...]
    rating: "Rating | None" = None
    record: "Record | None" = None
    games: float = 1.0


def tallies(decisions: Sequence[Decision]) -> tuple[Tally, Tally]:
    """Of the tosses, and of the cards."""
    discards, pegging = (_tally([d for d in decisions if d.kind == kind]) for kind in (TOSS, PEG))
    return discards, pegging


def cost(decision: Decision) -> float:
    """In chances, for ordering decisions with and without a score."""
    return _A_POINT * decision.loss if decision.goal_loss is None else decision.goal_loss


def habit_cost(habit: Habit) -> float:
    return _A_POINT * (habit.unscored_loss or 0) + (habit.goal_loss or 0)


def summarise(decisions: Sequence[Decision], games: float = 1.0) -> Summary:
    habits = tuple(cause for cause in causes(decisions, games) if cause.times >= _TIMES_FOR_A_HABIT)
    return Summary(*tallies(decisions), _costliest(decisions), habits, games=games)


def by_cost(decisions: Sequence[Decision]) -> list[Decision]:
    """Every error: those that a summary lists, in its order, and then the rest by their cost."""
    listed = _costliest(decisions)
    ids = set(map(id, listed))
    rest = [each for each in decisions if each.cause and id(each) not in ids]
    return [*listed, *sorted(rest, key=cost, reverse=True)]


def _costliest(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """The worst with a score, and the worst without, since chances and points do not compare."""
    mistakes = [decision for decision in decisions if decision.cause]
    scored = [mistake for mistake in mistakes if mistake.win_loss is not None]
    others = [mistake for mistake in mistakes if mistake.win_loss is None]
    return (
        *nlargest(_COSTLIEST, scored, key=cost),
        *nlargest(_COSTLIEST, others, key=cost),
    )


def causes(decisions: Iterable[Decision], games: float) -> list[Habit]:
    """Every cause of a mistake, with the costliest first."""
    groups = defaultdict(list)
    for decision in decisions:
        if decision.cause:
            groups[decision.cause].append(decision)
    found = []
    for cause, mistakes in sorted(groups.items(), key=lambda group: -fsum(map(cost, group[1]))):
        chances = _chances(mistakes)
        unscored = fsum(_unscored(mistakes)) or None
        goal_loss = fsum(each.goal_loss or 0 for each in mistakes) or None
        habit = Habit(
            cause=cause,
            description=CAUSES[cause],
            times=len(mistakes),
            loss=fsum(each.loss for each in mistakes),
            win_loss=fsum(chances) if chances else None,
            unscored_loss=unscored,
            goal_loss=goal_loss,
            points_a_game=unscored and unscored / games,
            chance_a_game=goal_loss and goal_loss / games,
        )
        found.append(habit)
    return found


def _tally(decisions: Sequence[Decision]) -> Tally:
    chances, unscored = _chances(decisions), _unscored(decisions)
    minor, plain, worst = (sum(each.severity == s for each in decisions) for s in SEVERITIES)
    return Tally(
        decisions=len(decisions),
        mistakes=sum(decision.cause is not None for decision in decisions),
        loss=fmean(decision.loss for decision in decisions) if decisions else None,
        scored=len(chances),
        win_loss=fmean(chances) if chances else None,
        inaccuracies=minor,
        plain_mistakes=plain,
        blunders=worst,
        unscored_loss=fmean(unscored) if unscored else None,
        goal_loss=fsum(each.goal_loss or 0 for each in decisions) / len(chances)
        if chances
        else None,
    )


def _unscored(decisions: Iterable[Decision]) -> list[float]:
    return [decision.loss for decision in decisions if decision.win_loss is None]


def _chances(decisions: Iterable[Decision]) -> list[float]:
    return [decision.win_loss for decision in decisions if decision.win_loss is not None]
