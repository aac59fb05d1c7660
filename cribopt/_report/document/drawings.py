"""Blocks that a page draws, each with its plain form for text and Markdown.

Like `Rich` text, they hold our own words and never a user's.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cribopt._report.document.blocks import Drawing, Rich, Table, bold
from cribopt._rules.cards import Card, pretty


@dataclass(frozen=True)
class Cards(Drawing[str]):
    """Cards in a row. Where some are `marked`, the others recede."""

    cards: Sequence[Card]
    starter: Card | None = None
    marked: Collection[Card] = ()

    def recedes(self, card: Card) -> bool:
        return bool(self.marked) and card not in self.marked

    def plain(self) -> str:
        def face(card: Card) -> str:
            return bold(pretty([card])) if card in self.marked else pretty([card])

        held = " ".join(map(face, self.cards))
        return Rich(f"{held} + {face(self.starter)}" if self.starter else held)


@dataclass(frozen=True)
class Term(Drawing[str]):
    """A name, with its explanation under it. `**` marks bold in the explanation."""

    name: str
    detail: str

    def plain(self) -> str:
        return Rich(f"**{self.name}.** {self.detail}")


@dataclass(frozen=True)
class Figure(Drawing[str]):
    """The number that a reader looks for in a row."""

    text: str

    def plain(self) -> str:
        return bold(self.text)


class Shaded(NamedTuple):
    """A number in a grid, and the colour behind it."""

    text: str
    colour: str


@dataclass(frozen=True)
class Grid(Drawing[Table]):
    across: Sequence[str]
    down: Sequence[str]
    cells: Sequence[Sequence[Shaded]]

    def plain(self) -> Table:
        rows = [
            [label and bold(label), *(cell.text for cell in cells)]
            for label, cells in zip(self.down, self.cells, strict=True)
        ]
        return Table(["", *self.across], rows)


@dataclass(frozen=True)
class Steps(Drawing[str]):
    """Things done in order."""

    steps: Sequence[Term]

    def plain(self) -> str:
        return Rich("\n".join(f"{n}. {step.plain()}" for n, step in enumerate(self.steps, 1)))


@dataclass(frozen=True)
class Blanks(Drawing[str]):
    """Lines to write on: each label, with its share of the width."""

    labels: Sequence[tuple[str, float]]

    def plain(self) -> str:
        return " ".join(f"{label}: {'_' * round(4 * share)}" for label, share in self.labels)


@dataclass(frozen=True)
class Problem(Drawing[str]):
    number: int
    caption: str
    cards: Cards
    blanks: Blanks

    def plain(self) -> str:
        question = f"**{self.number}.** {self.caption}: {self.cards.plain()}"
        return Rich(f"{question}\n{self.blanks.plain()}")


class Turn(NamedTuple):
    """A card laid. Its count and points are empty where the reader is to write them."""

    card: Card
    then_go: bool = False
    count_made: str = ""
    points: str = ""


@dataclass(frozen=True)
class Pegging(Drawing[str]):
    """Cards in the order laid, over a row of boxes for the count and one for the points."""

    number: int
    turns: Sequence[Turn]
    reasons: str = ""

    @property
    def rows(self) -> dict[str, list[str]]:
        return {
            "Count": [turn.count_made for turn in self.turns],
            "Points": [turn.points for turn in self.turns],
        }

    def plain(self) -> str:
        cards = " ".join(pretty([turn.card]) + " go" * turn.then_go for turn in self.turns)
        rows = (
            f"{label}: {', '.join(box or '____' for box in boxes)}"
            for label, boxes in self.rows.items()
        )
        return Rich("\n".join([f"**{self.number}.** {cards}", *rows, self.reasons]).rstrip())


@dataclass(frozen=True)
class Chart(Drawing[str]):
    """A picture, and what it shows for a reader who cannot see it."""

    svg: bytes
    finding: str

    def plain(self) -> str:
        return self.finding
