"""The scoring chart at playing-card size, several to a page, with crop marks."""

from itertools import product

from reportlab.lib.pagesizes import landscape
from reportlab.lib.units import inch
from reportlab.pdfgen.canvas import Canvas

from cribopt._report.document.blocks import Rich, Table, bold
from cribopt._report.document.pages import Band, Section
from cribopt._rules.cards import card_of
from cribopt._rules.position import skunk_lines
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._sheets import scoring_examples as examples
from cribopt._sheets.palette import ACCENT, INK
from cribopt._sheets.pdf import draw_bands, fitting_scale
from cribopt._sheets.pdf_canvas import BOLD, PAPER_SIZES, draw_suits, moved, pdf_bytes, pen, put
from cribopt._sheets.rules_page import title_of

# A poker card. Three rows of three would leave no room for crop marks on Letter.
WIDTH, HEIGHT = 2.5 * inch, 3.5 * inch
ACROSS, DOWN = 4, 2
_EDGE, _TITLE = 12, 21
_MARK_FROM, _MARK_TO = 4, 16


def chart(variant: Variant, target: int) -> list[Band]:
    play = {way.name: way for way in examples.in_the_play(variant)}
    show = {way.name: way for way in examples.in_the_show(variant)}

    def points(way: examples.Way | None) -> str:
        if way is None:
            return "–"
        return bold(way.points // len(way.example.marked) if way.name == "Run" else way.points)

    asides = {
        "Run": " (each card, 3 or more)",
        "His heels": " (starter is a jack)",
        "Flush": " (not in the crib)",
        "Nobs": " (jack of starter’s suit)",
    }
    if variant.kept < CRIB_SIZE:
        asides["Flush with the starter"] = f" (crib: {CRIB_SIZE + 1})"
    rows = [
        [Rich(f"**{name}**{asides.get(name, '')}"), points(play.get(name)), points(show.get(name))]
        for name in play | show
    ]
    double, longer, triple, both = (bold(way.points) for way in examples.multiple_runs())
    skunks = ", ".join(
        f"{name} to **{line}**"
        for name, line in zip(("Skunk up", "double"), skunk_lines(target), strict=False)
    )
    table = Table(("Points", "Play", "Hand"), rows, widths=(5.4, 1, 1.05), centred=(1, 2))
    reminders = [
        f"Double run {double}. Double run of four {longer}.\n"
        f"Triple run {triple}. Double-double run {both}.",
        f"Ace is {card_of(1).value}, and low. J, Q and K are {card_of(13).value}.\n"
        f"Game is **{target}**." + (f" {skunks}." if skunks else ""),
    ]
    if variant.one_count:
        reminders[0] = (
            f"Keep {variant.kept} and toss {variant.tossed}. Play one count.\n"
            f"The first pone pegs **{variant.for_last}** for last."
        )
    return [[Section("", [table, *map(Rich, reminders)])]]


def pocket_pdf(paper: str, variant: Variant, target: int) -> bytes:
    size = landscape(PAPER_SIZES[paper])
    bands = chart(variant, target)
    box = WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE - _TITLE

    def draw(canvas: Canvas) -> None:
        scale = fitting_scale(canvas, [bands], box)
        canvas.translate((size[0] - ACROSS * WIDTH) / 2, (size[1] - DOWN * HEIGHT) / 2)
        _draw_crop_marks(canvas)
        for row, column in product(reversed(range(DOWN)), range(ACROSS)):
            with moved(canvas, column * WIDTH + _EDGE, row * HEIGHT + _EDGE):
                line = box[1] + _TITLE - 12
                put(
                    canvas,
                    0,
                    line,
                    title_of(variant) if variant.one_count else "Cribbage",
                    BOLD,
                    16,
                    ACCENT,
                    "<",
                )
                draw_suits(canvas, box[0], line, 9)
                pen(canvas, ACCENT, 1.1)
                canvas.line(0, line - 6, box[0], line - 6)
                canvas.scale(scale, scale)
                draw_bands(canvas, bands, (box[0] / scale, box[1] / scale))
        canvas.showPage()

    return pdf_bytes("Cribbage pocket cards", size, draw)


def _draw_crop_marks(canvas: Canvas) -> None:
    pen(canvas, INK, 0.35)
    for x in (column * WIDTH for column in range(ACROSS + 1)):
        canvas.line(x, -_MARK_FROM, x, -_MARK_TO)
        canvas.line(x, DOWN * HEIGHT + _MARK_FROM, x, DOWN * HEIGHT + _MARK_TO)
    for y in (row * HEIGHT for row in range(DOWN + 1)):
        canvas.line(-_MARK_FROM, y, -_MARK_TO, y)
        canvas.line(ACROSS * WIDTH + _MARK_FROM, y, ACROSS * WIDTH + _MARK_TO, y)
