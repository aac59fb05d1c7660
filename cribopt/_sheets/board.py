"""A printable board, as a winding track or as the classic four lines of holes."""

from collections.abc import Sequence
from math import ceil

from reportlab.lib.pagesizes import landscape
from reportlab.pdfgen.canvas import Canvas

from cribopt._report.document.pages import Page
from cribopt._rules.position import skunk_lines
from cribopt._sheets.palette import ACCENT, INK, MUTED, RED, RULE, shade
from cribopt._sheets.pdf_canvas import (
    BOLD,
    FOOTER,
    ITALIC,
    MARGIN,
    MASTHEAD,
    PAPER_SIZES,
    ROMAN,
    draw_furniture,
    moved,
    pdf_bytes,
    pen,
    put,
)

STREET, GROUP = 30, 5
_LAP = 2 * STREET  # Of the classic board.
HOLE_RADIUS = 3.4
_PITCH, _GROUP_GAP, _LANE = 16.0, 9.0, 19.0
_LENGTH = STREET * _PITCH + STREET // GROUP * _GROUP_GAP
_START = 46  # The room before the first hole, for two pegs a side.
_LANE_COLOURS = (shade(0.62), shade(0.24, costly=True), "#6f8494")
_SKUNKS = ("Skunk line", "Double skunk line")
_STREETS = ("First", "Second", "Third", "Fourth")


def board_pdf(paper: str, styles: Sequence[str], lanes: int, target: int) -> bytes:
    """A page for each of `styles`. Only a track can have a third lane."""
    size = landscape(PAPER_SIZES[paper])
    middle = (size[1] + FOOTER - MASTHEAD) / 2
    footer = (
        "Each side has two pegs. The back peg leapfrogs the front one, so the gap between them "
        "shows the last score. Lay the page on cork or foam, and use pins."
    )

    def draw(canvas: Canvas) -> None:
        for style in styles:
            page = Page("Cribbage", f"The {style} board: game is {target}", [], footer)
            draw_furniture(canvas, size, page, "cribopt")
            # Both drawings are about 700 points wide, and centred on the middle of a street.
            with moved(canvas, size[0] / 2, middle, (size[0] - 2 * MARGIN) / 700):
                canvas.translate(-_LENGTH / 2, 0)
                if style == "track":
                    _draw_track(canvas, lanes, target)
                else:
                    _draw_classic(canvas, target)
            canvas.showPage()

    return pdf_bytes("Cribbage board", size, draw)


