"""A column of dates, as people and spreadsheets write them."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime

from cribopt._support.errors import CribbageError, quoted

_TIME = re.compile(r"[ T][0-9]{1,2}:[0-9]{2}.*")
_FRILLS = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=[0-9])(?:st|nd|rd|th)\b|(?<=sep)t\b"
)
_PLAIN = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_DAY_FIRST, _MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
_YEAR_FIRST = ("%y %m %d",)
_FIRST_YEAR = 1900


def _read(text: str, forms: tuple[str, ...]) -> date | None:
    bare = _FRILLS.sub("", _TIME.sub("", text[:60]).strip().lower())
    bare = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", bare)
    words = " ".join(re.split(r"[-./, ]+", bare)).strip()
    for form in forms:
        with suppress(ValueError):
            if (day := datetime.strptime(words, form).date()).year >= _FIRST_YEAR:
                return day
    return None


def read_dates(texts: Collection[str]) -> dict[str, date]:
    """Each text's day. Whether the day or the month comes first must be plain from the column."""
    readings = [
        {text: _read(text, _PLAIN + forms) for text in texts}
        for forms in (_DAY_FIRST, _MONTH_FIRST, *[_YEAR_FIRST] * all("-" in text for text in texts))
    ]
    whole = [{t: day for t, day in each.items() if day} for each in readings if all(each.values())]
    if not whole:
        best = min(readings, key=lambda each: list(each.values()).count(None))
        bad = min(text for text, day in best.items() if day is None)
        raise CribbageError(f"{quoted(bad)} is not a date. Write it as 2027-03-14.")
    if doubts := [text for text in texts if len({each[text] for each in whole}) > 1]:
        raise CribbageError(
            f"{quoted(min(doubts))} can be read as more than one day. Write dates as 2027-03-14."
        )
    return whole[0]
