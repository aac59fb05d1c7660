"""The parts of a PDF that are drawn rather than set: cards, grids, blanks and boxes."""

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from cribopt._report.document.blocks import styled
from cribopt._report.document.drawings import Blanks, Cards, Grid, Pegging
from cribopt._rules.cards import Card, pretty
from cribopt._sheets.palette import ACCENT, FADED, INK, MUTED, RULE, suit_colour
from cribopt._sheets.pdf_canvas import BOLD, ROMAN, SYMBOLS, Size, moved, pen, put

_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _PLUS = 13.6, 18.6, 1.6, 7
_LABEL = 8.3


class CardRow(Flowable):
    def __init__(self, cards: Cards, scale: float = 1) -> None:
        super().__init__()
        self.cards, self.scale = cards, scale
        across = (len(cards.cards) + bool(cards.starter)) * (_CARD_WIDTH + _CARD_GAP) - _CARD_GAP
        self.width = scale * (across + (_PLUS if cards.starter else 0))
        self.height = scale * _CARD_HEIGHT

    def draw(self) -> None:
        canvas, cards = self.canv, self.cards
        # A rank stands over its suit, so say what copying the row should give.
        copied = styled(cards, str, "{}")
        canvas.addLiteral(f"/Span <</ActualText <FEFF{copied.encode('utf-16-be').hex()}>>> BDC")
        with moved(canvas, 0, 0, self.scale):
            for card in cards.cards:
                self._draw_card(canvas, card)
            if cards.starter:
                put(canvas, (_PLUS - _CARD_GAP) / 2, 7, "+", ROMAN, 8, MUTED)
                canvas.translate(_PLUS, 0)
                self._draw_card(canvas, cards.starter)
        canvas.addLiteral("EMC")

    def _draw_card(self, canvas: Canvas, card: Card) -> None:
        face, recedes = pretty([card]), self.cards.recedes(card)
        colour = FADED if recedes else suit_colour(face[-1])
        pen(canvas, RULE if recedes else MUTED, 0.5 / self.scale**0.7)
        canvas.roundRect(0, 0, _CARD_WIDTH, _CARD_HEIGHT, 1.8, fill=1)
        put(canvas, _CARD_WIDTH / 2, 10.2, face[:-1], BOLD, 9.2, colour)
        put(canvas, _CARD_WIDTH / 2, 2.2, face[-1], SYMBOLS, 8.2, colour)
        canvas.translate(_CARD_WIDTH + _CARD_GAP, 0)


class ShadedGrid(Flowable):
    _ROW = 12.4

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid

    def wrap(self, aW: float, aH: float) -> Size:
        self.width, self.height = aW, self._ROW * (len(self.grid.down) + 1)
        return self.width, self.height

    def draw(self) -> None:
        canvas, grid, row = self.canv, self.grid, self._ROW
        margin = max(canvas.stringWidth(label, BOLD, 8.7) for label in grid.down)
        margin += 5 if margin else 0
        column = (self.width - margin) / len(grid.across)
        lefts = [margin + i * column for i in range(len(grid.across))]
        y = self.height - row
        for x, label in zip(lefts, grid.across, strict=True):
            put(canvas, x + column / 2, y + 3.4, label, BOLD, 8.7, ACCENT)
        for label, cells in zip(grid.down, grid.cells, strict=True):
            y -= row
            put(canvas, (margin - 3) / 2, y + 3.4, label, BOLD, 8.7, ACCENT)
            for x, cell in zip(lefts, cells, strict=True):
                pen(canvas, "#ffffff", 0.6, cell.colour)
                canvas.rect(x, y, column, row, fill=1)
                put(canvas, x + column / 2, y + 3.4, cell.text, ROMAN, 8.7, INK)


class BlankLines(Flowable):
    _GAP = 8

    def __init__(self, blanks: Blanks) -> None:
        super().__init__()
        self.labels = blanks.labels

    def wrap(self, aW: float, aH: float) -> Size:
        self.width, self.height = aW, 30
        return self.width, self.height

    def draw(self) -> None:
        unit = (self.width + self._GAP) / sum(share for _, share in self.labels)
        x = 0.0
        for label, share in self.labels:
            pen(self.canv, MUTED, 0.5)
            self.canv.line(x, 9, x + share * unit - self._GAP, 9)
            put(self.canv, x, 1, label, ROMAN, _LABEL, MUTED, "<")
            x += share * unit


class Numeral(Flowable):
    """A number in a disc."""

    def __init__(self, number: int, across: float = 12) -> None:
        super().__init__()
        self.number, self.width, self.height = number, across, across

    def draw(self) -> None:
        radius = self.width / 2
        self.canv.setFillColor(HexColor(ACCENT))
        self.canv.circle(radius, radius, radius, stroke=0, fill=1)
        size = radius * (1.35 if self.number < 100 else 1.05)
        put(self.canv, radius, radius - size / 3, str(self.number), BOLD, size, "#ffffff")


class PeggingBoxes(Flowable):
    _LABELS, _GAP, _GO = 29, 2.5, 17

    def __init__(self, pegging: Pegging) -> None:
        super().__init__()
        self.pegging = pegging
        # An answer needs no room for handwriting.
        self.scale, self.row = (1.3, 12.5) if pegging.reasons else (1.7, 17.0)
        self.height = self.scale * _CARD_HEIGHT + len(pegging.rows) * self.row + self._GAP

    def draw(self) -> None:
        canvas, pegging, row = self.canv, self.pegging, self.row
        across, x = self.scale * _CARD_WIDTH, float(self._LABELS)
        boxes_top = len(pegging.rows) * row
        middle = (boxes_top + self._GAP + self.height) / 2
        bottoms = [boxes_top - row * (i + 1) for i in range(len(pegging.rows))]
        Numeral(pegging.number, 17).drawOn(canvas, 0, middle - 8.5)
        for y, label in zip(bottoms, pegging.rows, strict=True):
            put(canvas, 0, y + row / 2 - 3, label, ROMAN, _LABEL, MUTED, "<")
        for turn, *figures in zip(pegging.turns, *pegging.rows.values(), strict=True):
            CardRow(Cards([turn.card]), self.scale).drawOn(canvas, x, boxes_top + self._GAP)
            for y, figure in zip(bottoms, figures, strict=True):
                pen(canvas, MUTED, 0.5)
                canvas.rect(x, y, across, row)
                put(canvas, x + across / 2, y + row / 2 - 3.3, figure, BOLD, 10)
            x += across + self._GAP
            if turn.then_go:
                put(canvas, x + (self._GO - self._GAP) / 2, middle - 2, "go", BOLD, 10.5, ACCENT)
                x += self._GO
