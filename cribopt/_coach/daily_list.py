"""The stored list of daily hands, and which of them a date gets.

The hands are found beforehand, by `daily_search`. So the choice of one takes no time, and rests on
no sum that another device might round in another way.
"""

import datetime
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cribopt._rules.cards import Cards, spelled
from cribopt._rules.notation import parse_cards
from cribopt._support.errors import CribbageError, quoted

FILE = Path(__file__).with_name("daily_hands.txt")
# The date of the first line, and the lines. A change to either moves every date's hand.
FIRST_DAY, DAYS = datetime.date(2027, 1, 1), 1096
_EARLIEST, _LATEST = datetime.date(2000, 1, 1), datetime.date(2099, 12, 31)


class Listed(NamedTuple):
    """A toss to make at six-card. Any `score` has yours first."""

    role: str
    cards: Cards
    score: tuple[int, ...] | None

    @property
    def line(self) -> str:
        return f"{self.role},{spelled(self.cards)},{'-'.join(map(str, self.score or ()))}"


def read_line(line: str) -> Listed:
    role, cards, score = line.split(",")
    return Listed(role, parse_cards(cards), tuple(map(int, score.split("-"))) if score else None)


@cache
def lines() -> list[str]:
    return FILE.read_text(encoding="ascii").splitlines()


def listed_for(day: datetime.date) -> Listed:
    return read_line(lines()[(day - FIRST_DAY).days % DAYS])


def read_day(given: str | datetime.date | None) -> datetime.date:
    """Without one it is today, by the user's own clock."""
    if given is None:
        given = datetime.date.today()
    if isinstance(given, datetime.date):
        given = given.isoformat().partition("T")[0]
    # `fromisoformat` alone would also take week numbers.
    if isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given):
        with suppress(ValueError):
            if _EARLIEST <= (day := datetime.date.fromisoformat(given)) <= _LATEST:
                return day
    raise CribbageError(
        f"The date cannot be {quoted(given)}. "
        f"Use YYYY-MM-DD, from {_EARLIEST.year} to {_LATEST.year}."
    )
