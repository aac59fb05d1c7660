"""Blocks and documents as HTML that loads nothing and runs no script.

Text is escaped in `_text`, and attributes in `_opening`. The caller brings the style sheet.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from cribopt._report.document import drawings
from cribopt._report.document.blocks import Block, Cell, Heading, Note, Rich, Table, styled
from cribopt._report.document.pages import Document, Page, Section
from cribopt._rules.cards import Card, pretty

_SIDES = {"<": "left", "^": "centre", ">": "right"}
_HUES = {"♣": "black", "♦": "red", "♥": "red", "♠": "black"}
# A table with more columns is `dense`, and a cell with more letters is `long`.
_ROOMY_COLUMNS, _SHORT_CELL = 5, 40
# Without this selector, phones draw suits as emoji.
_AS_TEXT = "\ufe0e"
_MARKUP = str.maketrans(
    {suit: f'<span class="{hue}">{suit}{_AS_TEXT}</span>' for suit, hue in _HUES.items()}
    | {"\n": "<br>"}
)
# Ranks such as 5-10 must not break at the hyphen.
_RANKS = re.compile(r"\b[0-9AJQK]+(-[0-9AJQK]+)+\b")


def as_html(blocks: Iterable[Block]) -> str:
    """Elements to put inside a page."""
    return "\n".join(map(_block, blocks))


def html_document(document: Document, style: str) -> str:
    """A whole file. `style` is its CSS."""
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", escape(document.title)),
        _tag("style", style),
    ]
    total = len(document.pages)
    # Only the browser knows how much paper a flowing page takes.
    folios = (f"{n} of {total}" * (total > 1 and not document.flows) for n in range(1, total + 1))
    looks = " ".join(["flows"] * document.flows + ["large"] * document.large_print)
    body = _tag("body", map(_page, document.pages, folios), kind=looks)
    whole = _tag("html", [_tag("head", head), body], lang="en")
    return f"<!DOCTYPE html>\n{whole}\n"


def _text(cell: Cell) -> str:
    marked_up = styled(cell, escape, "<b>{}</b>")
    return _RANKS.sub(r'<span class="ranks">\g<0></span>', marked_up).translate(_MARKUP)


def _opening(name: str, **attributes: str) -> str:
    """A tag with those of its attributes that have a value. `kind` is its class."""
    pairs = "".join(
        f' {"class" if key == "kind" else key}="{escape(value)}"'
        for key, value in attributes.items()
        if value
    )
    return f"<{name}{pairs}>"


def _tag(name: str, markup: str | Iterable[str], **attributes: str) -> str:
    """An element. Several pieces of markup get a line each."""
    inside = markup if isinstance(markup, str) else "\n" + "\n".join(markup) + "\n"
    return f"{_opening(name, **attributes)}{inside}</{name}>"


def _page(page: Page, folio: str) -> str:
    header = [_tag("h1", _text(page.title))]
    if page.subtitle:
        header += [_block(page.subtitle), _tag("span", _text("♠♥♦♣"), kind="ornament")]
    bands = (_tag("div", map(_section, band), kind="band") for band in page.bands)
    footer = [_block(page.footer)]
    if folio:
        footer.append(_tag("span", folio))
    return _tag("article", [_tag("header", header), *bands, _tag("footer", footer)])


def _section(section: Section) -> str:
    heading = [_block(Heading(section.heading))] if section.heading else []
    body = _tag("div", as_html(section.blocks), kind="flow" if section.columns > 1 else "")
    shape = f"--share: {section.width}; --columns: {section.columns}"
    return _tag("section", [*heading, body], kind="divisible" * section.divisible, style=shape)


def _block(block: Block) -> str:
    match block:
        case Heading():
            return _tag("h2", _text(block))
        case str():
            return _tag("p", _text(block), kind="note" if isinstance(block, Note) else "")
        case Table():
            return _table(block)
        case drawings.Grid():
            return _grid(block)
        case drawings.Cards():
            return _tag("p", _cell(block), kind="display")
        case drawings.Steps():
            return _tag("ol", (_tag("li", _cell(step)) for step in block.steps), kind="steps")
        case drawings.Blanks():
            blanks = (_tag("span", _text(text), style=f"--share: {n}") for text, n in block.labels)
            return _tag("div", blanks, kind="blanks")
        case drawings.Problem():
            parts = [
                _tag("b", str(block.number), kind="numeral"),
                _tag("span", _text(block.caption), kind="caption"),
                _cell(block.cards),
                _block(block.blanks),
            ]
            return _tag("div", parts, kind="problem")
        case drawings.Pegging():
            return _pegging(block)
        case drawings.Chart():
            source = f"data:image/svg+xml;base64,{b64encode(block.svg).decode()}"
            return _opening("img", alt=block.finding, src=source)
    return _block(block.plain())


def _pegging(pegging: drawings.Pegging) -> str:
    """Each card and its boxes make a column, so that a narrow screen can wrap between them."""
    labels = [_tag("span", label) for label in pegging.rows]
    columns = [_tag("div", [_tag("b", str(pegging.number), kind="numeral"), *labels])]
    for turn, *figures in zip(pegging.turns, *pegging.rows.values(), strict=True):
        boxes = (_tag("span", figure, kind="box") for figure in figures)
        columns.append(_tag("div", [_cell(drawings.Cards([turn.card])), *boxes]))
        columns += [_tag("b", "go", kind="go")] * turn.then_go
    reasons = [_block(Rich(pegging.reasons))] if pegging.reasons else []
    return _tag("div", [_tag("div", columns, kind="turns"), *reasons], kind="pegging")


def _table(table: Table) -> str:
    sides = [_SIDES[side] + " wordy" * (i == table.wordy) for i, side in enumerate(table.align)]

    def data(cell: Cell, side: str) -> str:
        long = isinstance(cell, str) and len(cell) > _SHORT_CELL
        return _tag("td", _cell(cell), kind=side + " long" * long)

    shares = (f"--width: {width / sum(table.widths):.1%}" for width in table.widths)
    columns = _tag("colgroup", "".join(_opening("col", style=share) for share in shares))
    labels = zip(table.header, sides, strict=True)
    header = "".join(_tag("th", _text(label), kind=side, scope="col") for label, side in labels)
    head = _tag("thead", _tag("tr", header), kind="" if table.shows_header else "quiet")
    body = _tag("tbody", (_tag("tr", "".join(map(data, row, sides))) for row in table.rows))
    kind = "stacked" if table.wordy is not None else "dense" if len(sides) > _ROOMY_COLUMNS else ""
    # A table cannot scroll by itself, but the element around it can.
    return _tag("div", _tag("table", [columns, head, body], kind=kind), kind="table")


def _grid(grid: drawings.Grid) -> str:
    header = "<td></td>" + "".join(_tag("th", _text(label), scope="col") for label in grid.across)
    rows = (
        _tag("th", _text(label), scope="row")
        + "".join(_tag("td", _text(text), style=f"background: {colour}") for text, colour in cells)
        for label, cells in zip(grid.down, grid.cells, strict=True)
    )
    kind = "grid" if any(grid.down) else "grid strip"
    return _tag("table", (_tag("tr", row) for row in (header, *rows)), kind=kind)


def _cell(cell: Cell) -> str:
    match cell:
        case drawings.Cards():
            faces = [_card(card, cell) for card in cell.cards]
            if cell.starter:
                faces += [_tag("span", "+", kind="plus"), _card(cell.starter, cell)]
            return _tag("span", " ".join(faces), kind="cards")
        case drawings.Term():
            detail = _tag("span", _text(Rich(cell.detail)), kind="detail")
            return f"{_tag('b', _text(cell.name))} {detail}"
        case drawings.Figure():
            return _tag("b", _text(cell.text), kind="figure")
    return _text(cell)


def _card(card: Card, row: drawings.Cards) -> str:
    face = pretty([card])
    rank, suit = (face[:-1], face[-1]) if card.suit else (face, "")
    look = "faded" if row.recedes(card) else _HUES.get(suit, "black")
    return _tag("span", rank + _tag("span", suit and suit + _AS_TEXT), kind=f"card {look}")
