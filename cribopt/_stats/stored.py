"""The small tables of statistics that ship in `data/`, for readers who cannot wait for them.

Rebuild them with `python -m cribopt._stats.stored`.
"""

import csv
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from cribopt._stats.findings import Cell, Statistics, table_named
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError
from cribopt._support.files import write_whole
from cribopt._tables import store

# The tables that each topic contributes, computed with its default options.
SHIPPED = {
    "hands": ("hand_scores", "hand_sources"),
    "discards": ("played_means", "played_scores", "toss_rates"),
    "pegging": ("leads",),
    "tips": ("tips",),
}
_DIGITS = 6
_TEXT_COLUMNS = ("lead", "low_rank", "high_rank")


def read(name: str) -> list[dict[str, Any]]:
    """A stored table's rows, with numbers as numbers and `None` for an empty cell."""
    path = store.folder() / f"{name}.csv"
    try:
        lines = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), strict=True)
        rows = [{column: _cell(column, text) for column, text in row.items()} for row in lines]
    except (OSError, ValueError, TypeError, csv.Error):
        rows = []
    if not rows:
        raise CribbageError(
            f"The table {path} is missing or damaged. Reinstall cribopt, or rebuild it with "
            "'python -m cribopt._stats.stored'."
        )
    return rows


def _cell(column: str, text: str) -> Cell:
    if len(text) and column not in _TEXT_COLUMNS:
        for kind in (int, float):
            with suppress(ValueError):
                return kind(text)
    return text or None


def texts(result: Statistics) -> Iterator[tuple[str, str]]:
    """The name and CSV of each table that a topic ships, rounded past any noise of summing."""
    for table in (table_named(result, name) for name in SHIPPED[result.topic]):
        rows = [[_rounded(cell) for cell in row] for row in table.rows]
        yield table.name, csv_text([table.columns, *rows])


def _rounded(cell: Cell) -> Cell:
    return float(f"{cell:.{_DIGITS}g}") if isinstance(cell, float) else cell


def rebuild(folder: Path, *topics: str) -> None:
    """Compute the tables of some topics, or of all, and only then replace the old ones."""
    from cribopt._stats.topics import statistics

    results = [statistics(topic, progress=True) for topic in topics or SHIPPED]
    for result in results:
        for name, text in texts(result):
            write_whole(folder / f"{name}.csv", text)


if __name__ == "__main__":
    rebuild(store.folder())
