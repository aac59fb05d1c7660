"""`cribopt discard`."""

from pathlib import Path
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import draw, emit


@click.command("discard", short_help="Rank every toss of a deal.")
@options.cards
@options.role
@options.seat
@click.option("--toss", metavar="CARDS", help="Grade your own choice.")
@click.option("--explain", is_flag=True, help="Say why the best toss is best.")
@options.any_opponent
@options.pegging
@options.table
@options.score
@options.goal
@options.target
@options.match_points
@options.rollout
@options.plot
@options.output_format
def command(explain: bool, plot: Path | None, output_format: str, **question: Any) -> None:
    """Rank every toss of your six cards, or of five at the other tables.

    Suits may be left out. Both seats are shown unless you name one.

    \b
    Examples:
      cribopt discard 5H 5S JD 4C 6H KS
      cribopt discard 2 3 4 5 5 J --dealer --toss "2 3" --explain
      cribopt discard 3 3 6 8 10 10 --pone --score 94-86
      cribopt discard A 2 4 7 9 K --dealer --score 117-117 --rollout 10000
      cribopt discard 5H 5S JD 4C 6H --variant five-card
      cribopt discard 5H 5S JD 4C 6H --players 3 --score "98-104*-87"
      cribopt discard 55J46K --opponent random --no-pegging --format json
    """
    from cribopt._analysis.discard.rank_discards import rank_discards
    from cribopt._report.discard import ranking_blocks

    ranking = rank_discards(**question, explain=explain, progress=True)
    draw(ranking, plot)
    emit(ranking, output_format, lambda: ranking_blocks(ranking, explain=explain))
