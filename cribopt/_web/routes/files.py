"""Deal logs, into the browser and out of it."""

import binascii
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256

from cribopt._coach.finding_games import find_games
from cribopt._logs.dates import read_dates
from cribopt._logs.deal_log import ALL_COLUMNS, DRILL, LoggedDeal
from cribopt._logs.log_table import LogTable
from cribopt._logs.own_play import read_play
from cribopt._logs.reader import read_log
from cribopt._logs.row import Defaults, Fields, read_deal
from cribopt._rules.position import read_target
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, check_range, one_of, quoted
from cribopt._support.words import counted
from cribopt._web.blocks import Json
from cribopt._web.facts import MOST_DEALS, MOST_FILE_BYTES, table_named
from cribopt._web.rows import row_of

_MOST_NOTES = 50
_NAME = "the file"


def deals(content: str, table: str, target: int | None = None) -> Json:
    """The rows of a log or a workbook that is sent in base 64. Games get labels and scores."""
    variant = table_named(table)
    defaults = Defaults(variant, target and read_target(target, variant))
    try:
        tables, notes = read_log(io.BytesIO(_decoded(content)), defaults, name=_NAME)
    except CribbageError as error:
        why = str(error).replace(quoted(_NAME), _NAME)
        raise CribbageError(why[0].upper() + why[1:]) from error
    if sum(len(each.rows) for each in tables.values()) > MOST_DEALS:
        raise CribbageError(
            f"The page takes up to {MOST_DEALS:,} deals. Use cribopt review for more."
        )
    found, errors = [], []
    for place, each in tables.items():
        faults, said = dict(each.errors), list[str]()
        found += _dated(list(_deals_in(each, defaults, faults, said)), said)
        errors += [place.before(f"Line {line}: {faults[line]}") for line in sorted(faults)]
        notes += map(place.before, said)
    graded = [deal for deal in found if deal.role and (deal.toss or deal.played)]
    if bare := len(found) - len(graded):
        notes.append(f"Left out: {counted(bare, 'deal')} with no seat, or no choice to grade.")
    unused = (name for each in tables.values() for name, use in each.columns if name and not use)
    if own := list(dict.fromkeys(unused)):
        notes.append(f"The page does not keep the column {one_of(list(map(quoted, own)))}.")
    return {"rows": list(map(row_of, graded)), "errors": _cut(errors), "notes": _cut(notes)}


def _decoded(content: str) -> bytes:
    try:
        decoded = binascii.a2b_base64(content, strict_mode=True)
    except ValueError as error:
        raise CribbageError("Send the file's content in base 64.") from error
    if len(decoded) > MOST_FILE_BYTES:
        raise CribbageError(f"The page takes files of up to {MOST_FILE_BYTES // 10**6} MB.")
    return decoded


def _deals_in(
    table: LogTable, defaults: Defaults, faults: dict[int, str], notes: list[str]
) -> Iterator[LoggedDeal]:
    """A game's label must not depend on its neighbours, since the page puts files together."""
    in_games: dict[int, LoggedDeal] = {}
    found = find_games(table, defaults)
    notes += found.notes
    for game in found.games:
        first = next(iter(game.deals.values()))
        label = first.game if len({deal.game for deal in game.deals.values()}) == 1 else None
        label = label or "G" + sha256(repr(row_of(first)).encode()).hexdigest()[:8]
        in_games |= {line: replace(deal, game=label) for line, deal in game.deals.items()}
    for line, fields, _ in table.rows:
        try:
            label = DRILL if fields.get("game") == DRILL else None
            deal = in_games.get(line) or replace(read_deal(fields, defaults), game=label)
            if deal.played:
                read_play(deal)
            yield deal
        except CribbageError as error:
            faults[line] = str(error)


def _dated(found: list[LoggedDeal], notes: list[str]) -> list[LoggedDeal]:
    try:
        days = {
            text: str(day) for text, day in read_dates({d.date for d in found if d.date}).items()
        }
    except CribbageError as error:
        days = {}
        notes.append(f"The dates were left out. {error}")
    return [replace(deal, date=days.get(deal.date or "")) for deal in found]


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_NOTES
    return lines[:_MOST_NOTES] + [f"There are {more:,} more."] * (more > 0)


def export(rows: Sequence[Fields]) -> Json:
    """A deal log's header and its lines, apart, so that a long one can be sent in pieces."""
    check_range("The number of deals", len(rows), 0, MOST_DEALS)
    lines = csv_text([row.get(name) for name in ALL_COLUMNS] for row in rows)
    return {"header": csv_text([ALL_COLUMNS]), "lines": lines}
