"""Text files as people save them: from bytes to lines, and from lines to cells."""

import csv
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from cribopt._logs.grid import Row
from cribopt._logs.limits import LONGEST_LINE, MOST_LINES, too_big
from cribopt._support.errors import CribbageError, quoted

_LINES_IN_A_CELL = 100
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
# UTF-16 without a byte-order mark reads once its zeros are dropped, but for its suit symbols.
_SPLIT_SUIT = re.compile(r"\x00.?(?:[`a-g]&|&[`a-g])")
# What a spreadsheet pads the end of a file with, and the Ctrl-Z that DOS ends one with.
_PADDING = ",; \t\r\n\x1a"
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_CSV_LIMIT = threading.Lock()


def text_lines(content: bytes, name: str) -> list[str]:
    """The lines of a text file, with their endings, down to the last that holds anything."""
    from charset_normalizer import from_bytes

    # Rows of cards look like noise to its statistics, so they get just one letter to go by.
    found = from_bytes(content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS)
    text = str(found.best() or "")
    start = text[:2000]
    if content.startswith(_OTHER_FORMATS) or len(_CONTROL.findall(start)) > 4 + len(start) / 20:
        raise CribbageError(
            f"{quoted(name)} is not a text file or a workbook. Save it as CSV or .xlsx."
        )
    if _SPLIT_SUIT.search(text):
        raise CribbageError(
            f"{quoted(name)} has suit symbols in UTF-16 with no byte-order mark. Save it as UTF-8."
        )
    # Byte-order marks also turn up in the middle, where two files were joined.
    text = text.replace("\ufeff", "").replace("\0", "").rstrip(_PADDING)
    lines = [line[0] for line in islice(_LINE.finditer(text), MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        raise too_big(name, f"{MOST_LINES:,} lines")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise too_big(name, f"{LONGEST_LINE:,} characters a line", f"Shorten line {number}.")
    return lines


def split_rows(
    lines: list[str], separator: str, *, start: int = 0, width: int | None = None
) -> Iterator[Row]:
    """Split lines into cells. A stray quote stays in its cell, and takes no later row with it.

    The csv module does this, since `pandas.read_csv` cannot say on which line a row started.
    """
    at = start
    while at < len(lines):
        try:
            # The extra line shows up a quote that is still open at the end of the file.
            window = [*lines[at : at + _LINES_IN_A_CELL], "\n"]
            reader = csv.reader(window, delimiter=separator, skipinitialspace=True)
            cells, taken = next(reader), reader.line_num
            if taken > 1:
                _check_long_cell(window[:taken], separator, width)
        except csv.Error:
            cells, taken = lines[at].rstrip("\r\n").split(separator), 1
        yield Row(at + 1, cells)
        at += taken


def _check_long_cell(lines: list[str], separator: str, width: int | None) -> None:
    next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    # Two ditto marks look like a quoted cell, but with a whole row on each side of the break.
    if width and width > 1 and all(line.count(separator) == width - 1 for line in lines[:2]):
        raise csv.Error


@contextmanager
def long_cells() -> Iterator[None]:
    """Lift csv's own limit on a cell, which is one setting for the whole process."""
    with _CSV_LIMIT:
        before = csv.field_size_limit(_LINES_IN_A_CELL * LONGEST_LINE)
        try:
            yield
        finally:
            csv.field_size_limit(before)
