"""`cribopt odds`."""

from pathlib import Path
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import draw, emit


@click.command("odds", short_help="Give your chances at a score.")
@click.argument("score", nargs=-1, required=True, metavar="SCORE")
@options.role
@options.seat
@click.option("--explain", is_flag=True, help="Say where each side stands, and why.")
@options.table
@options.target
@options.match_points
@options.plot
@options.output_format
def command(score: tuple[str, ...], plot: Path | None, output_format: str, **question: Any) -> None:
    """Give your chances at the start of a deal, and say whether to press or defend.

    SCORE is yours first. Put a star on the dealer, or use --dealer or --pone. With neither, both
    seats are shown. With three players, go round to your left.

    \b
    Examples:
      cribopt odds 98-104 --dealer --explain
      cribopt odds "98*-104" --plot board.png
      cribopt odds 0-0 --target 61
      cribopt odds "98-104*-87" --players 3
    """
    from cribopt._analysis.winning.win_odds import win_odds
    from cribopt._report.odds import odds_blocks

    odds = win_odds(" ".join(score), **question)
    draw(odds, plot)
    emit(odds, output_format, lambda: odds_blocks(odds))
