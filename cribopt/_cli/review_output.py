"""The file that `review -o` writes, which may replace an earlier review and nothing else."""

import csv
import os
import re
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from cribopt._logs.text_files import long_cells
from cribopt._support.cells import unguard
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import check_output, expanded

FORMATS = {".csv": "csv", ".json": "json", ".html": "html", ".md": "markdown"}

# How each format starts when review has written it, within the first `_OPENING_LENGTH` characters.
_HEADLINE = r"Reviewed [0-9,]+ (deals?|games?)[.,]"
_OPENINGS = {
    ".csv": r"(file,)?(sheet,)?line,(.*,)?keep,total,.*,peg_mistakes(,severity,goal_loss)?\r?\n",
    ".json": r'\{\s*"deals": \[\s*(\{\s*"line": [0-9]+,\s*"role"|\],\s*"errors")',
    ".html": rf"<!DOCTYPE html>(?s:.*)<title>Review of (?s:.*){_HEADLINE}",
    ".md": _HEADLINE,
}
_OPENING_LENGTH = 2**16


def checked_output(output: str, reviewed: Collection[str]) -> Path:
    if any(_is_same_file(output, each) for each in reviewed):
        raise CribbageError(f"{quoted(output)} is the file under review. Choose another name.")
    path = check_output(output, FORMATS)
    if path.is_file() and path.stat().st_size and not _is_a_review(path):
        raise CribbageError(
            f"{quoted(output)} holds something other than an earlier review, which would be lost. "
            "Choose another name, or delete it first."
        )
    return path


def check_columns_kept(path: Path, columns: Collection[str]) -> None:
    """Refuse to replace an earlier CSV that has other columns, which its user may have added."""
    if path.suffix.lower() != ".csv" or not path.is_file():
        return
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        earlier = map(unguard, next(csv.reader(file), []))
    if lost := [name for name in earlier if name not in (*columns, "file", "sheet")]:
        raise CribbageError(
            f"{quoted(path.name)} has a column {quoted(lost[0])}, which would be lost. "
            "Choose another name, or delete it first."
        )


def _is_same_file(output: str, reviewed: str) -> bool:
    # Compared as files, not names: the input may be a link, or redirected to standard input.
    with suppress(OSError, ValueError, AttributeError):
        source = os.fstat(sys.stdin.fileno()) if reviewed == "-" else expanded(reviewed).stat()
        return os.path.samestat(source, expanded(output).stat())
    return False


def _is_a_review(path: Path) -> bool:
    suffix = path.suffix.lower()
    with (
        suppress(OSError, csv.Error),
        path.open(encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        if not re.match(_OPENINGS[suffix], file.read(_OPENING_LENGTH)):
            return False
        file.seek(0)
        return suffix != ".csv" or _has_only_graded_rows(file)
    return False


def _has_only_graded_rows(file: TextIO) -> bool:
    """Review's CSV is a deal log too, and its user may have added deals to it."""
    with long_cells():
        rows = csv.DictReader(file)
        return all((row["line"] or "").isdigit() and (row["keep"] or row["target"]) for row in rows)
