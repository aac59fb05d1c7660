"""A table's columns while they are being sorted into fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, product

from cribopt._logs.fields import Fields, tidied
from cribopt._logs.headings import Places, likely_places
from cribopt._logs.log_table import LogTable
from cribopt._logs.row import Defaults
from cribopt._support.cells import unguard

# The columns that hold one field, or each side's score.
Layout = dict[str, Places]


@dataclass
class Columns:
    """`places` are those in use so far, and `cells` go with the rows of the `table`."""

    headings: list[str]
    defaults: Defaults
    places: Layout
    table: LogTable = field(default_factory=LogTable)
    cells: list[list[str]] = field(default_factory=list)
    refusals: dict[int, str] = field(default_factory=dict)  # why a likely column was not used

    def rows(self) -> Iterator[tuple[Fields, list[str]]]:
        return zip((row.fields for row in self.table.rows), self.cells, strict=True)

    def has(self, *names: str) -> bool:
        """Whether some row has one of these fields."""
        return any(row.fields.get(name) for name in names for row in self.table.rows)

    def is_free(self, places: Places) -> bool:
        return set(places).isdisjoint(chain(*self.places.values()))

    def likely(self, name: str) -> list[Places]:
        return likely_places(self.headings, name, self.defaults.variant)

    def free(self, name: str) -> list[Places]:
        return list(filter(self.is_free, self.likely(name)))

    def layouts(self, name: str) -> Iterator[Layout]:
        """Where a field may be. `my_score` comes with `opp_score`."""
        names = (name, "opp_score") if name == "my_score" else (name,)
        for choice in product(*map(self.free, names)):
            if len({places[0] for places in choice}) == len(names):
                yield dict(zip(names, choice, strict=True))


def joined(cells: list[str], places: Places) -> str:
    return " ".join(filter(None, (tidied(unguard(cells[at])) for at in places if at < len(cells))))
