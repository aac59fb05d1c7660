"""Deals grouped by week, month or any column, to show progress."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from cribopt._coach.games import ReviewedGame
from cribopt._coach.grading import GradedDeal, logged_deal, own_decisions
from cribopt._coach.rating import Rating, rated_table, rating_of
from cribopt._coach.record import Record, record_of
from cribopt._coach.summary import Tally, tallies
from cribopt._logs.dates import read_dates
from cribopt._logs.deal_log import COLUMNS, TABLE_COLUMNS
from cribopt._logs.headings import key
from cribopt._logs.labels import without_dittos
from cribopt._support.errors import CribbageError, one_of, quoted
from cribopt._support.results import Result

PERIODS = ("week", "month")
_FIELDS = ("file", "sheet", "seat")
_LOGGED = COLUMNS + TABLE_COLUMNS
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Group(Result):
    """`name` is a column's value, a month, or a week's Monday. It is empty for rows without one.
    `record` is of the games that start in the group."""

    name: str
    deals: int
    discards: Tally
    pegging: Tally
    rating: Rating | None
    record: Record | None


def column_for(
    by: str, own: Collection[str], uses: Mapping[str, str | None], dates: Sequence[Collection[str]]
) -> str:
    """What `by` names, given what each heading was used as, and each sheet's dates. It is checked
    before the deals are graded, which may take minutes."""
    meanings = [
        *((name, name) for name in own),
        *((name, use) for name, use in uses.items() if use in _LOGGED),
        *((name, name) for name in _LOGGED),
        *((use, name) for name, use in uses.items() if use and name in own),
    ]
    alike = (meaning for name, meaning in meanings if meaning and key(name) == key(by))
    found = by if by in own else next(alike, key(by))
    if found not in own and found in PERIODS:
        if not any(dates):
            raise CribbageError(f"Grouping by {found} needs dates. Add a column headed date.")
        for each in dates:
            read_dates([text for text in without_dittos(each) if text])
    elif found not in (*own, *_FIELDS, *_LOGGED):
        names = one_of([*PERIODS, "role", "file", *map(quoted, list(own)[:8])])
        raise CribbageError(f"There is no column {quoted(by)} to group by. Use {names}.")
    return found


def _names(deals: Sequence[GradedDeal], by: str) -> list[str]:
    logged = list(map(logged_deal, deals))
    if deals and by in deals[0].other:
        return list(without_dittos(deal.other[by].strip() for deal in deals))
    if by in _FIELDS:
        return [_text(getattr(deal, by)) for deal in deals]
    if by in _LOGGED:
        return [_text(*deal.cells([by])) for deal in logged]

    def period(day: date) -> str:
        return f"{day:%Y-%m}" if by == "month" else str(day - timedelta(day.weekday()))

    # One file may put the day first, and another the month.
    names = []
    for _, sheet in groupby(deals, lambda deal: (deal.file, deal.sheet)):
        texts = list(without_dittos(logged_deal(deal).date or "" for deal in sheet))
        days = read_dates(set(filter(None, texts)))
        names += [period(days[text]) if text else "" for text in texts]
    return names


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _in_order(names: list[str]) -> list[str]:
    """Dates and numbers by their values, and any other names as they first come."""
    if all(map(_NUMBER.fullmatch, names)):
        return sorted(names, key=float)
    if all(re.fullmatch(r"[0-9]{4}-[0-9]{2}", name) for name in names):
        return sorted(names)
    with suppress(CribbageError):
        return sorted(names, key=read_dates(names).__getitem__)
    return names


def groups_of(deals: Sequence[GradedDeal], games: Sequence[ReviewedGame], by: str) -> list[Group]:
    """A game's first row speaks for all of it, if the others are silent."""
    places = [(deal.file, deal.sheet, deal.line or 0) for deal in deals]
    named = dict(zip(places, _names(deals, by), strict=True))
    starts = {(game.file, game.sheet, game.first_line): game for game in games}
    for first, game in starts.items():
        later = [(game.file, game.sheet, line) for line in game.rows[1:]]
        if first in named and not any(map(named.get, later)):
            named |= dict.fromkeys(later, named[first])
    spellings: dict[str, str] = {}
    members = defaultdict(list)
    for deal, place in zip(deals, places, strict=True):
        members[spellings.setdefault(named[place].casefold(), named[place])].append(deal)
    groups, table = [], rated_table(deals)
    for name in _in_order([name for name in members if name]) + [""] * ("" in members):
        some = members[name]
        rows = dict.fromkeys((deal.file, deal.sheet, deal.line or 0) for deal in some)
        record = record_of([starts[place] for place in rows if place in starts])
        rating = rating_of(some, table)
        size = len({(d.file, d.sheet, d.line) for d in some if not logged_deal(d).is_result_alone})
        groups.append(Group(name, size, *tallies(own_decisions(some)), rating, record))
    return groups
