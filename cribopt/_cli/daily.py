"""`cribopt daily`: one hard toss for each date."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from cribopt._cli import options
from cribopt._cli.output import emit, note, say, write
from cribopt._cli.serve import PORT

if TYPE_CHECKING:
    from cribopt._coach.daily import DailyHand
    from cribopt._report.document.blocks import Block

_SERVED = f"http://127.0.0.1:{PORT}/"


@click.command("daily", short_help="Try today's hard toss, the same for everyone.")
@click.option("--date", metavar="YYYY-MM-DD", help="Another day's hand (default: today).")
@click.option("--toss", metavar="CARDS", help='Your answer, such as "5 K".')
@click.option("--answer", is_flag=True, help="Show the answer.")
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="Draw the hand to share, without its answer: .png, .svg or .pdf.",
)
@click.option(
    "--site",
    default=_SERVED,
    metavar="ADDRESS",
    help="Where the link leads (default: the page of cribopt serve).",
)
@options.output_format
def command(
    date: str | None,
    toss: str | None,
    answer: bool,
    output: str | None,
    site: str,
    output_format: str,
) -> None:
    """One hard toss for each date. In a terminal it asks for yours. The answer stays hidden until
    you give a toss or ask for it.

    \b
    Examples:
      cribopt daily
      cribopt daily --date 2027-01-01 --answer
      cribopt daily -o today.png
    """
    from cribopt._coach.daily import daily_hand

    hand = daily_hand(date, toss=toss, answer=answer, site=site)
    if output is not None:
        _draw(hand, output)
    # A pipe or a loop must never be left waiting, nor have its input eaten.
    is_a_person = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if is_a_person and output_format == "table" and not hand.answer and output is None:
        _ask(hand, site)
    else:
        emit(hand, output_format, lambda: _blocks(hand))


def _blocks(hand: "DailyHand") -> "Iterator[Block]":
    from cribopt._report.daily import answer_blocks, question, title
    from cribopt._report.document.blocks import Heading

    yield Heading(title(hand))
    yield question(hand)
    yield from answer_blocks(hand)
    if not hand.answer:
        yield "Give your two cards with --toss, or give up with --answer."
    yield _link(hand)


def _link(hand: "DailyHand") -> str:
    if not hand.link.startswith(_SERVED):
        return f"To share: {hand.link}"
    return f"To share: cribopt daily --date {hand.date}\nWith cribopt serve running: {hand.link}"


def _ask(hand: "DailyHand", site: str) -> None:
    from cribopt._cli.prompts import Quit, ask
    from cribopt._coach.daily import daily_hand
    from cribopt._report.daily import answer_blocks, question, title
    from cribopt._report.document.blocks import Heading

    def answered(text: str) -> "DailyHand":
        toss = None if text.lower() == "answer" else text
        return daily_hand(hand.date, toss=toss, answer=True, site=site)

    say(Heading(title(hand)), question(hand))
    write("\n")
    with suppress(Quit):
        hand = ask("Type two cards, or answer to see it, or quit:", answered)
    write("\n")
    say(*answer_blocks(hand), _link(hand))


def _draw(hand: "DailyHand", path: str) -> None:
    from cribopt._charts.daily_picture import painted
    from cribopt._charts.style import save_figure
    from cribopt._report.daily_picture import picture_of

    save_figure(painted(picture_of(hand)), path)
    note(f"Wrote {click.format_filename(path)}.")
