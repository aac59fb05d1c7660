"""CSV that a spreadsheet cannot mistake for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)?")


def _needs_guard(text: str) -> bool:
    # Text that already looks guarded is guarded again, so that reading restores it exactly.
    bare = text.lstrip("'")
    if _NUMBER.fullmatch(bare):
        return False
    return bare.startswith(("\t", "\r")) or bare.lstrip().startswith(("=", "+", "-", "@"))


def guard(cell: object) -> object:
    """Text that would run as a formula, behind an apostrophe. Numbers are left alone."""
    return f"'{cell}" if isinstance(cell, str) and _needs_guard(cell) else cell


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Rows as CSV, with `None` as an empty cell."""
    lines = []
    for row in rows:
        line = io.StringIO()
        # The writer quotes a bare carriage return only if its own line ending holds one.
        csv.writer(line, lineterminator="\r\n").writerow([guard(cell) for cell in row])
        lines.append(line.getvalue()[:-2] + "\n")
    return "".join(lines)
