"""A choice among gaps gets a grade only where every way to fill them agrees."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from cribopt._coach.decisions import Decision
from cribopt._coach.summary import cost
from cribopt._logs.fillings import in_common
from cribopt._rules.cards import Cards

T = TypeVar("T")


def agreed(ways: Iterable[Decision | None]) -> Decision | None:
    """Sound in all the ways, or an error in all with one better choice. `None` among them is a way
    that left nothing to choose. The figures are the middle way's, and the cards those of all.

    It stops at the first way that differs, since each may take a search.
    """
    found, verdicts = [], set()
    for decision in ways:
        verdicts.add(bool(decision and decision.severity))
        if len(verdicts) > 1:
            return None
        if decision:
            found.append(decision)
    if not found:
        return None
    held = in_common([each.held for each in found])
    chosen = in_common([each.chosen for each in found])
    best = alike([each.best for each in found], held)
    middle = sorted(found, key=cost)[(len(found) - 1) // 2]
    if middle.severity and best in (None, chosen):
        return None
    return replace(
        middle,
        held=held,
        chosen=chosen,
        best=best or chosen,
        played=_same(each.played for each in found),
        count=_same(each.count for each in found),
        starter=_same(each.starter for each in found),
        score=_same(each.score for each in found),
    )


def alike(choices: list[Cards], held: Cards) -> Cards | None:
    """The one choice from a hand with gaps that all of them are, if there is one."""
    choice = in_common(choices)
    return choice if Counter(choice) <= Counter(held) else None


def _same(values: Iterable[T]) -> T | None:
    first, *others = set(values)
    return None if others else first
