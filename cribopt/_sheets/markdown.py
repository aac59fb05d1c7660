"""A sheet as Markdown, with GitHub's tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from cribopt._rules.cards import Card, pretty
from cribopt._sheets import model

_RULES = {"<": ":--", "^": ":-:", ">": "--:"}
_SPECIALS = str.maketrans({mark: "\\" + mark for mark in "\\`*_[]|<>&"} | {"\n": " "})


def as_markdown(sheet: model.Sheet) -> str:
    return "\n\n---\n\n".join("\n\n".join(_page(page)) for page in sheet.pages) + "\n"


def _page(page: model.Page) -> Iterator[str]:
    yield f"# {_text(page.title)}"
    yield f"*{_text(page.subtitle)}*"
    for band in page.bands:
        for section in band:
            if section.heading:
                yield f"## {_text(section.heading)}"
            yield from map(_block, section.blocks)
    yield f"*{_text(page.footer)}*"


def _text(text: str) -> str:
    return model.styled(text, lambda stretch: stretch.translate(_SPECIALS), "**{}**")


def _block(block: model.Block) -> str:
    match block:
        case str() | model.Cards():
            return _cell(block)
        case model.Note():
            return f"*{_text(block.text)}*"
        case model.Table():
            return _table(block.header, block.align, block.rows)
        case model.Grid():
            rows = (
                [f"**{label}**", *(cell.text for cell in cells)]
                for label, cells in zip(block.down, block.cells, strict=True)
            )
            return _table(["", *block.across], "<" + ">" * len(block.across), rows)
        case model.Steps():
            return "\n".join(f"{n}. {_cell(step)}" for n, step in enumerate(block.steps, 1))
        case model.Blanks():
            blank = "\\_"
            return " ".join(f"{label}: {blank * round(4 * n)}" for label, n in block.labels)
        case model.Problem():
            question = f"**{block.number}.** {_text(block.caption)}: {_cell(block.cards)}"
            return f"{question}  \n{_block(block.blanks)}"
    assert_never(block)


def _table(header: Sequence[str], align: str, rows: Iterable[Sequence[model.Cell]]) -> str:
    lines = [map(_text, header), (_RULES[side] for side in align), *(map(_cell, r) for r in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(cell: model.Cell) -> str:
    match cell:
        case str():
            return _text(cell)
        case model.Cards():
            held = " ".join(_card(card, cell) for card in cell.cards)
            return f"{held} + {_card(cell.starter, cell)}" if cell.starter else held
        case model.Term():
            return f"**{_text(cell.name)}.** {_text(cell.detail)}"
        case model.Figure():
            return f"**{_text(cell.text)}**"
    assert_never(cell)


def _card(card: Card, row: model.Cards) -> str:
    return f"**{pretty([card])}**" if card in row.marked else pretty([card])
