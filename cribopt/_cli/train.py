"""`cribopt train`: drills in discarding, counting and pegging."""

from itertools import islice

import click

from cribopt._cli import options

_MOST_DRILLS = 10_000


@click.command("train", short_help="Drill discarding, counting and pegging.")
@click.argument(
    "kind", required=False, type=click.Choice(["discard", "count", "peg"], case_sensitive=False)
)
@click.option(
    "--drills",
    "how_many",
    type=click.IntRange(1, _MOST_DRILLS),
    default=10,
    metavar="N",
    help="How many drills to deal (default: 10).",
)
@click.option(
    "--log",
    type=click.Path(),
    metavar="FILE",
    help="Add each discard and pegging drill to this .csv, for review.",
)
@options.role
@options.seat
@options.table
@options.seed(None)
@options.opponent
@options.pegging
def command(
    kind: str | None,
    how_many: int,
    log: str | None,
    role: str | None,
    seat: int | None,
    players: int,
    variant: str,
    seed: int | None,
    opponent: str,
    pegging: bool,
) -> None:
    """Answer drills, and see what each answer costs and why. With no kind, they take turns.

    \b
    discard  Toss to the crib.
    count    Count a hand or a crib. 19 means nothing, as it does at the table.
    peg      Play out a deal's pegging against the computer.

    Type cards as anywhere else; the rank alone will do. Type quit to stop early.

    \b
    Examples:
      cribopt train
      cribopt train count --drills 20
      cribopt train discard --pone --seed 7 --log drills.csv
    """
    from cribopt._cli.drill_screen import run_drills
    from cribopt._coach.drills import drills
    from cribopt._coach.grading import Method
    from cribopt._controllers.training import TrainController
    from cribopt._logs.deal_log import LogWriter
    from cribopt._report.numbers import counted
    from cribopt._rules.position import read_seats
    from cribopt._rules.variant import variant_for
    from cribopt._support.seeds import fresh_seed

    writer = None if log is None else LogWriter(log)
    seed = fresh_seed() if seed is None else seed
    method = Method(opponent, pegging, variant=variant_for(players, variant))
    seats = read_seats(method.variant, role, seat)
    controller = TrainController(islice(drills(kind, seed, seats, method), how_many), method)
    unlogged = " Counting drills are not logged." if log and kind in (None, "count") else ""
    introduction = f"{counted(how_many, 'drill')}, with seed {seed}. Type quit to stop.{unlogged}"
    run_drills(controller, how_many, introduction, writer)
