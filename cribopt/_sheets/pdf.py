"""A document as PDF: each of its pages shrunk to fit one of paper, or flowing over several."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, Spacer

from cribopt._report.document import drawings
from cribopt._report.document.blocks import Block, Cell, Heading, Note, Rich, Table, bold
from cribopt._report.document.pages import Band, Document, Page, Section
from cribopt._sheets.palette import ACCENT, RULE
from cribopt._sheets.pdf_canvas import (
    FOOTER,
    MARGIN,
    MASTHEAD,
    PAPER_SIZES,
    ROMAN,
    Size,
    draw_furniture,
    moved,
    paragraph,
    pdf_bytes,
)
from cribopt._sheets.pdf_drawings import BlankLines, CardRow, Numeral, PeggingBoxes, ShadedGrid
from cribopt._sheets.pdf_flow import paginate

_GUTTER, _BLOCK_GAP, _CELL_GAP = 16, 3.5, 4
_LEAST_BAND_GAP, _MOST_BAND_GAP = 9, 26
_SCALE_STEP = 0.985
_LARGE_PRINT = 2  # It brings the smallest marks to 16 points, and the body to 19.
_PROBLEM_CARDS = 1.8
_LEAST_BLANKS = 150  # With less room than this beside the cards, the blanks go under them.
_BARE_TABLE: list[Any] = [
    ("FONT", (0, 0), (-1, -1), ROMAN, 1),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
]


def as_pdf(document: Document, paper: str) -> bytes:
    size = PAPER_SIZES[paper]
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - MASTHEAD - FOOTER

    def draw(canvas: Canvas) -> None:
        if document.flows:
            scale: float = _LARGE_PRINT if document.large_print else 1
            pages = _flowed(canvas, document.pages, (width / scale, height / scale))
        else:
            pages = list(document.pages)
            scale = fitting_scale(canvas, [page.bands for page in pages], (width, height))
        for number, page in enumerate(pages, 1):
            folio = f"{number} of {len(pages)}"
            draw_furniture(canvas, size, page, folio, large_print=document.large_print)
            with moved(canvas, MARGIN, MARGIN + FOOTER, scale):
                draw_bands(canvas, page.bands, (width / scale, height / scale))
            canvas.showPage()

    return pdf_bytes(document.title, size, draw)


def _flowed(canvas: Canvas, pages: Iterable[Page], box: Size) -> list[Page]:
    def height_of(band: Band) -> float:
        return _measured(canvas, [band], box[0])[0][1]

    return [
        page._replace(bands=bands)
        for page in pages
        for bands in paginate(page.bands, height_of, box[1], _LEAST_BAND_GAP)
    ]


def fitting_scale(canvas: Canvas, pages: Iterable[Sequence[Band]], box: Size) -> float:
    """The largest scale, up to 1, at which every page fits the box: all share one size of type."""
    scale = 1.0
    for bands in pages:
        while True:
            heights = [height for _, height in _measured(canvas, bands, box[0] / scale)]
            if sum(heights) + _LEAST_BAND_GAP * (len(heights) - 1) <= box[1] / scale:
                break
            scale *= _SCALE_STEP
    return scale


def draw_bands(canvas: Canvas, bands: Sequence[Band], box: Size) -> None:
    """Draw down from the top of the box, and share what room is left among the gaps."""
    measured = _measured(canvas, bands, box[0])
    spare = box[1] - sum(height for _, height in measured)
    gap = min(spare / max(len(bands) - 1, 1), _MOST_BAND_GAP)
    top = box[1]
    for band, height in measured:
        band.drawOn(canvas, 0, top - height)
        top -= height + gap


def _measured(canvas: Canvas, bands: Sequence[Band], width: float) -> list[tuple[Flowable, float]]:
    built = [_band(canvas, band, width) for band in bands]
    return [(band, band.wrapOn(canvas, width, float("inf"))[1]) for band in built]


def _shares(shares: Sequence[float], width: float, gap: float = 0) -> list[float]:
    return [(width - gap * (len(shares) - 1)) * share / sum(shares) for share in shares]


def _beside(
    cells: Sequence[Any], widths: Sequence[float], gap: float, valign: str = "TOP"
) -> Flowable:
    row = [part for cell in cells for part in (cell, "")][:-1]
    columns = [part for width in widths for part in (width, gap)][:-1]
    style: list[Any] = [*_BARE_TABLE, ("VALIGN", (0, 0), (-1, -1), valign)]
    return platypus.Table([row], columns, style=style)


def _band(canvas: Canvas, band: Band, width: float) -> Flowable:
    widths = _shares([section.width for section in band], width, _GUTTER)
    cells = [_section(canvas, *pair) for pair in zip(band, widths, strict=True)]
    return _beside(cells, widths, _GUTTER)


def _section(canvas: Canvas, section: Section, width: float) -> list[Flowable]:
    widths = _shares([1] * section.columns, width, _GUTTER)
    blocks = [_block(block, widths[0]) for block in section.blocks]
    heights = [block.wrapOn(canvas, widths[0], float("inf"))[1] + _BLOCK_GAP for block in blocks]
    # A block goes to the column in which its middle would fall.
    places = [
        int((sum(heights[:i]) + height / 2) / sum(heights) * section.columns)
        for i, height in enumerate(heights)
    ]
    columns = [
        [part for block, _ in group for part in (Spacer(0, _BLOCK_GAP), block)][1:]
        for _, group in groupby(zip(blocks, places, strict=True), key=lambda pair: pair[1])
    ]
    body = _beside(columns, widths[: len(columns)], _GUTTER)
    if not section.heading:
        return [body]
    rule = HRFlowable("100%", 0.7, "butt", HexColor(ACCENT), spaceBefore=1.5, spaceAfter=3)
    return [paragraph(section.heading, "heading"), rule, body]


def _block(block: Block, width: float) -> Flowable:
    match block:
        case Heading():
            return paragraph(block, "heading")
        case str():
            return paragraph(block, "note" if isinstance(block, Note) else "body")
        case drawings.Cards():
            return CardRow(block, 1.35)
        case Table():
            return _table(block, width)
        case drawings.Grid():
            return ShadedGrid(block)
        case drawings.Steps():
            return _steps(block.steps, width)
        case drawings.Blanks():
            return BlankLines(block)
        case drawings.Problem():
            return _problem(block, width)
        case drawings.Pegging():
            return _pegging(block, width)
    return _block(block.plain(), width)


def _table(table: Table, width: float) -> Flowable:
    rows = [list(map(_cell, row, table.align)) for row in table.rows]
    if table.shows_header:
        labels = zip(table.header, table.align, strict=True)
        rows.insert(0, [[paragraph(label, "label", align)] for label, align in labels])
    style: list[Any] = [
        *_BARE_TABLE,
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("TOPPADDING", (0, 1), (-1, -1), 1.5),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
        ("LINEABOVE", (0, 1), (-1, -1), 0.35, HexColor(RULE)),
    ]
    for column, align in enumerate(table.align):
        ends = (column, 0), (column, -1)
        style.append(("ALIGN", *ends, {"<": "LEFT", "^": "CENTER", ">": "RIGHT"}[align]))
        if align == "<" and column < len(table.align) - 1:
            style.append(("RIGHTPADDING", *ends, _CELL_GAP))
    shares = table.widths or [1] * len(table.header)
    return platypus.Table(rows, _column_widths(rows, shares, width), style=style)


def _column_widths(
    rows: Sequence[Sequence[Sequence[Flowable]]], shares: Sequence[float], width: float
) -> list[float]:
    """The shares, evened out so that no word or row of cards runs into the next column."""
    least = [
        max(part.minWidth() for cell in column for part in cell) + _CELL_GAP
        for column in zip(*rows, strict=True)
    ]
    spare = [max(own - need, 0) for own, need in zip(_shares(shares, width), least, strict=True)]
    extra = _shares(spare, width - sum(least))
    return [need + more for need, more in zip(least, extra, strict=True)]


def _cell(cell: Cell, align: str) -> list[Flowable]:
    match cell:
        case drawings.Cards():
            return [CardRow(cell)]
        case drawings.Term():
            return [paragraph(bold(cell.name)), paragraph(Rich(cell.detail), "detail")]
        case drawings.Figure():
            return [paragraph(cell.text, "figure", align)]
    return [paragraph(cell, align=align)]


def _steps(steps: Sequence[drawings.Term], width: float) -> Flowable:
    widths = _shares([1] * len(steps), width, 10)
    cells = [
        [
            _beside([Numeral(number), paragraph(bold(step.name))], [12, own - 15], 3),
            Spacer(0, 1.5),
            paragraph(Rich(step.detail)),
        ]
        for number, (step, own) in enumerate(zip(steps, widths, strict=True), 1)
    ]
    return _beside(cells, widths, 10)


def _problem(problem: drawings.Problem, width: float) -> Flowable:
    cards, gap = CardRow(problem.cards, _PROBLEM_CARDS), 9
    widths = [17, 42, cards.width + gap]
    cells = [Numeral(problem.number, 17), paragraph(problem.caption), cards]
    blanks, room = BlankLines(problem.blanks), width - sum(widths) - 3 * gap
    if room < _LEAST_BLANKS:
        above = _beside(cells, [*widths[:2], widths[2] + gap + room], gap, "MIDDLE")
        rows = [above, blanks, Spacer(0, 5)]
    else:
        rows = [_beside([*cells, blanks], [*widths, room], gap, "MIDDLE")]
    return _beside([[Spacer(0, 4), *rows]], [width], 0)


def _pegging(pegging: drawings.Pegging, width: float) -> Flowable:
    reasons = [Spacer(0, 3), paragraph(Rich(pegging.reasons))] if pegging.reasons else []
    return _beside([[Spacer(0, 4), PeggingBoxes(pegging), *reasons, Spacer(0, 4)]], [width], 0)
