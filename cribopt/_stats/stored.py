"""The small tables of statistics that ship in `data/`, for readers who cannot wait for them.

Rebuild them with `cribopt solve --statistics-only`.
"""

import csv
from contextlib import suppress
from typing import Any

from cribopt._stats.findings import Cell, Statistics, table_named
from cribopt._support.cells import csv_text
from cribopt._tables import store

# The tables that each topic contributes, computed with its default options. The slowest topic
# is first, so that the others are computed beside it.
SHIPPED = {
    "tips": ("tips",),
    "hands": ("hand_scores", "hand_sources"),
    "discards": ("played_means", "played_scores", "toss_rates"),
    "pegging": ("leads",),
}
FILES = tuple(f"{name}.csv" for names in SHIPPED.values() for name in names)
_DIGITS = 6
_TEXT_COLUMNS = ("lead", "low_rank", "high_rank")


def read(name: str) -> list[dict[str, Any]]:
    """A stored table's rows, with numbers as numbers and `None` for an empty cell."""
    lines = csv.DictReader(store.read(f"{name}.csv").decode().splitlines())
    return [{column: _cell(column, text) for column, text in row.items()} for row in lines]


def _cell(column: str, text: str) -> Cell:
    if len(text) and column not in _TEXT_COLUMNS:
        for kind in (int, float):
            with suppress(ValueError):
                return kind(text)
    return text or None


def texts(result: Statistics) -> dict[str, str]:
    """The CSV of each file that a topic ships, rounded past any noise of summing."""
    files = {}
    for table in (table_named(result, name) for name in SHIPPED[result.topic]):
        rows = [[_rounded(cell) for cell in row] for row in table.rows]
        files[f"{table.name}.csv"] = csv_text([table.columns, *rows])
    return files


def _rounded(cell: Cell) -> Cell:
    return float(f"{cell:.{_DIGITS}g}") if isinstance(cell, float) else cell
