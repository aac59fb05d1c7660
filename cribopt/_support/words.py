"""Lists and plurals, for messages and reports."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
