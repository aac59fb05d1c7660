"""Printing: results to standard output in the format asked for, and notes to standard error."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from cribopt._report.text import Block, as_markdown, as_text
from cribopt._rules.cards import SUIT_SYMBOLS
from cribopt._support.results import TableResult, rows_of

_PLAIN = {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()} | dict(
    zip("−–—×◀█·•●○’‘“”", "---x<#.*Oo''\"\"", strict=True), **{"±": "+/-", "…": "...", "→": "->"}
)


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    return "".join(_PLAIN.get(symbol, "?") for symbol in lost), error.end


def fall_back_on_letters() -> None:
    """Make a stream that cannot encode a symbol write its letter instead."""
    codecs.register_error("cribopt", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cribopt")


def write(text: str) -> None:
    # Left to choose the stream, click would force UTF-8 on one that asks for ASCII.
    click.echo(text, file=sys.stdout, nl=False)


def say(*blocks: Block) -> None:
    write(as_text(blocks))


def note(text: str) -> None:
    click.echo(text, file=sys.stderr)


def emit(result: TableResult, output_format: str, blocks: Callable[[], Iterable[Block]]) -> None:
    """Print a result. `blocks` lays it out for people, and is not called for JSON or CSV."""
    if output_format == "json":
        import json

        write(json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n")
    elif output_format == "csv":
        from cribopt._support.cells import csv_text

        write(csv_text(rows_of(result)))
    else:
        write((as_markdown if output_format == "markdown" else as_text)(blocks()))


def draw(result: TableResult, path: Path | None) -> None:
    """Write a result's chart, if one was asked for."""
    if path:
        from cribopt._charts.plot import plot

        plot(result, path)
        note(f"Wrote {path}.")
