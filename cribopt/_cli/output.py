"""Printing: results to standard output in the format asked for, and notes to standard error."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click

from cribopt._report.document.blocks import Block
from cribopt._report.document.text import as_text
from cribopt._support.results import TableResult, rows_of

_PIECES = 10_000


def write(text: str) -> None:
    # Left to choose the stream, click would force UTF-8 on one that asks for ASCII.
    click.echo(text, file=sys.stdout, nl=False)


def say(*blocks: Block) -> None:
    write(as_text(blocks))


def note(text: str) -> None:
    with suppress(OSError):  # With nowhere to put a note, the result is still wanted.
        click.echo(text, file=sys.stderr)


def emit(result: TableResult, output_format: str, blocks: Callable[[], Iterable[Block]]) -> None:
    """Print a result. `blocks` lays it out for people, and is not called for JSON or CSV."""
    if output_format == "json":
        import json

        # In parts, since all the pieces of a long review take several times the room of its text.
        pieces = json.JSONEncoder(indent=2, allow_nan=False).iterencode(result.to_dict())
        while text := "".join(islice(pieces, _PIECES)):
            write(text)
        write("\n")
    elif output_format == "csv":
        from cribopt._support.cells import csv_text

        _write_exactly(csv_text(rows_of(result)))
    elif output_format == "markdown":
        from cribopt._report.document.markdown import as_markdown

        write(as_markdown(blocks()))
    else:
        write(as_text(blocks()))


def _write_exactly(text: str) -> None:
    """Print data with every character kept: in the stream's encoding if it can, or else UTF-8."""
    encoding = sys.stdout.encoding
    if encoding is None:  # The stream keeps text as text.
        sys.stdout.write(text)
        return
    try:
        content = text.encode(encoding)
    except UnicodeEncodeError:
        # The byte-order mark tells a spreadsheet which encoding this is.
        content = text.encode("utf-8-sig", "backslashreplace")
        note(f"The output is in UTF-8, since {encoding} cannot hold all of its text.")
    # As bytes, so that neither click nor Windows alters control characters inside a cell.
    click.echo(content, file=sys.stdout, nl=False)


def draw(result: TableResult, path: Path | None) -> None:
    """Write a result's chart, if one was asked for."""
    if path:
        from cribopt._charts.plot import plot

        plot(result, path)
        note(f"Wrote {path}.")
