"""Files as people save them: from bytes to numbered rows of text, whatever wrote them."""

import codecs
import csv
import datetime
import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike

MOST_LINES = 250_000
MOST_COLUMNS = 100
MOST_MEGABYTES = 50
MOST_UNPACKED_MEGABYTES = 150
STANDARD_INPUT = "-"

_LINES_IN_A_CELL = 100
_SAVE_AS = "Save it as CSV or .xlsx."
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class Row(NamedTuple):
    """Cells, and the line of the file (or row of the sheet) on which they start."""

    line: int
    cells: list[str]


def name_of(source: PathLike) -> str:
    return "standard input" if source == STANDARD_INPUT else Path(source).name


def read_bytes(source: PathLike) -> bytes:
    """A file or standard input, read no further than the size limit."""
    most = MOST_MEGABYTES * 10**6
    try:
        if source == STANDARD_INPUT:
            content = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with Path(source).expanduser().open("rb") as file:
                content = file.read(most + 1)
    except OSError as error:
        raise CribbageError(
            f"Cannot read {quoted(source)}: {error.strerror}. "
            "Name a file of deals, or - for standard input."
        ) from error
    if len(content) > most:
        raise too_big(name_of(source), f"{MOST_MEGABYTES} MB")
    return content


def too_big(name: str, limit: str) -> CribbageError:
    return CribbageError(f"{quoted(name)} is over the limit of {limit}. Split it into parts.")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def text_lines(content: bytes, name: str) -> list[str]:
    """The lines of a text file, with their endings, down to the last that holds anything."""
    encoding = _wide_encoding(content)
    text = content.decode(encoding, "replace" if encoding != "utf-8" else "surrogateescape")
    start = text[:2000]
    if content.startswith(_OTHER_FORMATS) or len(_CONTROL.findall(start)) > 4 + len(start) / 20:
        raise CribbageError(f"{quoted(name)} is not a text file or a workbook. {_SAVE_AS}")
    # Marks also turn up in the middle, where two files were joined.
    text = text.replace("\ufeff", "").replace("\0", "").rstrip(",; \t\r\n\x1a")
    lines = list(islice(io.StringIO(text, newline=""), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise too_big(name, f"{MOST_LINES:,} lines")
    return [_mended(line) for line in lines]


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


def sheets(content: bytes, name: str) -> dict[str, list[Row]]:
    """The rows that hold anything, for each visible sheet of a workbook."""
    from openpyxl import load_workbook

    try:
        _check_unpacked_size(content, name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            found = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs record the wrong size.
                    found[sheet.title] = list(_filled(sheet.iter_rows(values_only=True), name))
            return found
    except CribbageError:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or openpyxl, in many ways.
        raise CribbageError(f"{quoted(name)} cannot be read as a workbook. {_SAVE_AS}") from error


def _check_unpacked_size(content: bytes, name: str) -> None:
    # Counting takes a fraction of a second, where parsing as far as the limit takes many.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * 10**6:
            raise too_big(name, f"{MOST_UNPACKED_MEGABYTES} MB when unpacked")
        if sum(archive.read(part).count(b"</row>") for part in parts) > MOST_LINES:
            raise too_big(name, f"{MOST_LINES:,} lines")


def _filled(rows: Iterator[tuple[object, ...]], name: str) -> Iterator[Row]:
    for line, values in enumerate(rows, start=1):
        beyond = values[MOST_COLUMNS:]
        if beyond.count(None) < len(beyond):
            raise too_big(name, f"{MOST_COLUMNS} columns")
        cells = [_cell_text(value) for value in values[:MOST_COLUMNS]]
        if any(cells):
            if line > MOST_LINES:
                raise too_big(name, f"{MOST_LINES:,} lines")
            yield Row(line, cells)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
