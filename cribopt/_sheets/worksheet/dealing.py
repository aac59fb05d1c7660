"""Problems for each level, from its lessons in turn and without repeats."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count, cycle, islice
from typing import TypeVar

from cribopt._rules.cards import Card

Lesson = TypeVar("Lesson")
Dealt = TypeVar("Dealt")

# A long sheet can use up the ranks that suit a narrow lesson. Then other suits must do.
_TRIES_FOR_NEW_RANKS = 10


def deal_levels(
    lessons: Iterable[Sequence[Lesson]],
    counts: Sequence[int],
    deal: Callable[[Lesson], Dealt],
    cards_of: Callable[[Dealt], Sequence[Card]],
    *,
    new_ranks: bool = True,
) -> list[list[Dealt]]:
    """No two problems have the same cards. With `new_ranks`, they differ in more than suits."""
    seen: set[Hashable] = set()

    def fresh(lesson: Lesson) -> Dealt:
        tries = count(1)
        while True:
            problem = deal(lesson)
            cards = tuple(cards_of(problem))
            ranks = tuple(card.rank for card in cards)
            is_fussy = new_ranks and next(tries) <= _TRIES_FOR_NEW_RANKS
            if (ranks if is_fussy else cards) not in seen:
                seen.update((cards, ranks))
                return problem

    return [
        [fresh(lesson) for lesson in islice(cycle(level), wanted)]
        for level, wanted in zip(lessons, counts, strict=True)
    ]
