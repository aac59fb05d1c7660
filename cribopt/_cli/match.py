"""`cribopt match`: duplicate games between two players."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import emit
from cribopt._support.choices import TIMEOUT


@click.command("match", short_help="Play duplicate games between two computer players.")
@click.argument("a")
@click.argument("b")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="A multiple of the number of sides (default: about 1000).",
)
@options.seed(0)
@options.table
@click.option(
    "--score", metavar="SCORE", help="Start every game here, such as 98*-104. A star deals."
)
@options.target
@options.match_points
@click.option(
    "--log", type=click.Path(), metavar="FILE", help="Add A's deals to this .csv, for review."
)
@click.option(
    "--timeout",
    type=float,
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"How long a run: player may take over one answer (default: {TIMEOUT}).",
)
@options.jobs
@options.scheduler
@options.output_format
def command(a: str, b: str, output_format: str, **terms: Any) -> None:
    """Play duplicate games between A and B, and report from A's side.

    Each game is played twice with the same cards and the seats swapped, so that most of the luck
    cancels. Four players are two of A against two of B, and three are one A against two of B, in
    every seat in turn. A player is one of:

    \b
      expert        the solved or learnt strategy, playing to the score
      points        the same, blind to the score
      tips          the plain exact discard, and pegging by the folk tips
      greedy        the plain exact discard, and the most points at once
      casual        sees most points, and often overlooks the crib and the cut
      novice        sees the plainest points, and often no more
      random        any legal choice
      module:Class  your own bot, from this folder or an installed package
      run:COMMAND   a program in any language, which answers lines of JSON

    \b
    Examples:
      cribopt match points greedy --games 4000
      cribopt match expert tips --players 3 --games 300
      cribopt match mybot:Bot tips --seed 7 --format json
      cribopt match "run:node bot.js" expert --score "110*-112"
      cribopt match expert points --scheduler tcp://127.0.0.1:8786
    """
    from cribopt._arena.duplicate import play_match
    from cribopt._report.match import match_blocks

    # What a bot prints must not get into the result.
    with redirect_stdout(sys.stderr):
        match = play_match(a, b, **terms, progress=True)
    emit(match, output_format, lambda: match_blocks(match))
