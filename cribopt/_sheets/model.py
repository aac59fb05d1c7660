"""What a sheet says, apart from how PDF, HTML or Markdown shows it.

Text is plain, except that `**` opens and closes bold, and a newline may start a line.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from cribopt._rules.cards import Card


@dataclass(frozen=True)
class Cards:
    """Cards drawn in a row. Where some are `marked`, the others recede."""

    cards: Sequence[Card]
    starter: Card | None = None
    marked: Collection[Card] = ()

    @property
    def all(self) -> tuple[Card, ...]:
        return (*self.cards, self.starter) if self.starter else tuple(self.cards)

    def recedes(self, card: Card) -> bool:
        return bool(self.marked) and card not in self.marked


@dataclass(frozen=True)
class Term:
    """A name, with its explanation under it."""

    name: str
    detail: str


@dataclass(frozen=True)
class Figure:
    """The number that a reader looks for in a row."""

    text: str


Cell = str | Cards | Term | Figure


@dataclass(frozen=True)
class Table:
    """`align` has one of `<`, `^` and `>` a column, and `widths` their shares.

    A `quiet` header is shown only where a table must have one. On a narrow screen, the `wordy`
    column goes under the others.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str
    widths: Sequence[float]
    quiet: bool = False
    wordy: int | None = None


@dataclass(frozen=True)
class Shaded:
    """A number in a grid, and how dark it lies, from 0 to 1."""

    text: str
    depth: float


@dataclass(frozen=True)
class Grid:
    """A shaded table. It is `costly` where darker is worse for the reader."""

    across: Sequence[str]
    down: Sequence[str]
    cells: Sequence[Sequence[Shaded]]
    costly: bool = False


@dataclass(frozen=True)
class Steps:
    """Things done in order."""

    steps: Sequence[Term]


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Blanks:
    """Lines to write on: each label, with its share of the width."""

    labels: Sequence[tuple[str, float]]


@dataclass(frozen=True)
class Problem:
    number: int
    caption: str
    cards: Cards
    blanks: Blanks


# A string is a paragraph.
Block = str | Note | Cards | Table | Grid | Steps | Blanks | Problem


@dataclass(frozen=True)
class Section:
    """Blocks under a heading. `width` is its share of the band, and text flows in `columns`."""

    heading: str
    blocks: Sequence[Block]
    width: float = 1
    columns: int = 1


# Sections that stand side by side on paper, and one under another on a phone.
Band = Sequence[Section]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    bands: Sequence[Band]
    footer: str


@dataclass(frozen=True)
class Sheet:
    title: str
    pages: Sequence[Page]


def styled(text: str, plain: Callable[[str], str], bold: str) -> str:
    """Text with `plain` applied to each stretch, and the bold ones put in the template `bold`."""
    stretches = map(plain, text.split("**"))
    return "".join(bold.format(part) if i % 2 else part for i, part in enumerate(stretches))


def span(numbers: Sequence[int]) -> str:
    """`2–10` for numbers in order, or the one number, or a dash for none."""
    return "–".join(map(str, dict.fromkeys([*numbers[:1], *numbers[-1:]]))) or "–"


def listed(items: Sequence[object], last: str = "and") -> str:
    """`19, 25, 26 and 27`."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final
