"""`cribopt play`: games in the terminal against the computer."""

import click

from cribopt._cli import options
from cribopt._cli.output import say, write
from cribopt._support.errors import CribbageError

_MOST_GAMES = 1000
_SOLVED = ("expert", "points")
_UNSOLVED = (
    "Three and four players are not solved: the computer makes the exact five-card discard, and "
    "pegs by rule of thumb."
)


@click.command("play", short_help="Play against the computer.")
@options.players
@click.option(
    "--against",
    default="expert",
    metavar="NAME",
    help="expert (default), points, tips, greedy, random or module:Class.",
)
@click.option("--muggins", is_flag=True, help="Count your own points, and lose any that you miss.")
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
@options.seed(None)
@options.target
@options.match_points
@options.goal
def command(
    players: int,
    against: str,
    muggins: bool,
    games: int,
    log: str | None,
    seed: int | None,
    target: int,
    match_points: str,
    goal: str,
) -> None:
    """Play against the computer, and then see what your choices cost.

    Type cards as anywhere else; the rank alone will do. You may also type hint, board or quit.
    Gos are said for you.

    \b
    Examples:
      cribopt play
      cribopt play --against tips --target 61 --muggins
      cribopt play --games 3 --log deals.csv
      cribopt play --players 4
    """
    from cribopt._arena.contestant import Contestant
    from cribopt._arena.registry import entrant
    from cribopt._cli.prompts import Quit
    from cribopt._cli.sitting import Sitting
    from cribopt._logs.deal_log import LogWriter
    from cribopt._report.commentary import YOU, standing
    from cribopt._rules.game import Game, derived_seed, fresh_seed
    from cribopt._rules.position import read_match_points
    from cribopt._rules.variant import variant_for

    worth = read_match_points(match_points)
    if log is not None and players > 2:
        raise CribbageError("--log records two-player deals only. Leave out --log or --players.")
    writer = None if log is None else LogWriter(log)
    stand_in = players > 2 and against.lower() in _SOLVED
    opponent, partner = entrant("tips" if stand_in else against), entrant("tips")
    seed = fresh_seed() if seed is None else seed

    say(
        f"Playing to {target} against {opponent.name}, with seed {seed}."
        + (f"\n{_UNSOLVED}" if stand_in else "")
        + "\nType cards such as 5H or just 5, or hint, board or quit."
        + ("\nMuggins: count your own points. What you miss, they take." if muggins else "")
    )
    totals = [0.0] * variant_for(players).side_count
    first_dealer = derived_seed(seed, "cut")
    for number in range(games):
        if games > 1:
            write(f"\nGame {number + 1} of {games}.\n")
        game = Game(
            players=players,
            target=target,
            match_points=worth,
            muggins=muggins,
            seed=derived_seed(seed, f"game {number}"),
            dealer=(first_dealer + number) % players,
        )
        computers = {
            seat: Contestant(
                partner if variant_for(players).sides[seat] == YOU else opponent, f"--seed {seed}"
            )
            for seat in range(1, players)
        }
        sitting = Sitting(game, computers, goal, writer)
        try:
            result = sitting.play_out()
        except Quit:
            sitting.show_costs()
            return
        totals[result.winner] += result.match_points
        sitting.show_costs()
        if games > 1:
            when = "Final match points" if number + 1 == games else "Match points so far"
            write(f"\n{when}: {standing(players, totals)}.\n")
