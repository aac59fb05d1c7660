"""Paper, fonts and styled text for the PDFs."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from importlib.metadata import distribution

from reportlab.lib import pagesizes
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from cribopt._report.document.blocks import Cell, styled
from cribopt._report.document.pages import Page
from cribopt._sheets.palette import ACCENT, INK, MUTED, RED, RULE, suit_colour

Size = tuple[float, float]

PAPER_SIZES: dict[str, Size] = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 36  # Half an inch, which home printers can reach.
MASTHEAD, FOOTER = 40, 16

# Named for their files in matplotlib, which ships them on every platform.
ROMAN, BOLD, ITALIC, SYMBOLS = "STIXGeneral", "STIXGeneralBol", "STIXGeneralItalic", "DejaVuSans"

# Font, size, leading and colour.
_STYLES = {
    "body": (ROMAN, 9.5, 11.2, INK),
    "detail": (ROMAN, 8.7, 9.8, MUTED),
    "note": (ITALIC, 8.5, 10, MUTED),
    "label": (BOLD, 8.3, 9.8, MUTED),
    "figure": (BOLD, 13, 15, ACCENT),
    "heading": (BOLD, 12, 14, ACCENT),
}


@cache
def _register_fonts() -> None:
    # Importing matplotlib only to ask for a path would double the command's time.
    matplotlib = distribution("matplotlib")
    for name in (ROMAN, BOLD, ITALIC, SYMBOLS):
        path = matplotlib.locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}.ttf")
        pdfmetrics.registerFont(TTFont(name, str(path)))


def pdf_bytes(title: str, size: Size, draw: Callable[[Canvas], None]) -> bytes:
    """The pages that `draw` makes, in bytes that do not change from run to run."""
    _register_fonts()
    file = io.BytesIO()
    # Without a first font of ours, the file would name Helvetica and not embed it.
    canvas = Canvas(file, size, invariant=1, lang="en", initialFontName=ROMAN)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setSubject("Cribbage")
    canvas.setAuthor("cribopt")
    canvas.setCreator("cribopt")
    draw(canvas)
    canvas.save()
    return file.getvalue()


@contextmanager
def moved(canvas: Canvas, x: float, y: float, scale: float = 1) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(scale, scale)
    yield
    canvas.restoreState()


def paragraph(text: Cell, style: str = "body", align: str = "<") -> Paragraph:
    font, size, leading, colour = _STYLES[style]
    markup = {
        ord(suit): f'<font name="{SYMBOLS}" size="{0.85 * size}" color="{suit_colour(suit)}">'
        f"{suit}</font>"
        for suit in "♣♦♥♠"
    } | {ord("\n"): "<br/>"}
    look = ParagraphStyle(
        style,
        fontName=font,
        fontSize=size,
        leading=leading,
        splitLongWords=False,
        textColor=HexColor(colour),
        alignment=0 if align == "<" else 1 if align == "^" else 2,
    )
    words = styled(text, escape, f'<font name="{BOLD}">{{}}</font>')
    return Paragraph(words.translate(markup), look)


def put(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    font: str = ROMAN,
    size: float = 9,
    colour: str = INK,
    align: str = "^",
) -> None:
    """One line of text on the baseline `y`."""
    canvas.setFont(font, size)
    canvas.setFillColor(HexColor(colour))
    canvas.drawString(x - "<^>".index(align) * canvas.stringWidth(text) / 2, y, text)


def pen(canvas: Canvas, colour: str, weight: float, fill: str = "#ffffff") -> None:
    canvas.setStrokeColor(HexColor(colour))
    canvas.setLineWidth(weight)
    canvas.setFillColor(HexColor(fill))


def draw_suits(canvas: Canvas, right: float, y: float, size: float) -> None:
    """The ornament at the end of a title."""
    for place, symbol in enumerate("♣♦♥♠"):
        colour = RED if suit_colour(symbol) == RED else ACCENT
        put(canvas, right - place * size, y, symbol, SYMBOLS, size, colour, ">")


def draw_furniture(
    canvas: Canvas, size: Size, page: Page, folio: str, *, large_print: bool = False
) -> None:
    """The masthead and the footer, which leave `MASTHEAD` and `FOOTER` points of the page."""
    right, line = size[0] - MARGIN, size[1] - MARGIN - 20
    # Italics are hard on weak eyes.
    font, beside, below = (ROMAN, 16, 16) if large_print else (ITALIC, 13, 8)
    put(canvas, MARGIN, line, page.title, BOLD, 27, ACCENT, "<")
    after_title = MARGIN + canvas.stringWidth(page.title) + 10
    put(canvas, after_title, line, page.subtitle, font, beside, MUTED, "<")
    draw_suits(canvas, right, line, beside)
    pen(canvas, ACCENT, 1.6)
    canvas.line(MARGIN, line - 10, right, line - 10)
    pen(canvas, RULE, 0.5)
    canvas.line(MARGIN, MARGIN + 8, right, MARGIN + 8)
    put(canvas, MARGIN, MARGIN + 6 - below, page.footer, font, below, MUTED, "<")
    put(canvas, right, MARGIN + 6 - below, folio, ROMAN, below, MUTED, ">")
