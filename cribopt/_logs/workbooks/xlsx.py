"""Excel's .xlsx, through openpyxl, which holds one row at a time and can show formulas.

Calamine reads this format too, but gives an empty cell for an error such as #REF!, and for a
formula that was never calculated.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from cribopt._logs import limits
from cribopt._logs.grid import Values, is_formula

_LAST_ROW = 2**20  # of any sheet that Excel can open
# A program that cannot calculate sets this, and may save 0 as the value of every formula.
_TO_BE_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
# Excel's Strict format has other names for the same things, and openpyxl knows only the usual ones.
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
_RENAMED = {
    _STRICT + b"spreadsheetml/": _USUAL + b"spreadsheetml/2006/",
    _STRICT + b"officeDocument/": _USUAL + b"officeDocument/2006/",
    _STRICT + b"drawingml/": _USUAL + b"drawingml/2006/",
}


def sheets(content: bytes, name: str) -> Iterator[tuple[str, Values | None]]:
    content = _with_usual_names(content)
    # Openpyxl gives either formulas or their values, so a sheet with formulas is read twice.
    load = partial(load_workbook, read_only=True, keep_links=False)
    calculated = cache(lambda: load(io.BytesIO(content), data_only=True))
    unknown = (None, 0) if _awaits_calculation(content) else (None,)

    def values(sheet: Any) -> Values:
        results = None
        for line, row in _rows(sheet, name):
            if formulas := [at for at, value in enumerate(row) if _is_formula(value)]:
                results = results or _cells(calculated()[sheet.title])
                saved = next(cells for its_line, cells in results if its_line == line)
                for at in formulas:
                    # The type is "str" for a formula whose value is text, even if that is empty.
                    if saved[at].data_type == "str" or saved[at].value not in unknown:
                        row[at] = saved[at].value
                    elif not isinstance(row[at], str):
                        row[at] = getattr(row[at], "text", "=")
            yield line, row

    for sheet in load(io.BytesIO(content)).worksheets:
        yield sheet.title, values(sheet) if sheet.sheet_state == "visible" else None


def _with_usual_names(content: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.namelist()
        if not any(_STRICT in archive.read(part) for part in parts if part.endswith(".rels")):
            return content
        renamed = io.BytesIO()
        with zipfile.ZipFile(renamed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for part in dict.fromkeys(parts):
                text = archive.read(part)
                for strict, usual in _RENAMED.items():
                    text = text.replace(strict, usual)
                copy.writestr(part, text)
    return renamed.getvalue()


def _awaits_calculation(content: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        books = (part for part in archive.namelist() if part.endswith("workbook.xml"))
        return any(_TO_BE_CALCULATED.search(archive.read(part)) for part in books)


def _is_formula(value: object) -> bool:
    if isinstance(value, str):
        return is_formula(value)
    return isinstance(value, ArrayFormula | DataTableFormula)


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, list[Any]]]:
    """Each row that holds anything, as far as the last column allowed."""
    sheet.reset_dimensions()  # Some programs record the wrong size.
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if line > _LAST_ROW:
            limits.check_extent(name, lines=line)
        if filled := len(values) - values.count(None):
            row = list(values[: limits.MOST_COLUMNS])
            if filled > len(row) - row.count(None):
                limits.check_extent(name, columns=len(values))
            yield line, row


def _cells(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()
    return enumerate(sheet.iter_rows(max_col=limits.MOST_COLUMNS), start=1)
