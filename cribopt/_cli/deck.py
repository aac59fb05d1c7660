"""`cribopt deck`."""

from pathlib import Path
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import draw, emit, note
from cribopt._support.errors import CribbageError


def _once(_context: object, option: click.Parameter, texts: tuple[str, ...]) -> str | None:
    """Click would keep the last of several, and drop the others in silence."""
    if len(texts) > 1:
        raise CribbageError(f"--{option.name} is given twice. Give it once.")
    return texts[0] if texts else None


@click.command("deck", short_help="Ask a question about every deal.")
@click.argument("words", nargs=-1, metavar="[CONDITION]")
@click.option(
    "--given", metavar="CONDITION", multiple=True, callback=_once, help="Count only such deals."
)
@click.option(
    "--rule",
    metavar="CONDITION",
    multiple=True,
    help="Measure a rule of thumb. Several are tried in order.",
)
@click.option(
    "--by",
    metavar="GROUPS",
    multiple=True,
    callback=_once,
    help="Group by toss, keep, dealt, a figure, a condition, or the points taken from the hand by "
    "a rule: taken.",
)
@options.role
@options.seat
@options.any_opponent
@options.pegging
@options.table
@options.target
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="Also write every toss of the matching deals: .csv or .parquet.",
)
@options.plot
@options.output_format
@options.jobs
@options.scheduler
def command(words: tuple[str, ...], plot: Path | None, output_format: str, **question: Any) -> None:
    """Count the deals that meet a condition, over the whole deck.

    The keep and the toss are the best ones. Put a condition in quotes.

    \b
    Cards    dealt, keep or toss, then what it holds at least: ranks, with x
             for any ten-card, or one shape
    Shapes   pair, two pairs, three of a kind, four of a kind, fifteen,
             touching, run, run of four, run of five, double run, flush,
             suited, jack
    Figures  hand, crib, peg, total: the means
             margin: the lead over the second toss
             points, toss points: before the cut
             span, toss span: the highest rank less the lowest
    Tests    hand >= 12, most points, least span, most points + 1 if toss 5
    Joins    not, and, or, brackets

    \b
    Examples:
      cribopt deck "keep double run" --dealer
      cribopt deck "toss 5" --given "dealt 5 5" --pone
      cribopt deck "not keep most points" --by points
      cribopt deck --rule "not toss 5" --pone
      cribopt deck --rule "most points" --rule "toss touching" --dealer
      cribopt deck "dealt x x x x x x" -o tens.csv
    """
    from cribopt._report.deck import deck_blocks
    from cribopt._sweep.query.query_deck import query_deck

    answer = query_deck(" ".join(words) if words else None, **question, progress=True)
    if question["output"]:
        note(f"Wrote {click.format_filename(question['output'])}.")
    draw(answer, plot)
    emit(answer, output_format, lambda: deck_blocks(answer))
