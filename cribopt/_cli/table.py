"""`cribopt table`."""

from pathlib import Path
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import draw, emit


@click.command("table", short_help="Print the crib averages.")
@options.role
@options.opponent
@options.pegging
@options.table
@options.plot
@options.output_format
def command(plot: Path | None, output_format: str, **question: Any) -> None:
    """Print the mean crib for each toss, by its ranks.

    Each is the mean over the deals on which that toss is the best, from a sweep of every deal.
    A toss that is never the best has a dash, or an empty value in CSV and null in JSON.

    \b
    Examples:
      cribopt table --dealer
      cribopt table --no-pegging --format csv
      cribopt table --plot cribs.png
      cribopt table --players 4
    """
    from cribopt._report.crib_table import table_blocks
    from cribopt._sweep.crib_table import crib_table

    table = crib_table(**question)
    draw(table, plot)
    emit(table, output_format, lambda: table_blocks(table))
