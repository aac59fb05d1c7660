"""Blocks set out on pages, for a document that is printed or kept."""

from collections.abc import Sequence
from typing import NamedTuple

from cribopt._report.document.blocks import Block


class Section(NamedTuple):
    """Blocks under a heading. `width` is its share of the band, and text flows in `columns`.

    In a document that flows, a `divisible` section may run on to the next page, between its blocks
    or the rows of its one table.
    """

    heading: str
    blocks: Sequence[Block]
    width: float = 1
    columns: int = 1
    divisible: bool = False


# Sections that stand side by side on paper, and one under another on a phone.
Band = Sequence[Section]


class Page(NamedTuple):
    title: str
    subtitle: str
    bands: Sequence[Band]
    footer: str


class Document(NamedTuple):
    """Each page is made to fit one side of paper, unless it `flows` onto as many as it needs."""

    title: str
    pages: Sequence[Page]
    flows: bool = False
    large_print: bool = False
