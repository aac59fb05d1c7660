"""`cribopt train`: drills, with what each answer costs."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import TYPE_CHECKING

import click

from cribopt._analysis.motifs.names import CARD_MOTIFS, LATE_MOTIFS, MOTIFS, TOSS_MOTIFS
from cribopt._cli import options
from cribopt._cli.output import note, say
from cribopt._support.choices import COUNT, DISCARD, DRILLS, ENDGAME, LEVELS, MEDIUM, MISTAKES, PEG
from cribopt._support.errors import CribbageError

if TYPE_CHECKING:
    from cribopt._coach.drill_game import Drill
    from cribopt._coach.grading import Method
    from cribopt._coach.own_mistakes import OwnMistakes
    from cribopt._coach.puzzles import Puzzle

_MOST_DRILLS = 10_000
_MOTIFS_OF: dict[str, Collection[str]] = {
    DISCARD: TOSS_MOTIFS,
    COUNT: (),
    PEG: CARD_MOTIFS,
    ENDGAME: LATE_MOTIFS,
    MISTAKES: MOTIFS,
}


@click.command("train", short_help="Drill tosses, counting, pegging, endgames or your mistakes.")
@click.argument("kind", required=False, type=click.Choice(DRILLS, case_sensitive=False))
@click.option(
    "--drills",
    "how_many",
    type=click.IntRange(1, _MOST_DRILLS),
    default=10,
    metavar="N",
    help="How many drills to deal (default: 10).",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How hard the drills are (default: medium, or all of your mistakes).",
)
@click.option(
    "--motif",
    type=click.Choice(list(MOTIFS), case_sensitive=False),
    metavar="NAME",
    help="Drill one motif, such as offered-run. A review names those of your habits.",
)
@click.option(
    "--from",
    "sources",
    type=click.Path(readable=False),
    multiple=True,
    metavar="LOG",
    help="The deal log whose mistakes to bring back. It may be given again.",
)
@click.option(
    "--log",
    type=click.Path(),
    metavar="FILE",
    help="Add each toss and pegging drill to this .csv, for review.",
)
@options.role
@options.seat
@options.table
@options.seed(None)
@options.opponent
@options.pegging
@options.target
@options.jobs
def command(
    kind: str | None,
    how_many: int,
    level: str | None,
    motif: str | None,
    sources: tuple[str, ...],
    log: str | None,
    role: str | None,
    seat: int | None,
    players: int,
    variant: str,
    seed: int | None,
    opponent: str,
    pegging: bool,
    target: int | None,
    jobs: int | None,
) -> None:
    """Answer drills, and see what each answer costs and why. With no kind, the first three take
    turns.

    \b
    discard   Toss to the crib.
    count     Count a hand or a crib. 19 means nothing, as it does at the table.
    peg       Play out a deal's pegging against the computer.
    endgame   Toss or lay a card where the score changes the right choice.
    mistakes  Meet your own errors again, the costliest first, --from a log.

    Type cards as anywhere else; the rank alone will do. Type hint for a nudge, or quit to stop.

    \b
    Examples:
      cribopt train
      cribopt train count --level easy --drills 20
      cribopt train discard --pone --seed 7 --log drills.csv
      cribopt train --motif offered-run
      cribopt train mistakes --from deals.csv
    """
    from cribopt._cli.drill_screen import run_drills
    from cribopt._coach.drills import drills
    from cribopt._coach.grading import Method
    from cribopt._controllers.training import TrainController
    from cribopt._logs.log_writer import LogWriter
    from cribopt._rules.position import read_seats
    from cribopt._rules.variant import variant_for
    from cribopt._support.seeds import fresh_seed
    from cribopt._support.words import counted

    _check_sources(kind, sources, log)
    if motif and kind and motif not in _MOTIFS_OF[kind]:
        raise CribbageError(
            f"train {kind} has no motif {motif}. Use: cribopt train --motif {motif}"
        )
    if not pegging and (kind == ENDGAME or motif in (*LATE_MOTIFS, "poor-peggers")):
        raise CribbageError("These drills turn on the pegging. Leave out --no-pegging.")
    writer = None if log is None else LogWriter(log)
    seed = fresh_seed() if seed is None else seed
    method = Method(opponent, pegging, target=target, variant=variant_for(players, variant))
    dealt: Iterable[Drill | Puzzle]
    if sources:
        dealt = mistakes = _own_mistakes(sources, method, seed, level, role, seat, motif, jobs)
        if not (how_many := min(how_many, len(mistakes))):
            such = "such " * bool(level or motif or role or seat is not None)
            say(f"The log has no {such}mistakes to bring back. Try cribopt train endgame.")
            return
    else:
        seats = read_seats(method.variant, role, seat)
        dealt = drills(motif or kind, seed, seats, method, level or MEDIUM)
    controller = TrainController(islice(dealt, how_many), method)
    opening = (
        f"{counted(how_many, 'drill')}, with seed {seed}. Type hint for a nudge, or quit to stop."
        "\nFor the meaning of any word, type ? before it, as in: ? crib"
    )
    unlogged = (
        "\nCounting drills are not logged." if log and (motif or kind) in (None, COUNT) else ""
    )
    run_drills(controller, how_many, opening + unlogged, writer)


def _check_sources(kind: str | None, sources: tuple[str, ...], log: str | None) -> None:
    if kind == MISTAKES and not sources:
        raise CribbageError("train mistakes needs a log of yours. Add --from deals.csv.")
    if sources and kind != MISTAKES:
        raise CribbageError("--from is for your own errors. Use: cribopt train mistakes --from LOG")
    if "-" in sources:
        raise CribbageError("--from cannot be -, since your answers come from there. Name a file.")
    if sources and log:
        raise CribbageError(
            "Mistakes are in a log already, and would count twice. Leave out --log."
        )


def _own_mistakes(
    sources: tuple[str, ...],
    method: "Method",
    seed: int,
    level: str | None,
    role: str | None,
    seat: int | None,
    motif: str | None,
    jobs: int | None,
) -> "OwnMistakes":
    from cribopt._coach.own_mistakes import OwnMistakes
    from cribopt._coach.review_log import review_log
    from cribopt._report.review import error_line

    terms = method.model.options
    review = review_log(sources, **terms, target=method.target, jobs=jobs, progress=True)
    for error in review.errors:
        note(error_line(error))
    if not (review.summary.discards.decisions or review.summary.pegging.decisions):
        raise CribbageError("The log has no toss or play to grade. Each needs its row's role.")
    return OwnMistakes(review.deals, method, seed, level, role, seat, motif)
