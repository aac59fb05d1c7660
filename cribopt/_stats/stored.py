"""The small tables of statistics that ship in `data/`, for readers who cannot wait for them.

Rebuild them with `cribopt solve --statistics-only`.
"""

import csv
from contextlib import suppress
from typing import Any

from cribopt._rules.variant import Variant
from cribopt._stats.findings import Cell, Statistics, table_named
from cribopt._support.cells import csv_text
from cribopt._tables import store

# The tables that each topic contributes, computed with its default options. The slowest topic
# is first, so that the others are computed beside it.
SHIPPED = {
    "rules": ("toss_rules",),
    "tips": ("tips",),
    "hands": ("hand_scores", "hand_sources"),
    "discards": ("played_means", "played_scores", "toss_rates"),
    "pegging": ("leads",),
}
_DIGITS = 6
_TEXT_COLUMNS = ("lead", "low_rank", "high_rank")


def _file(variant: Variant, name: str) -> str:
    return store.named(variant, f"{name}.csv")


def files(variant: Variant) -> list[str]:
    return [_file(variant, name) for names in SHIPPED.values() for name in names]


def read(variant: Variant, name: str) -> list[dict[str, Any]]:
    """A stored table's rows, with numbers as numbers and `None` for an empty cell."""
    lines = csv.DictReader(store.read(_file(variant, name)).decode().splitlines())
    return [{column: _cell(column, text) for column, text in row.items()} for row in lines]


def _cell(column: str, text: str) -> Cell:
    if len(text) and column not in _TEXT_COLUMNS:
        for kind in (int, float):
            with suppress(ValueError):
                return kind(text)
    return text or None


def texts(variant: Variant, result: Statistics) -> dict[str, str]:
    """The CSV of each file that a topic ships, rounded past any noise of summing."""
    written = {}
    for table in (table_named(result, name) for name in SHIPPED[result.topic]):
        rows = [[_rounded(cell) for cell in row] for row in table.rows]
        written[_file(variant, table.name)] = csv_text([table.columns, *rows])
    return written


def _rounded(cell: Cell) -> Cell:
    return float(f"{cell:.{_DIGITS}g}") if isinstance(cell, float) else cell
