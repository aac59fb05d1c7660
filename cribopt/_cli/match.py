"""`cribopt match`: duplicate games between two players."""

import sys
from contextlib import redirect_stdout

import click

from cribopt._cli import options
from cribopt._cli.output import emit


@click.command("match", short_help="Play duplicate games between two computer players.")
@click.argument("a")
@click.argument("b")
@click.option(
    "--games", type=int, default=1000, metavar="N", help="An even number of games (default: 1000)."
)
@options.seed(0)
@options.target
@options.match_points
@options.jobs
@options.scheduler
@options.output_format
def command(
    a: str,
    b: str,
    games: int,
    seed: int,
    target: int,
    match_points: str,
    jobs: int | None,
    scheduler: str | None,
    output_format: str,
) -> None:
    """Play duplicate games between A and B, and report from A's side.

    Each game is played twice with the same cards and the seats swapped, so that most of the luck
    cancels. A player is one of:

    \b
      expert        the solved strategy, playing to the score
      points        the solved strategy, blind to the score
      tips          the plain exact discard, and pegging by the folk tips
      greedy        the plain exact discard, and the most points at once
      random        any legal choice
      module:Class  your own bot, from this folder or an installed package

    \b
    Examples:
      cribopt match points greedy --games 4000
      cribopt match mybot:Bot tips --seed 7 --format json
      cribopt match expert points --scheduler tcp://127.0.0.1:8786
    """
    from cribopt._arena.duplicate import play_match
    from cribopt._report.match import match_blocks

    # What a bot prints must not get into the result.
    with redirect_stdout(sys.stderr):
        match = play_match(
            a,
            b,
            games=games,
            seed=seed,
            target=target,
            match_points=match_points,
            jobs=jobs,
            scheduler=scheduler,
            progress=True,
        )
    emit(match, output_format, lambda: match_blocks(match))
