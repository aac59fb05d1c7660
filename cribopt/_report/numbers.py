"""Numbers as people read them."""

from collections.abc import Sequence

# Nearer than this to 0 or 1 is the rounding of sums.
_CERTAIN = 1e-6


def signed(value: float, places: int = 2) -> str:
    """`+3.97` or `−3.97`, and never a negative zero."""
    return f"{value:+z.{places}f}".replace("-", "−")


def number(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    return f"{100 * share:z.{places}f}%"


def in_100(share: float) -> str:
    """A chance in whole percent, without the sign. Only a certainty is called 0 or 100."""
    if _CERTAIN < share < 0.005 or _CERTAIN < 1 - share <= 0.005:
        return "<1" if share < 0.5 else ">99"
    return f"{100 * share:z.0f}"


def chance(share: float) -> str:
    return f"{in_100(share)}%"


def gap(share: float) -> str:
    """A difference of chances."""
    return percent(share).replace("-", "−")


def short_of_certain(share: float) -> float:
    """The win table is built from a sample of deals, which cannot show that a result is certain."""
    return min(max(share, 0.001), 0.999)


def never_certain(share: float) -> str:
    return chance(short_of_certain(share))


def span(numbers: Sequence[int]) -> str:
    """`2–10` for numbers in order, or the one number, or a dash for none."""
    return "–".join(map(str, dict.fromkeys([*numbers[:1], *numbers[-1:]]))) or "–"
