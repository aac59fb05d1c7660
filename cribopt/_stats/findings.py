"""What a topic of statistics returns: single findings, and the tables behind them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._stats.published import PUBLISHED
from cribopt._support.errors import check_choice
from cribopt._support.results import TableResult, plain

if TYPE_CHECKING:
    import pandas as pd

Cell = str | int | float | None


@dataclass(frozen=True, slots=True)
class Finding:
    """One computed figure, beside the published one where there is one.

    `unit` is `points`, `share` (0 to 1), `count`, `one in`, `deals` or `hole`. A sampled figure
    has a 95% `interval`. `reason` says why the figure differs from the published one.
    """

    name: str
    label: str
    value: float
    unit: str
    interval: tuple[float, float] | None = None
    published: str | None = None
    source: str | None = None
    reason: str | None = None
    _places: int = field(default=2, repr=False)

    def __str__(self) -> str:
        """The value as people read it, with half the width of any interval: `56.4% ± 2.2`."""
        if self.interval is None:
            return self._in_unit(self.value)
        low, high = self.interval
        return f"{self._in_unit(self.value)} ± {self._in_unit((high - low) / 2).rstrip('%')}"

    def _in_unit(self, value: float) -> str:
        if self.unit == "share":
            return f"{value:.1%}"
        if self.unit == "one in":
            return f"1 in {value:,.0f}"
        return f"{value:z,.{0 if isinstance(value, int) else self._places}f}".replace("-", "−")


def finding(
    name: str,
    label: str,
    value: float,
    unit: str = "points",
    *,
    interval: tuple[float, float] | None = None,
    places: int = 2,
) -> Finding:
    """A finding, joined by its name to what has been published."""
    quote, source, reason = PUBLISHED.get(name, (None, None, None))
    value = int(value) if unit in ("count", "hole") else float(value)
    return Finding(name, label, value, unit, interval, quote, source, reason, places)


def unpublished(one: Finding) -> Finding:
    """A finding about something other than what the published figure describes."""
    return replace(one, published=None, source=None, reason=None)


@dataclass(frozen=True, slots=True)
class StatisticsTable(TableResult):
    """A named table. Each of `rows` has one cell for each of `columns`."""

    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...] = field(repr=False)

    def _records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def _columns(self) -> list[str]:
        return list(self.columns)


def by_columns(name: str, /, **columns: Iterable[Any]) -> StatisticsTable:
    rows = zip(*columns.values(), strict=True)
    return StatisticsTable(name, tuple(columns), tuple(tuple(map(_cell, row)) for row in rows))


def by_rows(name: str, rows: Iterable[Mapping[str, Any]]) -> StatisticsTable:
    listed = list(rows)
    return by_columns(name, **{column: [row[column] for row in listed] for column in listed[0]})


def _cell(value: Any) -> Cell:
    """Python's own scalars, with nothing for a mean over no cases, so that JSON can hold them."""
    scalar: Cell = plain(value)
    return None if scalar != scalar else scalar


@dataclass(frozen=True, slots=True)
class Statistics(TableResult):
    """The findings of one topic, or of the `summary`. `method` says how they were computed.

    `result["hand_mean"]` is the finding of that name, and `result.to_frame("hand_scores")` the
    table of that name.
    """

    topic: str
    method: str
    findings: tuple[Finding, ...] = field(repr=False)
    tables: tuple[StatisticsTable, ...] = field(repr=False)
    players: int = field(default=2, kw_only=True)
    variant: str = field(default=USUAL, kw_only=True)

    def __getitem__(self, name: str) -> Finding:
        named = {finding.name: finding for finding in self.findings}
        check_choice("A finding", name, named)
        return named[name]

    def to_frame(self, table: str | None = None) -> "pd.DataFrame":
        """The findings as a pandas DataFrame, or else one of the tables."""
        return TableResult.to_frame(self if table is None else table_named(self, table))

    def _repr_html_(self) -> str:
        frame = self.to_frame().assign(value=[str(one) for one in self.findings])
        read = frame[["label", "value", "published", "source", "reason"]].dropna(axis=1, how="all")
        return read.fillna("").to_html(index=False)

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "name": one.name,
                "label": one.label,
                "value": one.value,
                "unit": one.unit,
                "low": one.interval and one.interval[0],
                "high": one.interval and one.interval[1],
                "published": one.published,
                "source": one.source,
                "reason": one.reason,
            }
            for one in self.findings
        ]


def variant_in(result: Statistics) -> Variant:
    return variant_for(result.players, result.variant)


def table_named(result: Statistics, name: str) -> StatisticsTable:
    named = {table.name: table for table in result.tables}
    check_choice("A table", name, named)
    return named[name]


def records(result: Statistics, table: str, **matching: Cell) -> list[dict[str, Any]]:
    """A table's rows, or those that have these cells."""
    return [row for row in table_named(result, table)._records() if matching.items() <= row.items()]
