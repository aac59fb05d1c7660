"""Numbers as people read them."""

from collections.abc import Sequence


def signed(value: float, places: int = 2) -> str:
    """`+3.97` or `−3.97`, and never a negative zero."""
    return f"{value:+z.{places}f}".replace("-", "−")


def number(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(chance: float, places: int = 1) -> str:
    return f"{100 * chance:z.{places}f}%"


def counted(count: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def span(numbers: Sequence[int]) -> str:
    """`2–10` for numbers in order, or the one number, or a dash for none."""
    return "–".join(map(str, dict.fromkeys([*numbers[:1], *numbers[-1:]]))) or "–"
