"""Numbered rows of text, which every kind of file is turned into."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cribopt._logs.limits import check_extent

# Each row's line, and its values from the first column on.
Values = Iterable[tuple[int, Sequence[object]]]


class Row(NamedTuple):
    """Cells, and the line of the file (or row of the sheet) on which they start."""

    line: int
    cells: list[str]


class Grid:
    """Turns a table's values into text. The limits hold for all the sheets of a file together."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines = self.characters = 0

    def rows(self, values: Values) -> list[Row]:
        """The rows that hold anything, each as far as its last filled cell."""
        rows = []
        for line, row in values:
            cells = [_as_text(value) for value in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                self.lines += 1
                self.characters += sum(map(len, cells))
                check_extent(self.name, max(line, self.lines), len(cells), self.characters)
                rows.append(Row(line, cells))
        return rows


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple | list):  # A DataFrame may hold a hand as a list of cards.
        return " ".join(map(_as_text, value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value)


def is_formula(cell: str) -> bool:
    """A formula stands in its cell, as it would in CSV, where its value was not saved."""
    return cell.startswith("=")
