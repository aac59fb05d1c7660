"""Options that several commands share, so that they read and behave the same in all."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cribopt._rules.position import DEALER, PONE, TARGETS
from cribopt._rules.variant import PLAYERS, USUAL, VARIANTS
from cribopt._support.choices import (
    GOALS,
    LEAST_PLAY_OUTS,
    MOST_PLAY_OUTS,
    OPPONENTS,
    PEGGING_OPPONENTS,
)
from cribopt._support.errors import MOST_SEED, CribbageError

Command = Callable[..., None]

cards = click.argument(
    "cards", nargs=-1, metavar="CARDS", callback=lambda _context, _option, words: " ".join(words)
)
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "csv", "markdown"], case_sensitive=False),
    default="table",
    help="How to print the result (default: table).",
)
players = click.option(
    "--players", type=click.Choice(PLAYERS), default=2, help="How many play (default: 2)."
)
variant = click.option(
    "--variant",
    type=click.Choice(VARIANTS, case_sensitive=False),
    default=USUAL,
    help="five-card is the older game for two (default: six-card).",
)
seat = click.option(
    "--seat", type=int, metavar="N", help="Where you sit: 0 leads, and the last seat deals."
)
target = click.option(
    "--target",
    type=int,
    metavar="N",
    help=f"The score that wins, from {TARGETS[0]} to {TARGETS[-1]} "
    "(default: 121, or 61 in five-card).",
)
match_points = click.option(
    "--match-points",
    metavar="W/S/D",
    default="2/3/3",
    help="The worth of a win, a skunk and a double skunk (default: 2/3/3).",
)
score = click.option(
    "--score", metavar="SCORE", help="Play to this score: yours first, such as 98-104 or 98*-104."
)
goal = click.option(
    "--goal",
    type=click.Choice(GOALS, case_sensitive=False),
    default="win",
    help="What to play for when there is a score (default: win).",
)
opponent = click.option(
    "--opponent",
    type=click.Choice(OPPONENTS, case_sensitive=False),
    default="skilled",
    help="How the opponent tosses (default: skilled).",
)
any_opponent = click.option(
    "--opponent",
    type=click.Choice(PEGGING_OPPONENTS, case_sensitive=False),
    default="skilled",
    help="How the opponent plays: tips is an ordinary player (default: skilled).",
)
pegging = click.option(
    "--pegging/--no-pegging",
    default=True,
    help="Count the pegging (default), or hand and crib alone.",
)
jobs = click.option(
    "--jobs", type=int, metavar="N", help="How many cores to use (default: all of them)."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
)


def table(command: Command) -> Command:
    """`--players` and `--variant`."""
    return players(variant(command))


def seed(default: int | None) -> Callable[[Command], Command]:
    """`--seed`. A command without a default picks a fresh seed, and says which."""
    usual = "a fresh one" if default is None else default
    return click.option(
        "--seed",
        type=click.IntRange(0, MOST_SEED),
        default=default,
        metavar="N",
        help=f"The same seed deals the same cards (default: {usual}).",
    )


def rollout(command: Command) -> Command:
    """`--rollout`, and the options that go with it."""
    count = click.option(
        "--rollout",
        type=int,
        metavar="N",
        help="Check the leading choices with N play-outs each, "
        f"from {LEAST_PLAY_OUTS} to {MOST_PLAY_OUTS:,}.",
    )
    return count(seed(0)(jobs(scheduler(command))))


def _checked_chart(_context: object, _option: object, path: str | None) -> Path | None:
    if path is None:
        return None
    from cribopt._support.files import check_output

    return check_output(path, (".png", ".svg", ".pdf"))


plot = click.option(
    "--plot",
    type=click.Path(),
    metavar="FILE",
    callback=_checked_chart,
    help="Also draw a chart: .png, .svg or .pdf.",
)


def role(command: Command) -> Command:
    """`--dealer` and `--pone`, passed on as one `role` that is `None` for neither."""

    @click.option("--dealer", is_flag=True, help="The crib is yours, or your partner's.")
    @click.option("--pone", is_flag=True, help="The crib is an opponent's.")
    @wraps(command)
    def with_role(*, dealer: bool, pone: bool, **others: Any) -> None:
        if dealer and pone:
            raise CribbageError("--dealer and --pone contradict each other. Give only one.")
        command(role=DEALER if dealer else PONE if pone else None, **others)

    return with_role
