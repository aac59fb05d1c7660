"""The daily hand's picture, as shapes that matplotlib or a browser paints. It has no answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from cribopt._coach.daily import DailyHand
from cribopt._report.daily import setting, task, title
from cribopt._rules.cards import Card, pretty

# In pixels, from the top left.
_WIDTH, _HEIGHT = 1200, 630
_CARD_WIDTH, _CARD_HEIGHT, _CARD_TOP, _CARD_GAP = 160, 224, 205, 18
_FELT, _PAPER, _GOLD, _RED, _BLACK = "#1d6249", "#fffdf8", "#f3c962", "#b92620", "#1d2421"


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    radius: float
    colour: str


@dataclass(frozen=True)
class Words:
    """One line, centred on `x`, with its baseline at `y`."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    is_bold: bool = False


@dataclass(frozen=True)
class Picture:
    """The words go on top of the boxes."""

    width: int
    height: int
    boxes: tuple[Box, ...]
    words: tuple[Words, ...]


def picture_of(hand: DailyHand) -> Picture:
    middle, step = _WIDTH / 2, _CARD_WIDTH + _CARD_GAP
    boxes = [Box(0, 0, _WIDTH, _HEIGHT, 0, _FELT)]
    words = [
        Words(middle, 88, title(hand), 44, _GOLD, is_bold=True),
        Words(middle, 156, setting(hand), 34, _PAPER),
        Words(middle, 514, task(hand), 44, _PAPER, is_bold=True),
        Words(middle, 588, "cribopt", 26, _GOLD),
    ]
    for place, card in enumerate(hand.cards):
        x = middle + (place - (len(hand.cards) - 1) / 2) * step
        boxes.append(Box(x - _CARD_WIDTH / 2, _CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT, 14, _PAPER))
        words += _face(card, x)
    return Picture(_WIDTH, _HEIGHT, tuple(boxes), tuple(words))


def _face(card: Card, x: float) -> Iterator[Words]:
    name = pretty([card])
    rank, suit = name[:-1], name[-1]
    colour = _RED if suit in "♦♥" else _BLACK
    yield Words(x, _CARD_TOP + 92, rank, 80, colour, is_bold=True)
    yield Words(x, _CARD_TOP + 192, suit, 104, colour)
