"""`cribopt play`: games in the terminal against the computer."""

from typing import Any

import click

from cribopt._cli import options

_MOST_GAMES = 1000


@click.command("play", short_help="Play against the computer.")
@options.table
@click.option(
    "--against",
    default="expert",
    metavar="NAME",
    help="expert (default), points, tips, greedy, casual, novice, random, module:Class or "
    "run:COMMAND.",
)
@click.option("--muggins", is_flag=True, help="Count your own points, and lose any that you miss.")
@click.option("--tutor", is_flag=True, help="Ask whether you are sure before a mistake stands.")
@click.option(
    "--games",
    type=click.IntRange(1, _MOST_GAMES),
    default=1,
    metavar="N",
    help="How many games to play, for match points (default: 1).",
)
@click.option(
    "--log", type=click.Path(), metavar="FILE", help="Add each deal to this .csv, for review."
)
@click.option(
    "--score", metavar="SCORE", help="Start from this score: yours first, such as 98*-104."
)
@options.role
@options.seat
@click.option("--cards", metavar="CARDS", help='Your first hand, such as "5H 5S JD 4C 6H KS".')
@options.seed(None)
@options.target
@options.match_points
@options.goal
def command(log: str | None, seed: int | None, **terms: Any) -> None:
    """Play against the computer, and then see what your choices cost.

    Type cards as anywhere else; the rank alone will do. Gos are said for you. You may also type:

    \b
    hint   The best choice.
    why    The reason for the hint, or else how good your last choice was.
    undo   Take a choice back. Your first one is still the one that is graded.
    board  Draw the board.
    quit   Stop.

    \b
    Examples:
      cribopt play
      cribopt play --against novice --tutor
      cribopt play --against tips --target 61 --muggins
      cribopt play --games 3 --log deals.csv
      cribopt play --score 112-115 --pone --cards "A 2 4 7 9 K"
      cribopt play --players 4
      cribopt play --variant five-card
    """
    from cribopt._arena.program import entrant_or_command
    from cribopt._cli.game_screen import play_games
    from cribopt._controllers.against_computer import PlayController, Terms
    from cribopt._logs.log_writer import LogWriter
    from cribopt._support.seeds import fresh_seed

    agreed = Terms(fresh_seed() if seed is None else seed, **terms)
    controller = PlayController(agreed, opponent=entrant_or_command(agreed.against))
    with controller.seated:
        play_games(controller, None if log is None else LogWriter(log))
