"""One kind of problem, written out for the class and for the key."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from cribopt._report.document.blocks import Block
from cribopt._report.document.pages import Section

Dealt = TypeVar("Dealt")
# The problems of one level, each with its number.
Numbered = Sequence[tuple[int, Dealt]]


class Side(NamedTuple):
    """The problems or their answers: the opening words, and how to set out a level."""

    lead: Sequence[Block]
    sections: Callable[[Numbered[Any]], Sequence[Section]]


class Part(NamedTuple):
    title: str
    levels: Sequence[Sequence[Any]]
    problems: Side
    key: Side
