"""Blocks as text, for a terminal of 80 columns."""

import textwrap
from collections.abc import Iterable, Sequence

from cribopt._report.document.blocks import Block, Cell, Drawing, Heading, Table, styled

WIDTH = 80


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def padded(lines: Sequence[Sequence[str]], align: str) -> list[list[str]]:
    """Cells filled out with spaces, so that their columns line up."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        [f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True)]
        for line in lines
    ]


def _block(block: Block) -> str:
    match block:
        case Drawing():
            return _block(block.plain())
        case Heading():
            return f"{block}\n{'-' * min(len(block), WIDTH)}"
        case Table():
            rows = [block.header, *block.rows] if block.shows_header else block.rows
            lines = padded([list(map(_words, row)) for row in rows], block.align)
            is_too_wide = len((" " * block.gap).join(lines[0] if lines else ())) > WIDTH
            gap = " " * (1 if is_too_wide else block.gap)
            return "\n".join(gap.join(line).rstrip() for line in lines)
    return "\n".join(
        textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in _words(block).split("\n")
    )


def _words(cell: Cell) -> str:
    return styled(cell, str, "{}")
