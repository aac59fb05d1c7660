"""The one error that bad input raises, and checks that many arguments share."""

from collections.abc import Collection, Hashable
from numbers import Integral

from cribopt._support.words import listed

MOST_SEED = 2**63 - 1
_LONGEST_QUOTE = 40


class CribbageError(ValueError):
    """Bad input. The message is one line that names the offending text and the remedy."""


class TableError(CribbageError):
    """A stored table is missing or damaged, whatever the input."""

    table: str | None = None  # The title of the variant that it belongs to.


def printable(text: object) -> str:
    """A user's text, made short and plain enough to stand in a one-line message."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else " " for c in whole[:_LONGEST_QUOTE])
    return shown + "..." * (len(whole) > _LONGEST_QUOTE)


def quoted(text: object) -> str:
    return f"'{printable(text)}'"


def one_of(choices: Collection[object]) -> str:
    """`a, b or c`."""
    return listed(choices, "or")


def check_choice(name: str, given: object, choices: Collection[object]) -> None:
    """Refuse an argument that is not one of its choices."""
    # An array compares item by item, and gives no plain answer.
    if not isinstance(given, Hashable) or given not in tuple(choices):
        raise CribbageError(f"{name} cannot be {quoted(given)}. Use {one_of(choices)}.")


def read_flag(name: str, given: object) -> bool:
    """An argument that is true or false. Text is refused, since `"False"` would count as true."""
    if given is not None:
        check_choice(name, given, (True, False))
    return bool(given)


def check_range(name: str, given: object, least: int, most: int) -> None:
    """Refuse an argument that is not a whole number within its limits."""
    if (
        isinstance(given, bool)
        or not isinstance(given, Integral)
        or not least <= int(given) <= most
    ):
        raise CribbageError(
            f"{name} cannot be {quoted(given)}. Use a whole number from {least:,} to {most:,}."
        )
