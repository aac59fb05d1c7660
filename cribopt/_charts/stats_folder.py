"""A topic's tables and charts, written into a folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cribopt._stats.findings import Statistics
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError
from cribopt._support.files import check_output, expanded, make_folder, write_whole
from cribopt._support.results import rows_of
from cribopt._support.words import counted


@contextmanager
def prepared_folder(path: str | None) -> Iterator[Path | None]:
    """A folder that is known to be writable before the work starts. A failure leaves no new one."""
    if path is None:
        yield None
        return
    if not path.strip():
        raise CribbageError("--out needs the name of a folder, such as results.")
    existed = os.path.lexists(expanded(path))
    folder = make_folder(path)
    try:
        yield folder
    except BaseException:
        if not existed:
            with suppress(OSError):
                folder.rmdir()
        raise


def write_statistics(result: Statistics, folder: Path) -> str:
    """Write every table as CSV and every chart as PNG, and say what was written."""
    from cribopt._charts.stats_index import charts_of
    from cribopt._charts.style import figure_bytes

    tables = {f"{result.topic}_findings.csv": csv_text(rows_of(result))}
    tables |= {f"{one.name}.csv": csv_text([one.columns, *one.rows]) for one in result.tables}
    charts = {
        f"{name}.png": figure_bytes(draw(result), "png") for name, draw in charts_of(result).items()
    }
    files: dict[str, str | bytes] = {**tables, **charts}
    # Check every name first, so that one bad file does not leave a mix of old and new.
    for name in files:
        check_output(folder / name, (".csv", ".png"))
    for name, content in files.items():
        write_whole(folder / name, content)
    return f"Wrote {counted(len(tables), 'table')} and {counted(len(charts), 'chart')} to {folder}."
