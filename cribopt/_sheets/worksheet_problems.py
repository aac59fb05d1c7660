"""Seeded problems for a class: cards are dealt until they show what a problem is there to teach."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK, JACK, Card, in_order
from cribopt._rules.position import LISTED_ROLES
from cribopt._rules.show import HandScore, combinations
from cribopt._rules.variant import CRIB_SIZE, Variant

LEVELS = ("Easy", "Medium", "Hard")


class _Lesson(NamedTuple):
    crib: bool
    shows: Callable[[HandScore], bool]


def _has(counted: HandScore, **least: int) -> bool:
    return Counter(item.kind for item in counted.items) >= Counter(least)


def _only(counted: HandScore, **exactly: int) -> bool:
    return Counter(item.kind for item in counted.items) == Counter(exactly)


def misses_crib_flush(counted: HandScore) -> bool:
    """Whether this crib would have had a flush as a hand."""
    as_hand = combinations(counted.hand, counted.starter)
    return counted.crib and as_hand != counted.items


def jack_was_cut(counted: HandScore) -> bool:
    return counted.starter is not None and counted.starter.rank == JACK


def _has_long_fifteen(counted: HandScore) -> bool:
    return any(item.kind == "fifteen" and len(item.cards) > 3 for item in counted.items)


_LESSONS: tuple[tuple[_Lesson, ...], ...] = (
    (
        _Lesson(False, lambda it: _only(it, fifteen=1) and len(it.items[0].cards) == 2),
        _Lesson(False, lambda it: _only(it, fifteen=1, pair=1) and not _has_long_fifteen(it)),
        _Lesson(True, lambda it: _only(it, fifteen=1, run=1) and not _has_long_fifteen(it)),
        _Lesson(False, lambda it: _only(it, fifteen=3) and not _has_long_fifteen(it)),
    ),
    (
        _Lesson(False, lambda it: _has(it, fifteen=2, nobs=1) and it.total < 10),
        _Lesson(False, lambda it: _has(it, fifteen=1, flush=1) and it.total < 10),
        _Lesson(True, lambda it: _has(it, fifteen=1, pair=3) and it.total < 14),
        _Lesson(False, lambda it: _has(it, fifteen=1, run=2) and it.total < 14),
    ),
    (
        _Lesson(True, lambda it: misses_crib_flush(it) and _has(it, fifteen=2, run=1)),
        _Lesson(False, lambda it: jack_was_cut(it) and _has_long_fifteen(it) and it.total > 7),
        _Lesson(False, lambda it: 14 <= it.total < 20 and _has(it, fifteen=2, run=2)),
        _Lesson(True, lambda it: it.total > 20),
    ),
)


def counting_problems(rng: Random, variant: Variant) -> list[list[HandScore]]:
    """Hands and cribs for each of `LEVELS`, those with the least to find first."""
    *easier, hard = _LESSONS
    if variant.kept < CRIB_SIZE:  # No hand of three is hard to count.
        hard = tuple(lesson._replace(crib=True) for lesson in hard)
    return [
        sorted((_deal_for(each, variant, rng) for each in lessons), key=lambda it: len(it.items))
        for lessons in (*easier, hard)
    ]


def _deal_for(lesson: _Lesson, variant: Variant, rng: Random) -> HandScore:
    while True:
        starter, *held = rng.sample(DECK, (CRIB_SIZE if lesson.crib else variant.kept) + 1)
        items = combinations(held, starter, crib=lesson.crib)
        total = sum(item.points for item in items)
        counted = HandScore(total, items, in_order(held), starter, lesson.crib)
        if lesson.shows(counted):
            return counted


class Choice(NamedTuple):
    """A deal with one right answer. The `rival` is the toss that tempts most."""

    cards: tuple[Card, ...]
    role: str
    best: TossValue
    rival: TossValue


# In points a deal: a lead that anyone can see, and the least that makes a fair question.
_PLAIN_LEAD, _FAIR_LEAD = 2.0, 0.3


def discard_problems(rng: Random, model: Model) -> list[list[Choice]]:
    """A deal for each seat at each of `LEVELS`.

    An easy one has a plain answer, a medium one a close rival, and in a hard one the best toss
    gives up the best hand.
    """

    def deal_for(level: int, role: str) -> Choice:
        while True:
            cards = in_order(rng.sample(DECK, model.variant.dealt))
            tosses = rank_discards(cards, role=role, **model.options).seat(role)
            best, second = tosses[:2]
            greedy = max(tosses, key=lambda toss: round(toss.hand, 9))
            if second.behind < _FAIR_LEAD:
                continue
            if level == 0 and greedy is best and second.behind >= _PLAIN_LEAD:
                return Choice(cards, role, best, second)
            if level == 1 and greedy is best and second.behind < _PLAIN_LEAD / 2:
                return Choice(cards, role, best, second)
            if level == 2 and greedy.hand - best.hand >= _FAIR_LEAD:
                return Choice(cards, role, best, greedy)

    return [[deal_for(level, role) for role in LISTED_ROLES] for level in range(len(LEVELS))]
