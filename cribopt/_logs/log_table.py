"""A sheet or a text file of deals, sorted into fields but still as text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cribopt._logs.fields import Fields
from cribopt._support.words import listed

_LINES_NAMED = 5


class LogRow(NamedTuple):
    line: int
    fields: Fields
    own: list[str]  # under the table's `own_names`


@dataclass
class LogTable:
    rows: list[LogRow] = field(default_factory=list)
    errors: dict[int, str] = field(default_factory=dict)  # lines that could not be sorted
    skipped: list[int] = field(default_factory=list)  # lines such as titles and totals
    # Each heading, and the field that it was used as. A list of hands has none.
    columns: list[tuple[str, str | None]] = field(default_factory=list)
    own_names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def lines_named(lines: Sequence[int]) -> str:
    """`line 4`, `lines 4 and 9`, or the first few and how many more."""
    named = [str(line) for line in lines[:_LINES_NAMED]]
    if len(lines) > _LINES_NAMED:
        named.append(f"{len(lines) - _LINES_NAMED:,} more")
    return f"{'lines' if len(named) > 1 else 'line'} {listed(named)}"
