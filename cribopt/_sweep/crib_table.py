"""Crib averages: the mean crib over the deals on which each toss is the best."""

import csv
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import RANK_LETTERS
from cribopt._rules.position import LISTED_ROLES, SEATS, roles_for
from cribopt._rules.variant import USUAL, variant_for
from cribopt._support.choices import OPPONENTS
from cribopt._support.errors import check_choice
from cribopt._support.results import Result, TableResult
from cribopt._tables import store
from cribopt._tables.ranks import Floats, hands, kinds

if TYPE_CHECKING:
    from cribopt._sweep.chunk import Chunk

FILE = "crib_tables.csv"
COLUMNS = ("opponent", "pegging", "role", "low", "high", "value", "share")


@dataclass(frozen=True)
class CribAverage(Result):
    """The mean crib when `role` tosses these ranks, and the `share` of deals on which it does.

    `value` is `None` for a toss that is never the best, and `high` where one card is tossed.
    """

    role: str
    low: str
    high: str | None
    value: float | None
    share: float


@dataclass(frozen=True)
class CribTable(TableResult):
    """A row for each toss in each role: the dealer's side tosses to its own crib, and pone to
    another's."""

    opponent: str
    pegging: bool
    rows: tuple[CribAverage, ...]
    players: int = 2
    variant: str = USUAL

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.role for row in self.rows))

    def _records(self) -> list[dict[str, Any]]:
        return [asdict(row) for row in self.rows]

    def _columns(self) -> list[str]:
        return ["role", "low", "high", "value"]


def grid_of(table: CribTable, role: str) -> Floats:
    """[rank, rank], with NaN for a toss that is never chosen. Single cards are on the diagonal."""
    grid = np.full((len(RANK_LETTERS),) * 2, np.nan)
    for row in table.rows:
        if row.role == role and row.value is not None:
            low, high = RANK_LETTERS.index(row.low), RANK_LETTERS.index(row.high or row.low)
            grid[low, high] = grid[high, low] = row.value
    return grid


def crib_table(
    *,
    role: str | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    variant: str = USUAL,
) -> CribTable:
    """The crib averages of one seat or both, as stored from a sweep of every deal."""
    table = variant_for(players, variant)
    check_choice("opponent", opponent, OPPONENTS)
    model, roles = Model(table, opponent, pegging), roles_for(role)
    wanted = (model.opponent, str(model.pegging).lower())
    rows = tuple(
        CribAverage(seat, low, high or None, float(value) if value else None, float(share))
        for *made_by, seat, low, high, value, share in csv.reader(
            store.read(store.named(table, FILE)).decode().splitlines()
        )
        if tuple(made_by) == wanted and seat in roles
    )
    return CribTable(model.opponent, model.pegging, rows, table.players, table.name)


def listed_tosses(size: int) -> list[tuple[list[int], int]]:
    """The ranks and the place of each toss, by its lowest rank first."""
    return sorted(zip(hands(size).tolist(), range(kinds(size)), strict=True))


def toss_letters(ranks: list[int]) -> tuple[str, str | None]:
    return RANK_LETTERS[ranks[0]], RANK_LETTERS[ranks[1]] if len(ranks) > 1 else None


def swept_rows(model: Model, jobs: int | None = None) -> list[list[object]]:
    """One model's rows of the stored table, from a fresh sweep."""
    # The page reads the stored table, and should not load the sweep for that.
    from cribopt._sweep.classes import over_the_deck

    deals, points = np.sum(list(over_the_deck(model, _tally, jobs=jobs)), axis=0)
    rows: list[list[object]] = []
    for role in LISTED_ROLES:
        made, scored = deals[SEATS[role]], points[SEATS[role]]
        rows += [
            [
                model.opponent,
                str(model.pegging).lower(),
                role,
                *toss_letters(ranks),
                f"{scored[toss] / made[toss]:.10f}" if made[toss] else None,
                f"{made[toss] / made.sum():.10f}",
            ]
            for ranks, toss in listed_tosses(model.variant.tossed)
        ]
    return rows


def _tally(chunk: "Chunk") -> Floats:
    """[deals or crib points, seat, toss]."""
    from cribopt._sweep.tosses import best_tosses

    tosses = kinds(chunk.variant.tossed)
    tally = np.zeros((2, len(SEATS), tosses))
    for role, seat in SEATS.items():
        means = chunk.means(role)
        best = best_tosses(chunk, means)
        toss = best.of(chunk.tosses)
        tally[0, seat] = np.bincount(toss, best.weight, tosses)
        tally[1, seat] = np.bincount(toss, best.weight * best.of(means.crib), tosses)
    return tally
