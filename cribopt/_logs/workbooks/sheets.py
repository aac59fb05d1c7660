"""The sheets of a workbook of any format, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from cribopt._logs.grid import Grid, Row, Values
from cribopt._logs.workbooks.archive import check_archive
from cribopt._support.errors import CribbageError, quoted

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def read_sheets(content: bytes, name: str) -> dict[str, list[Row] | None]:
    """The rows that hold anything, by sheet. A hidden sheet is not read, and has `None`."""
    grid = Grid(name)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter
            sheets = {
                title: None if values is None else grid.rows(values)
                for title, values in _sheets(content, name)
            }
    except (CribbageError, ImportError):
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or its reader, in many ways.
        raise _unreadable(name) from error
    if not sheets:  # A reader passes over the sheets that it does not understand.
        raise _unreadable(name)
    return sheets


def _unreadable(name: str) -> CribbageError:
    return CribbageError(
        f"{quoted(name)} cannot be read as a workbook. Save it as CSV or .xlsx, without a password."
    )


def _sheets(content: bytes, name: str) -> Iterator[tuple[str, Values | None]]:
    if content.startswith(_XLS):
        from cribopt._logs.workbooks import xls

        return xls.sheets(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_archive(archive, name)
        is_ods = "content.xml" in archive.namelist()
    if is_ods:
        from cribopt._logs.workbooks import ods

        return ods.sheets(content, name)
    from cribopt._logs.workbooks import xlsx

    return xlsx.sheets(content, name)
