"""Hands to count: cards are dealt until they show what a problem is there to teach."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from cribopt._rules.cards import DECK, Cards, in_order
from cribopt._rules.near_misses import in_the_show, other_jack
from cribopt._rules.show import HandScore, combinations
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._sheets.worksheet.dealing import deal_levels
from cribopt._sheets.worksheet.plan import Plan

_EVERY_KIND = ("fifteen", "pair", "run", "flush", "nobs")
# What a class has met by each topic. Nothing else may score, or nearly score.
MET = {
    "pairs-and-fifteens": _EVERY_KIND[:2],
    "runs": _EVERY_KIND[:3],
    "flush-and-nobs": _EVERY_KIND,
    None: _EVERY_KIND,
}
_MISSED = {
    "high-ace": "run",
    "crib-flush": "flush",
    "starter-flush": "flush",
    "starter-jack": "nobs",
    "other-jack": "nobs",
}


class _Lesson(NamedTuple):
    crib: bool
    shows: Callable[[HandScore], bool]


_hand, _crib = partial(_Lesson, False), partial(_Lesson, True)


def _has(counted: HandScore, **least: int) -> bool:
    return Counter(item.kind for item in counted.items) >= Counter(least)


def _only(counted: HandScore, **exactly: int) -> bool:
    return Counter(item.kind for item in counted.items) == Counter(exactly)


def _nearly(counted: HandScore, kind: str) -> bool:
    return any(miss.kind == kind for miss in counted.near_misses)


def _longest(counted: HandScore, kind: str) -> int:
    """The most cards in one combination of a kind."""
    return max((len(item.cards) for item in counted.items if item.kind == kind), default=0)


def _has_long_fifteen(counted: HandScore) -> bool:
    return _longest(counted, "fifteen") > 3


def _is_plain(counted: HandScore, most: int) -> bool:
    """Whether there are at most so many things to find, and no traps."""
    return len(counted.items) <= most and not (counted.near_misses or _has_long_fifteen(counted))


def _is_full_flush(counted: HandScore) -> bool:
    return _longest(counted, "flush") > len(counted.hand)


# A seed's worksheet depends on these lessons and their order, and teachers keep their seeds.
_MIXED = (
    (
        _hand(lambda it: _only(it, fifteen=1) and _longest(it, "fifteen") == 2),
        _hand(lambda it: _only(it, fifteen=1, pair=1) and not _has_long_fifteen(it)),
        _crib(lambda it: _only(it, fifteen=1, run=1) and not _has_long_fifteen(it)),
        _hand(lambda it: _only(it, fifteen=3) and not _has_long_fifteen(it)),
    ),
    (
        _hand(lambda it: _has(it, fifteen=2, nobs=1) and it.total < 10),
        _hand(lambda it: _has(it, fifteen=1, flush=1) and it.total < 10),
        _crib(lambda it: _has(it, fifteen=1, pair=3) and it.total < 14),
        _hand(lambda it: _has(it, fifteen=1, run=2) and it.total < 14),
    ),
    (
        _crib(lambda it: _nearly(it, "crib-flush") and _has(it, fifteen=2, run=1)),
        _hand(lambda it: _nearly(it, "starter-jack") and _has_long_fifteen(it) and it.total > 7),
        _hand(lambda it: 14 <= it.total < 20 and _has(it, fifteen=2, run=2)),
        _crib(lambda it: it.total > 20),
    ),
)
_PAIRS_AND_FIFTEENS = (
    (
        _hand(lambda it: _only(it, fifteen=1) and _longest(it, "fifteen") == 2),
        _hand(lambda it: _only(it, pair=1)),
        _hand(lambda it: _only(it, fifteen=1, pair=1) and _longest(it, "fifteen") == 2),
        _hand(lambda it: _only(it, fifteen=2) and _longest(it, "fifteen") == 2),
    ),
    (
        _hand(lambda it: _only(it, fifteen=2) and _longest(it, "fifteen") == 3),
        _hand(lambda it: _has(it, pair=2) and not _has(it, pair=3) and _is_plain(it, 4)),
        _hand(lambda it: _only(it, fifteen=3, pair=1) and not _has_long_fifteen(it)),
        _hand(lambda it: _has(it, pair=3) and _is_plain(it, 4)),
    ),
    (
        _hand(lambda it: _has(it, fifteen=3) and _has_long_fifteen(it)),
        _hand(lambda it: _has(it, fifteen=3, pair=3)),
        _hand(lambda it: _has(it, fifteen=2, pair=1) and _has_long_fifteen(it)),
        _hand(lambda it: _has(it, fifteen=4, pair=2)),
    ),
)
_RUNS = (
    (
        _hand(lambda it: _only(it, run=1) and it.total == 3 and _is_plain(it, 1)),
        _hand(lambda it: _only(it, run=1, fifteen=1) and it.total == 5 and _is_plain(it, 2)),
        _hand(lambda it: _longest(it, "run") == 4 and _is_plain(it, 2)),
        _hand(lambda it: _has(it, run=1) and _longest(it, "fifteen") == 2 and _is_plain(it, 2)),
    ),
    (
        _hand(lambda it: _only(it, run=2, pair=1) and _is_plain(it, 3)),
        _hand(lambda it: _has(it, run=1, fifteen=2) and _is_plain(it, 3)),
        _hand(lambda it: _longest(it, "run") > len(it.hand) and _is_plain(it, 3)),
        _hand(lambda it: _has(it, run=2, fifteen=1) and _is_plain(it, 5)),
    ),
    (
        _hand(lambda it: _nearly(it, "high-ace") and not _has(it, run=1) and it.total > 3),
        _hand(lambda it: _has(it, run=2, fifteen=2) and _longest(it, "run") == 4),
        _hand(lambda it: _has(it, run=3, pair=3)),
        _hand(lambda it: _has(it, run=4)),
    ),
)
_FLUSH_AND_NOBS = (
    (
        _hand(lambda it: _has(it, flush=1) and not _is_full_flush(it) and _is_plain(it, 1)),
        _hand(lambda it: _has(it, nobs=1) and _is_plain(it, 2)),
        _hand(lambda it: _is_full_flush(it) and _is_plain(it, 2)),
        _hand(lambda it: _has(it, nobs=1, pair=1) and _is_plain(it, 3)),
    ),
    (
        _crib(lambda it: _has(it, flush=1, fifteen=1) and _is_plain(it, 3)),
        _hand(lambda it: _nearly(it, "other-jack") and _has(it, flush=1) and len(it.items) < 4),
        _hand(lambda it: _nearly(it, "starter-flush") and 0 < len(it.items) < 4),
        _hand(lambda it: _has(it, nobs=1, run=1) and _is_plain(it, 4)),
    ),
    (
        _crib(lambda it: _nearly(it, "crib-flush") and len(it.items) > 2),
        _hand(lambda it: _nearly(it, "starter-jack") and len(it.items) > 3),
        _hand(lambda it: _has(it, flush=1, nobs=1, fifteen=1)),
        _hand(lambda it: _nearly(it, "starter-flush") and _has(it, nobs=1) and len(it.items) > 3),
    ),
)
_LESSONS = dict(zip(MET, (_PAIRS_AND_FIFTEENS, _RUNS, _FLUSH_AND_NOBS, _MIXED), strict=True))


def deal_hands(rng: Random, variant: Variant, plan: Plan) -> list[list[HandScore]]:
    """Hands and cribs for each level. On the usual worksheet, the least to find comes first."""
    *easier, hard = map(list, _LESSONS[plan.topic])
    if variant.kept < CRIB_SIZE:  # No hand of three is hard to count.
        hard = [lesson._replace(crib=True) for lesson in hard]
    deal = partial(_deal, rng, variant, plan.topic)
    new_ranks = not plan.has_usual_problems
    levels = deal_levels((*easier, hard), plan.hands, deal, _cards_of, new_ranks=new_ranks)
    if plan.has_usual_problems:
        return [sorted(level, key=lambda it: len(it.items)) for level in levels]
    # In order, the hands of one topic would give away their totals: 2, 2, 2, 4, 4, 4.
    return [rng.sample(level, len(level)) for level in levels]


def _cards_of(counted: HandScore) -> Cards:
    return in_order((*counted.hand, *filter(None, [counted.starter])))


def _deal(rng: Random, variant: Variant, topic: str | None, lesson: _Lesson) -> HandScore:
    met = MET[topic]
    while True:
        starter, *held = rng.sample(DECK, (CRIB_SIZE if lesson.crib else variant.kept) + 1)
        hand = in_order(held)
        items = combinations(hand, starter, crib=lesson.crib)
        misses = tuple(in_the_show(hand, starter, lesson.crib))
        if topic == "flush-and-nobs":
            misses += tuple(other_jack(hand, starter, items))
        total = sum(item.points for item in items)
        counted = HandScore(total, items, hand, starter, lesson.crib, near_misses=misses)
        kinds = {item.kind for item in items} | {_MISSED[miss.kind] for miss in misses}
        if kinds.issubset(met) and lesson.shows(counted):
            return counted
