"""Blocks and documents as Markdown, with GitHub's tables."""

from collections.abc import Iterable, Iterator

from cribopt._report.document.blocks import Block, Cell, Drawing, Heading, Note, Table, styled
from cribopt._report.document.pages import Document, Page
from cribopt._report.document.text import padded

_RULES = {"<": ":--", "^": ":-:", ">": "--:"}
_SPECIALS = str.maketrans(
    {mark: "\\" + mark for mark in "\\`*_[]|"} | {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
)


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def markdown_document(document: Document) -> str:
    return "\n\n---\n\n".join("\n\n".join(_page(page)) for page in document.pages) + "\n"


def _page(page: Page) -> Iterator[str]:
    yield f"# {_line(page.title)}"
    yield _block(Note(page.subtitle))
    for band in page.bands:
        for section in band:
            if section.heading:
                yield f"## {_line(section.heading)}"
            yield from map(_block, section.blocks)
    yield _block(Note(page.footer))


def _block(block: Block) -> str:
    match block:
        case Drawing():
            return _block(block.plain())
        case Heading():
            return f"### {_line(block)}"
        case Note():
            return block and f"*{_line(block)}*"
        case Table():
            header, *rows = [list(map(_line, row)) for row in (block.header, *block.rows)]
            lines = padded([header, [_RULES[side] for side in block.align], *rows], block.align)
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "  \n".join(" ".join(line.splitlines()) for line in _escaped(block).split("\n"))


def _escaped(cell: Cell) -> str:
    return styled(cell, lambda text: text.translate(_SPECIALS), "**{}**")


def _line(cell: Cell) -> str:
    """A line break would end a table or a heading."""
    return " ".join(_escaped(cell).splitlines())
