"""Where a log comes from: a file, standard input, an open stream or a DataFrame."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, TypeGuard

from cribopt._logs import limits
from cribopt._logs.grid import Grid, Row
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, expanded

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "PathLike | IO[str] | IO[bytes] | pd.DataFrame"

STANDARD_INPUT = "-"


def name_of(source: object) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == STANDARD_INPUT else Path(os.fsdecode(source)).name
    return "the DataFrame" if is_frame(source) else "the stream"


def distinct_names(several: Sequence[object]) -> list[str]:
    """A name for each that no other has. A file that is given twice would count twice."""
    names, files = [name_of(each) for each in several], set()
    for at, each in enumerate(several):
        # A name that no file can have is refused when it is read.
        if isinstance(each, str | os.PathLike) and "\0" not in os.fsdecode(each):
            if (real := os.path.realpath(expanded(os.fsdecode(each)))) in files:
                raise CribbageError(f"{quoted(names[at])} is given twice. Give each file once.")
            files.add(real)
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def is_frame(source: object) -> "TypeGuard[pd.DataFrame]":
    # Whoever has a DataFrame has imported pandas, and nobody else should wait for it.
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, pandas.DataFrame)


def frame_rows(frame: "pd.DataFrame") -> list[Row]:
    """A DataFrame's rows, numbered as they would be in its CSV."""
    name = name_of(frame)
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    limits.check_extent(name, *frame.shape)
    rows = list(frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None))
    # Columns that are only numbered are no header, and would look like a hand.
    if any(isinstance(label, str | tuple) for label in frame.columns):
        rows.insert(0, tuple(frame.columns))
    return Grid(name).rows(enumerate(rows, start=1))


def read_bytes(source: object) -> bytes:
    """A file or a stream, read no further than the size limit."""
    if not isinstance(source, str | os.PathLike):
        return _from_stream(source)
    try:
        if source == STANDARD_INPUT:
            return _read(getattr(sys.stdin, "buffer", sys.stdin) or io.BytesIO(), name_of(source))
        with expanded(os.fsdecode(source)).open("rb") as file:
            return _read(file, name_of(source))
    except CribbageError:
        raise
    except (OSError, ValueError) as error:
        raise CribbageError(
            f"Cannot read {quoted(source)}: {getattr(error, 'strerror', None) or error}. "
            "Name a file of deals, or - for standard input."
        ) from error


def _from_stream(stream: object) -> bytes:
    if not callable(getattr(stream, "read", None)):
        raise CribbageError(
            f"Cannot read deals from {quoted(type(stream).__name__)}. "
            "Give a file's path, an open file or a DataFrame."
        )
    try:
        return _read(stream, name_of(stream))
    except CribbageError:
        raise
    except (OSError, ValueError, TypeError) as error:
        raise CribbageError(
            f"Cannot read the stream: {str(error).rstrip('.')}. Open it with mode 'rb'."
        ) from error


def _read(stream: Any, name: str) -> bytes:
    content = io.BytesIO()
    while chunk := stream.read(2**20):
        content.write(chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk)
        if content.tell() > limits.MOST_MEGABYTES * 10**6:
            raise limits.too_big(name, f"{limits.MOST_MEGABYTES} MB")
    return content.getvalue()
