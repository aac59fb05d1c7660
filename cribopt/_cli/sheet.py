"""`cribopt sheet`: printables."""

from pathlib import Path
from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import say
from cribopt._sheets.worksheet.plan import MOST_PROBLEMS, TOPICS
from cribopt._sheets.write import KINDS, PAPERS, STYLES, write_sheet
from cribopt._support.choices import LEVELS
from cribopt._support.errors import one_of


@click.command("sheet", short_help="Write a crib sheet, pocket cards, a board or a worksheet.")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="reference",
    help="What to write (default: reference).",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="A .pdf, .html or .md file (default: crib-sheet.pdf, or crib-KIND.pdf).",
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    help="The size of the page (default: a4).",
)
@click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    help="The style of board (default: a page of each).",
)
@click.option(
    "--topic",
    type=click.Choice(TOPICS, case_sensitive=False),
    metavar="TOPIC",
    help=f"What a worksheet teaches: {one_of(TOPICS)} (default: hands and tosses).",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How hard a worksheet is (default: from easy to hard).",
)
@click.option(
    "--problems",
    type=int,
    metavar="N",
    help=f"How many problems a worksheet has, up to {MOST_PROBLEMS} (default: 18, or a page of "
    "one topic).",
)
@click.option("--large-print", is_flag=True, help="Set a worksheet in type of 16 points or more.")
@options.table
@options.target
@options.match_points
@options.opponent
@options.pegging
@options.seed(1)
def command(output: str | None, kind: str, paper: str, seed: int, **others: Any) -> None:
    """Write a sheet to print. Every number on it is computed.

    \b
    reference  Two pages: how to play and score, then crib tables and strategy.
    pocket     The scoring chart at playing-card size, eight to a page. PDF only.
    board      A board to peg on; --players 3 gives a third lane. PDF only.
    worksheet  Hands, pegging, tosses or endgames, with an answer key.

    \b
    Examples:
      cribopt sheet
      cribopt sheet --paper letter --match-points 1/2/2
      cribopt sheet -o cribbage.html
      cribopt sheet --variant five-card
      cribopt sheet --kind board --style track --target 61
      cribopt sheet --kind worksheet --seed 7 -o week-7.pdf
      cribopt sheet --kind worksheet --topic runs --level easy --large-print
    """
    path = write_sheet(output, kind=kind, paper=paper, seed=seed, **others)
    say(f"Wrote {click.format_filename(path)}: {_described(path, kind, paper, seed)}.")


def _described(path: Path, kind: str, paper: str, seed: int) -> str:
    what = {
        "reference": "the reference sheet",
        "pocket": "pocket cards",
        "board": "the board",
        "worksheet": f"the worksheet for seed {seed} and its answer key",
    }[kind]
    return what if path.suffix.lower() == ".md" else f"{what}, on {paper.capitalize()} paper"
