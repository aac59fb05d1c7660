"""Pegging to score: deals are played at random until the play shows what is to be taught."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random

from cribopt._rules.cards import DECK
from cribopt._rules.near_misses import NearMiss, in_the_play
from cribopt._rules.play import GO, LIMIT, Play
from cribopt._rules.variant import Variant
from cribopt._sheets.worksheet.dealing import deal_levels
from cribopt._sheets.worksheet.plan import Plan

# Fewer cards are no exercise, and more do not fit across a page of large print.
_FEWEST_CARDS, _MOST_CARDS = 3, 7

_Lesson = Callable[[Play], bool]


def near_misses(play: Play) -> list[NearMiss]:
    return list(in_the_play(play.plays, LIMIT))


def _ends_in(play: Play, *kinds: str) -> bool:
    """Whether the last card scores for just these."""
    return {item.kind for item in play.plays[-1].items} == set(kinds)


def _ends_in_miss(play: Play, kind: str, size: int) -> bool:
    last = play.plays[-1].card
    return any(
        (miss.kind, len(miss.cards), miss.cards[-1]) == (kind, size, last)
        for miss in near_misses(play)
    )


def _jumbled_run(play: Play) -> int:
    """The length of the longest run that was not laid in order."""
    runs = (item.cards for laid in play.plays for item in laid.items if item.kind == "run")
    jumbled = (run for run in runs if any(abs(a.rank - b.rank) > 1 for a, b in pairwise(run)))
    return max(map(len, jumbled), default=0)


def _is_fair(play: Play) -> bool:
    """Whether it is one count, with no traps."""
    counts = sum(laid.count == laid.card.value for laid in play.plays)
    return counts == 1 and not near_misses(play)


def _is_simple(play: Play, cards: int) -> bool:
    """Whether it is so many cards of one unfinished count, with no large score."""
    is_small = all(len(laid.items) < 2 and laid.points < 4 for laid in play.plays)
    is_open = len(play.pile) == len(play.plays) == cards
    return is_open and is_small and not _jumbled_run(play) and _is_fair(play)


def _pair_across_counts(play: Play) -> bool:
    return _ends_in_miss(play, "new-count", 2)


def _run_across_counts(play: Play) -> bool:
    return _ends_in_miss(play, "new-count", 3)


_EASY: tuple[_Lesson, ...] = (
    lambda it: _ends_in(it, "fifteen") and _is_simple(it, 3),
    lambda it: _ends_in(it, "pair") and _is_simple(it, 3),
    lambda it: _ends_in(it, "run") and _is_simple(it, 3),
    lambda it: sum(laid.points > 0 for laid in it.plays) > 1 and _is_simple(it, 4),
)
_MEDIUM: tuple[_Lesson, ...] = (
    lambda it: _ends_in(it, "thirty-one") and sum(it.totals) > 2 and len(it.plays) < 6,
    lambda it: _ends_in(it, "run") and _jumbled_run(it) == 3 and _is_fair(it),
    lambda it: _ends_in(it, GO) and sum(it.totals) > 1 and _is_fair(it),
    lambda it: _ends_in(it, "pair") and it.plays[-1].points > 2 and _is_fair(it),
)
_HARD: tuple[_Lesson, ...] = (
    lambda it: (
        _ends_in_miss(it, "broken-run", 4) and it.plays[-2].card.rank == it.plays[-3].card.rank
    ),
    lambda it: _jumbled_run(it) > 3 and len(it.plays) > 4,
    _pair_across_counts,
    lambda it: _ends_in(it, "thirty-one", "pair") or _ends_in(it, "thirty-one", "run"),
    lambda it: _ends_in_miss(it, "high-ace", 3) and sum(it.totals) > 1,
    _run_across_counts,
)


def deal_plays(rng: Random, variant: Variant, plan: Plan) -> list[list[Play]]:
    """The openings of plays for each level, the shortest first."""
    impossible = (_pair_across_counts, _run_across_counts) if variant.one_count else ()
    lessons = _EASY, _MEDIUM, [lesson for lesson in _HARD if lesson not in impossible]
    deal = partial(_deal, rng, variant)
    levels = deal_levels(lessons, plan.plays, deal, lambda it: [laid.card for laid in it.plays])
    return [sorted(level, key=lambda it: len(it.plays)) for level in levels]


def _deal(rng: Random, variant: Variant, lesson: _Lesson) -> Play:
    while True:
        for play in _openings(rng, variant):
            if len(play.plays) >= _FEWEST_CARDS and lesson(play):
                return play


def _openings(rng: Random, variant: Variant) -> Iterator[Play]:
    """One deal's play after each card, with any go that the card earned.

    It stops where a seat would play on after another's go: the sheet does not say who laid what,
    so the cards must come in turn.
    """
    cards = rng.sample(DECK, variant.players * variant.kept)
    hands = [cards[seat :: variant.players] for seat in range(variant.players)]
    play = Play.start(variant)
    while play.turn is not None and not play.passed and len(play.plays) < _MOST_CARDS:
        card = play.fitting(hands[play.turn])[0]
        hands[play.turn].remove(card)
        play = play.lay(card)
        while play.turn is not None and not play.fitting(hands[play.turn]):
            play = play.go()
        yield play
