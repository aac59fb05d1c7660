"""Temporary: the old home of names that now live in `document` and `numbers`."""

from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.document.markdown import as_markdown
from cribopt._report.document.text import WIDTH, as_text
from cribopt._report.numbers import counted, number, percent, signed

__all__ = [
    "WIDTH",
    "Block",
    "Heading",
    "Table",
    "as_markdown",
    "as_text",
    "counted",
    "number",
    "percent",
    "signed",
]
