"""A sheet as one HTML file that loads nothing, prints as the PDF does, and reads on a phone."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import assert_never

from cribopt._rules.cards import Card, pretty
from cribopt._sheets import model, palette

_SIDES = {"<": "left", "^": "centre", ">": "right"}
_COLOURS = ("INK", "MUTED", "FADED", "RULE", "TINT", "ACCENT", "RED")
_ROOMY_COLUMNS = 5
# Without this selector, phones draw suits as emoji.
_AS_TEXT = "\ufe0e"


def as_html(sheet: model.Sheet, paper: str) -> str:
    colours = "".join(f"--{name.lower()}: {getattr(palette, name)}; " for name in _COLOURS)
    style = files("cribopt._sheets").joinpath("webpage.css").read_text(encoding="utf-8")
    pages = "\n".join(_page(page, n, len(sheet.pages)) for n, page in enumerate(sheet.pages, 1))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(sheet.title)}</title>
<style>
:root {{ {colours}}}
@page {{ size: {paper}; margin: 11mm 12mm; }}
{style}</style>
</head>
<body>
{pages}
</body>
</html>
"""


def _tag(name: str, content: str | Iterable[str], **attributes: str) -> str:
    """An element. Several pieces of content get a line each, and `kind` is its class."""
    opening = "".join(
        f' {"class" if key == "kind" else key}="{escape(value)}"'
        for key, value in attributes.items()
        if value
    )
    inside = content if isinstance(content, str) else "\n" + "\n".join(content) + "\n"
    return f"<{name}{opening}>{inside}</{name}>"


def _hue(symbol: str) -> str:
    return "red" if palette.suit_colour(symbol) == palette.RED else "black"


def _text(text: str) -> str:
    def suit(found: re.Match[str]) -> str:
        return _tag("span", found[0] + _AS_TEXT, kind=_hue(found[0]))

    marked_up = model.styled(text, escape, "<b>{}</b>").replace("\n", "<br>")
    unbroken = re.sub(
        r"\b[0-9AJQK]+(-[0-9AJQK]+)+\b", _tag("span", r"\g<0>", kind="ranks"), marked_up
    )
    return re.sub("[♣♦♥♠]", suit, unbroken)


def _page(page: model.Page, number: int, pages: int) -> str:
    header = [
        _tag("h1", _text(page.title)),
        _tag("p", _text(page.subtitle)),
        _tag("span", _text("♠♥♦♣"), kind="ornament"),
    ]
    bands = (_tag("div", map(_section, band), kind="band") for band in page.bands)
    footer = [_tag("p", _text(page.footer)), _tag("span", f"{number} of {pages}")]
    return _tag("article", [_tag("header", header), *bands, _tag("footer", footer)])


def _section(section: model.Section) -> str:
    heading = [_tag("h2", _text(section.heading))] if section.heading else []
    body = _tag("div", map(_block, section.blocks), kind="flow" if section.columns > 1 else "")
    shape = f"--share: {section.width}; --columns: {section.columns}"
    return _tag("section", [*heading, body], style=shape)


def _block(block: model.Block) -> str:
    match block:
        case str():
            return _tag("p", _text(block))
        case model.Note():
            return _tag("p", _text(block.text), kind="note")
        case model.Cards():
            return _tag("p", _cell(block), kind="display")
        case model.Table():
            return _table(block)
        case model.Grid():
            return _grid(block)
        case model.Steps():
            steps = (_tag("li", _cell(step)) for step in block.steps)
            return _tag("ol", steps, kind="steps")
        case model.Blanks():
            blanks = (_tag("span", _text(text), style=f"--share: {n}") for text, n in block.labels)
            return _tag("div", blanks, kind="blanks")
        case model.Problem():
            parts = [
                _tag("b", str(block.number), kind="numeral"),
                _tag("span", _text(block.caption), kind="caption"),
                _cell(block.cards),
                _block(block.blanks),
            ]
            return _tag("div", parts, kind="problem")
    assert_never(block)


def _table(table: model.Table) -> str:
    sides = [_SIDES[side] + " wordy" * (i == table.wordy) for i, side in enumerate(table.align)]
    kind = "stacked" if table.wordy is not None else "dense" if len(sides) > _ROOMY_COLUMNS else ""
    shares = (f"--width: {width / sum(table.widths):.1%}" for width in table.widths)
    columns = _tag("colgroup", "".join(f'<col style="{share}">' for share in shares))
    labels = zip(table.header, sides, strict=True)
    header = "".join(_tag("th", _text(label), kind=side, scope="col") for label, side in labels)
    rows = (
        "".join(_tag("td", _cell(cell), kind=side) for cell, side in zip(row, sides, strict=True))
        for row in table.rows
    )
    head = _tag("thead", _tag("tr", header), kind="quiet" if table.quiet else "")
    body = _tag("tbody", (_tag("tr", row) for row in rows))
    return _tag("table", [columns, head, body], kind=kind)


def _grid(grid: model.Grid) -> str:
    def shaded(cell: model.Shaded) -> str:
        colour = palette.shade(cell.depth, costly=grid.costly)
        return _tag("td", escape(cell.text), style=f"background: {colour}")

    kind = "grid" if any(grid.down) else "grid strip"
    header = "<td></td>" + "".join(_tag("th", escape(label), scope="col") for label in grid.across)
    rows = (
        _tag("th", escape(label), scope="row") + "".join(map(shaded, cells))
        for label, cells in zip(grid.down, grid.cells, strict=True)
    )
    return _tag("table", (_tag("tr", row) for row in (header, *rows)), kind=kind)


def _cell(cell: model.Cell) -> str:
    match cell:
        case str():
            return _text(cell)
        case model.Cards():
            faces = [_card(card, cell) for card in cell.cards]
            if cell.starter:
                faces += [_tag("span", "+", kind="plus"), _card(cell.starter, cell)]
            return _tag("span", " ".join(faces), kind="cards")
        case model.Term():
            detail = _tag("span", _text(cell.detail), kind="detail")
            return f"{_tag('b', _text(cell.name))} {detail}"
        case model.Figure():
            return _tag("b", _text(cell.text), kind="figure")
    assert_never(cell)


def _card(card: Card, row: model.Cards) -> str:
    face = pretty([card])
    look = "faded" if row.recedes(card) else _hue(face[-1])
    return _tag("span", face[:-1] + _tag("span", face[-1] + _AS_TEXT), kind=f"card {look}")
