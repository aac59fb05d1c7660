"""The standard streams, which may be closed, full, or unable to encode a letter."""

import codecs
import io
import os
import sys

from cribopt._rules.cards import SUIT_SYMBOLS

_PLAIN = {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()} | dict(
    zip("−–—×◀▁▂▃▄▅▆▇█·•●○’‘“”", "---x<_.:-=+*#.*Oo''\"\"", strict=True),
    **{"±": "+/-", "…": "...", "→": "->"},
)


def prepare() -> None:
    """Give this process three streams, on which no output can be lost unnoticed."""
    # A closed stream's number would go to the next file that is opened, here or in a worker.
    # The stand-in for standard output is read-only, so that printing a result fails.
    for name, access in (("stdin", os.O_RDONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, access)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "r" if name == "stdin" else "w", closefd=False))
    # Unbuffered, as under PYTHONUNBUFFERED, Python takes a part of a write for the whole.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        sys.stdout = os.fdopen(raw.fileno(), "w", encoding=sys.stdout.encoding, closefd=False)
    codecs.register_error("cribopt", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cribopt")


def finish() -> None:
    """Drop what the streams will not take. Python would try again at exit, and print an error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    """A symbol's nearest letters, or else its code, such as `\\u0141`."""
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    return "".join(_PLAIN.get(symbol) or ascii(symbol)[1:-1] for symbol in lost), error.end
