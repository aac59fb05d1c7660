"""`cribopt review`: advise on, or grade, a file of deals."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cribopt._cli import options
from cribopt._cli.output import draw, emit, note
from cribopt._support.files import write_whole
from cribopt._support.results import columns_of

if TYPE_CHECKING:
    from cribopt._coach.review import Review

_BAD_ROWS = 1


@click.command("review", short_help="Grade your deals and games, or advise on a file of hands.")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(allow_dash=True, readable=False),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="Write every deal to a .csv, .json, .html or .md file.",
)
@click.option("--deals", "every_deal", is_flag=True, help="List every deal and every game.")
@click.option("--by", metavar="COLUMN", help="Show progress by week, month or any column.")
@click.option("--sheet", metavar="NAME", help="Read only this sheet of a workbook.")
@options.plot
@options.opponent
@options.pegging
@options.goal
@options.table
@options.target
@options.match_points
@options.output_format
@options.jobs
@options.scheduler
def command(
    files: tuple[str, ...],
    output: str | None,
    every_deal: bool,
    plot: Path | None,
    output_format: str,
    **method: Any,
) -> None:
    """Grade the deals in each FILE, or advise on those that name no toss. Games are found, and
    split into luck and errors, and you get a rating.

    FILE is a deal log in CSV, .xlsx, .xls or .ods, notes with one deal a line, or - for standard
    input. It may have up to 250,000 lines and 50 MB. Any column may be left out:

    \b
      cards,role,toss,starter,played,my_score,opp_score,target
      KS 9D 2C 4H 8S 7D,pone,8S 7D,AH,KS QH 9D go 2C,60,71,121

    A row may also have only a score or a game's result. Write x for a ten-card, and ? for a card
    that you forget. --players, --variant and --target are for rows that give none.

    A bad row is reported by its line, the rest are graded, and the exit status is 1.

    \b
    Examples:
      cribopt review deals.csv
      cribopt review score_card.csv --by opponent
      cribopt review deals.xlsx -o report.html
      cribopt review 2026.csv 2027.csv --by month --plot trend.png
      cribopt review hands.txt --format csv
      echo 5H 5S JD 4C 6H KS | cribopt review -
    """
    from cribopt._cli.review_output import FORMATS, check_columns_kept, checked_output

    path = None if output is None else checked_output(output, files)

    from cribopt._coach.review_log import review_log
    from cribopt._report.review import error_line, reading_notes, review_blocks

    review = review_log(files, progress=True, **method)
    if path:
        check_columns_kept(path, columns_of(review))
        write_whole(path, _document(review, FORMATS[path.suffix.lower()], files))
    draw(review, plot)
    listing = every_deal if every_deal or path else None
    try:
        emit(review, output_format, lambda: review_blocks(review, every_deal=listing))
    finally:  # A closed pipe must not hide the bad rows.
        for remark in reading_notes(review) if output_format == "csv" else ():
            note(remark)
        for error in review.errors:
            note(error_line(error))
        if path:
            note(f"Wrote {click.format_filename(path)}.")
    if review.errors:
        click.get_current_context().exit(_BAD_ROWS)


def _document(review: "Review", kind: str, files: tuple[str, ...]) -> bytes:
    from cribopt._logs.sources import name_of
    from cribopt._report.review import review_blocks

    if kind == "html":
        from cribopt._sheets.review_page import review_page

        name = (
            click.format_filename(name_of(files[0])) if len(files) == 1 else f"{len(files)} files"
        )
        return review_page(review, name).encode()
    with redirect_stdout(io.StringIO()) as printed:
        emit(review, kind, lambda: review_blocks(review, every_deal=True))
    text = printed.getvalue()
    # Without the mark, Excel would show Café as CafÃ©.
    return text.encode("utf-8-sig" if kind == "csv" and not text.isascii() else "utf-8")
