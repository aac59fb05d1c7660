"""Tables and paragraphs for a terminal of 80 columns, or for Markdown."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

WIDTH = 80
_MARKDOWN_SPECIALS = str.maketrans(
    {mark: "\\" + mark for mark in "\\`*_[]|"} | {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
)


class Table(NamedTuple):
    """Cells that are already text. The first `labels` columns align left and the rest right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    gap: int = 2


class Heading(NamedTuple):
    text: str


# A string is a paragraph, in which a newline starts a new line.
Block = str | Table | Heading


def signed(value: float, places: int = 2) -> str:
    """`+3.97` or `−3.97`, and never a negative zero."""
    return f"{value:+z.{places}f}".replace("-", "−")


def number(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(chance: float, places: int = 1) -> str:
    return f"{100 * chance:z.{places}f}%"


def counted(count: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_text_of(block) for block in blocks) + "\n"


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_markdown_of(block) for block in blocks) + "\n"


def _text_of(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{block.text}\n{'-' * min(len(block.text), WIDTH)}"
    if isinstance(block, Table):
        lines = [block.header, *block.rows] if any(block.header) else block.rows
        return "\n".join((" " * block.gap).join(row).rstrip() for row in _padded(lines, block))
    return "\n".join(
        textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in block.split("\n")
    )


def _padded(lines: Sequence[Sequence[str]], table: Table) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        [
            cell.ljust(width) if column < table.labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(line, widths, strict=True))
        ]
        for line in lines
    ]


def _markdown_of(block: Block) -> str:
    if isinstance(block, Heading):
        return f"### {_escaped(block.text)}"
    if isinstance(block, Table):
        rule = [":--" if i < block.labels else "--:" for i in range(len(block.header))]
        header, *rows = [[_escaped(cell) for cell in row] for row in (block.header, *block.rows)]
        return "\n".join(f"| {' | '.join(row)} |" for row in _padded([header, rule, *rows], block))
    return "  \n".join(_escaped(line) for line in block.split("\n"))


def _escaped(text: str) -> str:
    return " ".join(text.translate(_MARKDOWN_SPECIALS).splitlines())
