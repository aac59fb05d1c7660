"""`cribopt stats`."""

from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import emit, note


@click.command("stats")
@click.argument("topic", required=False, metavar="[TOPIC]")
@options.opponent
@options.pegging
@click.option(
    "--games", type=int, default=2000, metavar="N", help="How many games to play (default: 2000)."
)
@options.table
@options.target
@click.option(
    "--out",
    type=click.Path(),
    metavar="DIR",
    help="Also write every table as CSV and every chart as PNG.",
)
@options.output_format
@options.seed(0)
@options.jobs
@options.scheduler
def command(topic: str | None, out: str | None, output_format: str, **settings: Any) -> None:
    """Compute the game's statistics, beside published figures.

    \b
    Topics (a summary if none):
      hands     every hand and crib, before anyone chooses
      discards  hands and cribs as played; takes --opponent and --no-pegging
      pegging   means by seat, the best and worst keeps, and leads
      games     who wins, skunks, length and position; takes --games and --target
      tips      what each piece of folk advice is worth
      rules     a short count for choosing a toss, and what it loses

    \b
    Examples:
      cribopt stats
      cribopt stats hands --format json
      cribopt stats discards --no-pegging --out results
      cribopt stats games --variant five-card
    """
    from cribopt._charts.stats_folder import prepared_folder, write_statistics
    from cribopt._report.stats import statistics_blocks
    from cribopt._stats.topics import statistics

    with prepared_folder(out) as folder:
        result = statistics(topic and topic.lower(), progress=True, **settings)
        if folder:
            note(write_statistics(result, folder))
    emit(result, output_format, lambda: statistics_blocks(result))
