"""Excel's old .xls, through xlrd.

Calamine reads this format too, but lays out every cell of every sheet before any can be measured,
which for a small file can take gigabytes. It also gives nothing for an error such as #REF!.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import xlrd  # type: ignore[import-untyped]

from cribopt._logs.grid import Values


def sheets(content: bytes) -> Iterator[tuple[str, Values | None]]:
    # Left to itself, xlrd prints its warnings on standard output.
    with xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), on_demand=True, ragged_rows=True
    ) as book:
        for title in book.sheet_names():
            sheet = book.sheet_by_name(title)
            rows = ([_value(cell, book.datemode) for cell in row] for row in sheet.get_rows())
            yield title, None if sheet.visibility else enumerate(rows, start=1)
            book.unload_sheet(title)


def _value(cell: Any, datemode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_TEXT and not cell.value:
        return "=?"  # Only a formula leaves empty text, as it does if it was never calculated.
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#ERROR")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):
            moment = xlrd.xldate_as_datetime(cell.value, datemode)
            return moment.time() if 0 <= cell.value < 1 else moment
    return cell.value