def _hole_x(number: int) -> float:
    """Odd streets run to the right, and even ones back."""
    street, place = divmod(number - 1, STREET)
    along = (place + 0.5) * _PITCH + (place // GROUP + 0.5) * _GROUP_GAP
    return _LENGTH - along if street % 2 else along


def _draw_hole(canvas: Canvas, x: float, y: float) -> None:
    pen(canvas, INK, 0.6)
    canvas.circle(x, y, HOLE_RADIUS, fill=1)


def _x_after(number: int) -> float:
    """Halfway to the next hole, or at the end of the street."""
    if number % STREET:
        return (_hole_x(number) + _hole_x(number + 1)) / 2
    return _LENGTH if number // STREET % 2 else 0


def _draw_lane(canvas: Canvas, heights: Sequence[float], colour: str, holes: int) -> None:
    """One side's way from its starting holes, along a street at each of `heights`."""
    path = canvas.beginPath()
    path.moveTo(-_START, heights[0])
    for street, y in enumerate(heights):
        end = _x_after(min((street + 1) * STREET, holes))
        path.lineTo(end, y)
        for following in heights[street + 1 : street + 2]:
            radius, down = abs(y - following) / 2, y > following
            box = end - radius, min(y, following), end + radius, max(y, following)
            path.arcTo(*box, 90 if down else -90, 180 if down == (end == 0) else -180)
    pen(canvas, colour, _LANE - 1.5)
    canvas.drawPath(path)
    for street, y in enumerate(heights):
        pen(canvas, "#ffffff", 1.5)
        for x in (_LENGTH * edge * GROUP / STREET for edge in range(STREET // GROUP + 1)):
            canvas.line(x, y - _LANE / 2, x, y + _LANE / 2)
        for number in range(street * STREET + 1, min((street + 1) * STREET, holes) + 1):
            _draw_hole(canvas, _hole_x(number), y)
    for x in (10 - _START, 10 - _START + _PITCH):
        _draw_hole(canvas, x, heights[0])


def _draw_numbers(canvas: Canvas, street: int, y: float, target: int, font: str = BOLD) -> None:
    for number in range(street * STREET + GROUP, min((street + 1) * STREET + 1, target), GROUP):
        put(canvas, _hole_x(number), y, str(number), font, 9, MUTED)


def _draw_game_hole(canvas: Canvas, x: float, y: float, target: int, out: int = -1) -> None:
    """Its number is on the left, or on the right if `out` is 1."""
    pen(canvas, ACCENT, 1, ACCENT)
    canvas.circle(x, y, 15, fill=1)
    _draw_hole(canvas, x, y)
    put(canvas, x + 21 * out, y - 5, str(target), BOLD, 15, ACCENT, "<" if out > 0 else ">")


def _draw_track(canvas: Canvas, lanes: int, target: int) -> None:
    streets, apart, half = ceil((target - 1) / STREET), 106, lanes * _LANE / 2
    middles = [((streets - 1) / 2 - street) * apart for street in range(streets)]
    for lane in range(lanes):
        offset = ((lanes - 1) / 2 - lane) * _LANE
        heights = [y + offset * (-1) ** street for street, y in enumerate(middles)]
        _draw_lane(canvas, heights, _LANE_COLOURS[lane], target - 1)
        put(canvas, -_START - 9, heights[0] - 3.5, "ABC"[lane], BOLD, 10, ACCENT)
    put(canvas, 18 - _START, middles[0] + half + 4, "Start", BOLD, 10, ACCENT)
    for street, y in enumerate(middles):
        _draw_numbers(canvas, street, y + half + 4, target)
        x, align = (_LENGTH - 4, ">") if street % 2 else (4, "<")
        put(canvas, x, y + half + 4, f"{_STREETS[street]} street", ITALIC, 8.5, MUTED, align)
    for name, line in zip(_SKUNKS, skunk_lines(target), strict=False):
        # A line crosses the track after the last hole that is a skunk.
        street, label = (line - 1) // STREET, f"{name}: {line} or less"
        pen(canvas, RED, 2)
        if line % STREET:
            x, y = _x_after(line), middles[street]
            canvas.line(x, y + half, x, y - half - 7)
            put(canvas, x, y - half - 17, label, BOLD, 10, RED, "<" if x < _LENGTH / 2 else ">")
            continue
        end, out = (0, -1) if street % 2 else (_LENGTH, 1)
        y = middles[street] - apart / 2
        canvas.line(end + out * (apart / 2 - half - 9), y, end + out * (apart / 2 + half), y)
        x = end + out * (apart / 2 - half - 14)
        put(canvas, x, y - 3, label, BOLD, 10, RED, "<" if street % 2 else ">")
    out = 1 if streets % 2 else -1
    _draw_game_hole(canvas, _x_after(target - 1) + 24 * out, middles[-1], target, out)


def _draw_classic(canvas: Canvas, target: int) -> None:
    outer, inner, laps = 116, 56, ceil((target - 1) / _LAP)
    canvas.translate(17, 10)
    pen(canvas, RULE, 1, "#ffffff")
    canvas.roundRect(-100, -168, _LENGTH + 166, 336, 16)
    route = "Go along your outer line, and come back along your inner one."
    if laps > 1:
        route += " Then go round again, by the numbers in italics."
    if (target - 1) % _LAP:
        route += f" After {target - 1}, peg out."
    put(canvas, _LENGTH / 2 - 17, -190, route, ROMAN, 11)
    for lane, side in enumerate((1, -1)):
        heights = [side * outer, side * inner] if target - 1 > STREET else [side * outer]
        _draw_lane(canvas, heights, _LANE_COLOURS[lane], min(target - 1, _LAP))
        put(canvas, -_START - 9, side * outer - 3.5, "AB"[lane], BOLD, 10, ACCENT)
        put(canvas, 18 - _START, side * (outer + 17) - 3, "Start", BOLD, 10, ACCENT)
        for street, (y, away) in enumerate(((outer, 1), (inner, -1))):
            for lap in range(laps):
                height = side * (y + away * (17 + 10.5 * lap)) - 3
                _draw_numbers(canvas, 2 * lap + street, height, target, ITALIC if lap else BOLD)
        between = side * (outer + inner) / 2
        for name, line in zip(_SKUNKS, skunk_lines(target), strict=False):
            which = ("first", "second")[line > _LAP]
            label = f"{name}: {line} or less" + f", on the {which} lap" * (laps > 1)
            pen(canvas, RED, 2)
            if line % STREET:
                # Across the line of holes, and on into the space between the two lines.
                x, is_outer = _x_after(line), line % _LAP < STREET
                y, inwards = (side * outer, -side) if is_outer else (side * inner, side)
                canvas.line(x, y - inwards * _LANE / 2, x, y + inwards * (_LANE / 2 + 4))
                align = "<" if x < _LENGTH / 2 else ">"
                put(canvas, x, y + inwards * (_LANE / 2 + 11) - 3, label, BOLD, 10, RED, align)
            elif line % _LAP:
                turn = _LENGTH + (outer - inner) / 2
                canvas.line(turn - _LANE / 2 - 8, between, turn + _LANE / 2, between)
                put(canvas, turn - _LANE / 2 - 13, between - 3, label, BOLD, 10, RED, ">")
            else:
                canvas.line(0, side * (inner - _LANE / 2), 0, between + side * 5)
                put(canvas, 5, between - 3, label, BOLD, 10, RED, "<")
    _draw_game_hole(canvas, -34, 0, target)
