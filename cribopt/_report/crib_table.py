"""The crib averages as text."""

from math import isnan

from cribopt._analysis.discard.seat_values import facing_with, is_exact
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number
from cribopt._rules.cards import SUITLESS, pretty
from cribopt._rules.position import DEALER
from cribopt._sweep.crib_table import CribTable, grid_of

_NEVER = "–"

NEVER_BEST = " A dash marks a toss that is never the best."


def table_blocks(table: CribTable) -> list[Block]:
    ranks = [pretty([card]) for card in SUITLESS]
    grids = {
        role: [
            [_NEVER if isnan(mean) else number(mean) for mean in row]
            for row in grid_of(table, role)
        ]
        for role in table.roles
    }
    blocks: list[Block] = []
    if table.players > 2:
        rows = [[rank, *(grid[at][at] for grid in grids.values())] for at, rank in enumerate(ranks)]
        whose = ("To your own side's crib" if role == DEALER else "To another's" for role in grids)
        blocks.append(Table(["Toss", *whose], rows))
    else:
        for role, grid in grids.items():
            rows = [[rank, *cells] for rank, cells in zip(ranks, grid, strict=True)]
            crib = "your own crib" if role == DEALER else "the opponent's crib"
            blocks += [Heading(f"As {role}: tossing to {crib}"), Table(["", *ranks], rows, gap=1)]
    mean = "exact mean" if is_exact(table.players, table.opponent) else "mean"
    note = (
        f"The {mean} crib over the deals on which that toss is the best, against "
        f"{facing_with(table.players, table.opponent, table.pegging)}."
    )
    has_gaps = any(row.value is None for row in table.rows)
    return [*blocks, note + NEVER_BEST * has_gaps]
