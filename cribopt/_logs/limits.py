"""How large a log may be."""

from cribopt._support.errors import CribbageError, quoted

MOST_LINES = 250_000
MOST_FILES = 1000
MOST_COLUMNS = 100
MOST_MEGABYTES = 50
MOST_UNPACKED_MEGABYTES = 150
MOST_CELLS = 5_000_000  # in a workbook
LONGEST_LINE = 1_000_000  # characters

COPY_OUT = "Copy the deals alone to a new workbook, or save them as CSV."


def too_big(name: str, limit: str, remedy: str = "Split it into parts.") -> CribbageError:
    return CribbageError(f"{quoted(name)} is over the limit of {limit}. {remedy}")


def too_many_cells(name: str) -> CribbageError:
    return too_big(name, f"{MOST_CELLS:,} cells, empty ones included", COPY_OUT)


def check_extent(name: str, lines: int = 0, columns: int = 0, characters: int = 0) -> None:
    """Refuse a table that reaches too far, or whose cells hold more text than a file may."""
    remedy = "Delete any stray cells, or split it into parts."
    if lines > MOST_LINES:
        raise too_big(name, f"{MOST_LINES:,} lines", remedy)
    if columns > MOST_COLUMNS:
        raise too_big(name, f"{MOST_COLUMNS} columns", remedy)
    if characters > MOST_UNPACKED_MEGABYTES * 10**6:
        raise too_big(name, f"{MOST_UNPACKED_MEGABYTES} MB when unpacked")
