"""Text files as people save them: from bytes to lines, and from lines to cells."""

import codecs
import csv
import io
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cribopt._logs.grid import Row
from cribopt._logs.limits import LONGEST_LINE, MOST_LINES, too_big
from cribopt._support.errors import CribbageError, quoted

_LINES_IN_A_CELL = 100
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# What a spreadsheet pads the end of a file with, and the Ctrl-Z that DOS ends one with.
_PADDING = ",; \t\r\n\0\x1a"
_CSV_LIMIT = threading.Lock()


def text_lines(content: bytes, name: str) -> list[str]:
    """The lines of a text file, with their endings, down to the last that holds anything."""
    encoding = _wide_encoding(content)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BytesIO(content), encoding, errors, newline="")
    start = text.read(2000)
    if content.startswith(_OTHER_FORMATS) or len(_CONTROL.findall(start)) > 4 + len(start) / 20:
        raise CribbageError(
            f"{quoted(name)} is not a text file or a workbook. Save it as CSV or .xlsx."
        )
    text.seek(0)
    lines: list[str] = []
    while len(lines) < MOST_LINES and (line := text.readline(LONGEST_LINE + 1)):
        if len(line) > LONGEST_LINE:
            limit = f"{LONGEST_LINE:,} characters a line"
            raise too_big(name, limit, f"Shorten line {len(lines) + 1}.")
        # Byte-order marks also turn up in the middle, where two files were joined.
        lines.append(_mended(line.replace("\ufeff", "").replace("\0", "")))
    while rest := text.read(LONGEST_LINE):
        if rest.strip(_PADDING):
            raise too_big(name, f"{MOST_LINES:,} lines")
    while lines:
        if last := lines.pop().rstrip(_PADDING):
            return [*lines, last]
    return []


def _wide_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    start = content[:400]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4:
            return encoding
    return "utf-8"


def _mended(line: str) -> str:
    """A line that was not UTF-8, as Windows-1252. Two programs may have written one file."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line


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
