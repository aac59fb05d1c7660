"""The matching deals as a file, a chunk at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, check_output, writing_whole
from cribopt._sweep.query.tally import Rows
from cribopt._sweep.spelling import as_text, spelled
from cribopt._tables.ranks import splits

_NUMBERS = ("hand", "crib", "peg", "total", "behind")
_SCHEMA = pa.schema(
    {"cards": pa.string(), "weight": pa.int64()}
    | dict.fromkeys(("role", "toss", "keep"), pa.string())
    | dict.fromkeys(_NUMBERS, pa.float64())
    | dict.fromkeys(("best", "allowed"), pa.bool_())
)


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def checked(output: PathLike) -> Path:
    """Only an earlier export is replaced, since a deal log is a CSV file too."""
    path, names = check_output(output, (".csv", ".parquet")), None
    if not path.exists() or not path.stat().st_size:
        return path
    with suppress(OSError, ValueError, pa.ArrowException):
        names = (csv.open_csv(path).schema if _is_csv(path) else parquet.read_schema(path)).names
    if names != _SCHEMA.names:
        raise CribbageError(f"{quoted(path)} holds other data. Choose another name, or remove it.")
    return path


@contextmanager
def writing(path: Path, model: Model) -> Iterator[Callable[[str, Rows], None]]:
    """A function that adds one role's rows. The file appears when they have all been added."""
    with writing_whole(path) as file:
        if _is_csv(path):
            writer = csv.CSVWriter(
                file, _SCHEMA, write_options=csv.WriteOptions(quoting_style="none")
            )
        else:
            writer = parquet.ParquetWriter(file, _SCHEMA, compression="zstd")

        def add(role: str, rows: Rows) -> None:
            if len(rows.weight):
                writer.write_table(_table(model, role, rows))

        with writer:
            yield add


def _table(model: Model, role: str, rows: Rows) -> Any:
    """A row for each toss, with those of a deal together."""
    split, total = splits(model.variant), rows.columns["total"]
    behind = total.max(axis=0) - total
    by_split = rows.columns | {
        "behind": behind * (behind > SAME_POINTS),
        "best": np.arange(len(total))[:, None] == rows.best,
    }
    columns: dict[str, Any] = {name: each.T.ravel() for name, each in by_split.items()}
    # A renaming of suits may have left the cards of a rank out of order.
    for name, places in (("toss", split.tosses), ("keep", split.keeps)):
        cards = np.sort(rows.cards.T[:, places]).reshape(total.size, -1)
        columns[name] = as_text(spelled(cards.T))
    columns["cards"] = as_text(spelled(np.sort(rows.cards.T).T).repeat(len(total)))
    columns["weight"] = rows.weight.repeat(len(total))
    columns["role"] = pa.repeat(role, total.size)
    columns.setdefault("allowed", pa.nulls(total.size, pa.bool_()))
    if not model.pegging:
        columns["peg"] = pa.nulls(total.size, pa.float64())
    return pa.table(columns, schema=_SCHEMA)
