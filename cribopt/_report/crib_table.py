"""The 13 × 13 crib averages as text."""

from math import isnan

from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number
from cribopt._rules.cards import card_of, pretty
from cribopt._rules.position import DEALER
from cribopt._sweep.crib_table import CribTable, grid_of

_NEVER = "–"


def table_blocks(table: CribTable) -> list[Block]:
    ranks = [pretty([card_of(rank)]) for rank in range(1, 14)]
    blocks: list[Block] = []
    for role in table.roles:
        rows = [
            [rank, *(_NEVER if isnan(value) else number(value) for value in values)]
            for rank, values in zip(ranks, grid_of(table, role).tolist(), strict=True)
        ]
        whose = "your own crib" if role == DEALER else "the opponent's crib"
        blocks += [Heading(f"As {role}: tossing to {whose}"), Table(["", *ranks], rows, gap=1)]
    model = "counting the pegging" if table.pegging else "ignoring the pegging"
    note = (
        "The exact mean crib over the deals on which that toss is the best, against a "
        f"{table.opponent} opponent and {model}. A dash marks a toss that is never the best."
    )
    return [*blocks, note]
