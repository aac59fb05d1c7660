"""Every failure as one line on standard error."""

import sys
from pathlib import Path
from typing import NoReturn

import click

from cribopt._cli.output import note
from cribopt._support.errors import quoted
from cribopt._support.signals import is_stopping

_FAILED, _BAD_INPUT = 1, 2


def refuse(message: str) -> NoReturn:
    """Exit on bad input."""
    _exit(message, _BAD_INPUT)


def fail(error: Exception) -> NoReturn:
    """Exit on a failure that is no fault of the input."""
    if sys.flags.dev_mode:
        sys.excepthook(type(error), error, error.__traceback__)
    _exit(_explained(error), _FAILED)


def _exit(message: str, status: int) -> NoReturn:
    if not is_stopping():  # What fails after Ctrl-C fails because of it.
        printable = "".join(c if c.isprintable() else " " for c in message)
        note("Error: " + " ".join(printable.split()))
    sys.exit(status)


def _explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "Out of memory. Close other programs, or try a smaller task or fewer --jobs."
    if isinstance(error, OSError) and error.strerror:
        if is_from_printing(error):
            return f"Cannot write to standard output: {error.strerror}. Send it somewhere else."
        try:
            Path.cwd()
        except FileNotFoundError:
            return "The current folder has been removed. Change to another."
        place = f" at {quoted(error.filename)}" if error.filename else ""
        return f"The system reports a fault{place}: {error.strerror}."
    while isinstance(error, ImportError) and isinstance(error.__cause__, Exception):
        error = error.__cause__  # Libraries wrap it in a page of advice.
    reason = f"{type(error).__name__}: {error}".strip().rstrip(":.")
    return f"Unexpected {reason}. For the traceback, set PYTHONDEVMODE=1 and run it again."


def is_from_printing(error: Exception) -> bool:
    """Results, help and the version are all printed by `click.echo`. Notes never raise."""
    import traceback

    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code is click.echo.__code__ for frame, _ in frames)
