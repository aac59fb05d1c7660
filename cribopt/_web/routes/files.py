"""Deal logs, into the browser and out of it."""

import binascii
import io
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from cribopt._logs.deal_log import ALL_COLUMNS, LoggedDeal
from cribopt._logs.finding_games import games_in
from cribopt._logs.game_record import GameRecord, id_for, label_in
from cribopt._logs.reader import read_log
from cribopt._logs.records import read_records
from cribopt._logs.row import Defaults, Fields
from cribopt._rules.position import read_target
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, check_range, one_of, quoted
from cribopt._support.words import counted
from cribopt._web.blocks import Json
from cribopt._web.facts import MOST_DEALS, MOST_FILE_BYTES, MOST_KEPT, table_named
from cribopt._web.import_words import import_lines
from cribopt._web.merging import merged
from cribopt._web.rows import check_columns

_MOST_NOTES = 50
_NAME = "the file"


def deals(content: str, table: str, target: int | None = None) -> Json:
    """The rows of a log or a workbook that is sent in base 64. Games get labels and scores."""
    variant = table_named(table)
    defaults = Defaults(variant, target and read_target(target, variant))
    file = _decoded(content)
    digest = sha256(file).hexdigest()
    try:
        tables, notes = read_log(io.BytesIO(file), defaults, name=_NAME)
    except CribbageError as error:
        why = str(error).replace(quoted(_NAME), _NAME)
        raise CribbageError(why[0].upper() + why[1:]) from error
    if sum(len(each.rows) for each in tables.values()) > MOST_DEALS:
        raise CribbageError(
            f"The page takes up to {MOST_DEALS:,} deals. Use cribopt review for more."
        )
    found: list[LoggedDeal] = []
    errors, bare = list[str](), 0
    for place, each in tables.items():
        games, others, drills, faults, said = read_records(each, defaults)
        labels = {row.fields.get("game") for row in each.rows}
        for game in games:
            # A label and a date may come again in another file, so `merge` must find more alike.
            label = id_for(label_in(game.id), game.id, place, digest)
            found += _standing_alone(game, game.id if game.id in labels else label).values()
        graded = [deal for deal in others + drills if deal.role and (deal.toss or deal.played)]
        found += graded
        bare += len(others) + len(drills) - len(graded)
        errors += [place.before(f"Line {line}: {faults[line]}") for line in sorted(faults)]
        notes += map(place.before, said)
    if bare:
        notes.append(f"Left out: {counted(bare, 'deal')} with no seat, or no choice to grade.")
    unused = (head for each in tables.values() for head, use in each.columns if head and not use)
    if own := list(dict.fromkeys(unused)):
        notes.append(f"The page does not keep the column {one_of(list(map(quoted, own)))}.")
    rows = [deal.as_row() for deal in found]
    return {"rows": rows, "errors": _cut(errors), "notes": _cut(notes)}


def _decoded(content: str) -> bytes:
    try:
        decoded = binascii.a2b_base64(content, strict_mode=True)
    except ValueError as error:
        raise CribbageError("Send the file's content in base 64.") from error
    if len(decoded) > MOST_FILE_BYTES:
        raise CribbageError(f"The page takes files of up to {MOST_FILE_BYTES // 10**6} MB.")
    return decoded


def merge(
    found: Sequence[Fields],
    name: str,
    rows: Sequence[Fields] = (),
    sources: Sequence[str] = (),
    namesakes: Sequence[str] = (),
) -> Json:
    """What the rows `found` in a file add to those that are kept, and which they replace."""
    check_range("The number of deals", len(found), 0, MOST_DEALS)
    check_range("The number of deals kept", len(rows), 0, MOST_KEPT)
    if len(sources) != len(rows):
        raise CribbageError("Give one source for each row.")
    check_columns([*found, *rows])
    result = merged(rows, sources, found, namesakes)
    return {
        "home": result.home,
        "changes": {str(line): new for line, new in result.changes.items()},
        "added": result.added,
        "said": _cut(list(import_lines(result, name))),
        "is_news": bool(result.changes or result.added),
    }


def old_rows(rows: Sequence[Fields]) -> Json:
    """Imports from a store of format 1, with the identity of each row's game."""
    check_range("The number of deals", len(rows), 0, MOST_KEPT)
    check_columns(rows)
    new = {
        line: deal.as_row()
        for game in games_in(rows, is_one_log=True)
        for line, deal in _standing_alone(game, game.id).items()
    }
    return {"rows": [new.get(line, row) for line, row in enumerate(rows, 1)]}


def _standing_alone(game: GameRecord, label: str) -> dict[int, LoggedDeal]:
    """Its result may have been known only from the rows after it, so its last row gets it."""
    deals = {line: replace(deal, game=label) for line, deal in game.deals.items()}
    if game.won is not None and not any(deal.has_result for deal in deals.values()):
        last = max(deals)
        deals[last] = replace(
            deals[last], final_score=game.score, won=None if game.score else game.won
        )
    return deals


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_NOTES
    return lines[:_MOST_NOTES] + [f"There are {more:,} more."] * (more > 0)


def export(rows: Sequence[Fields]) -> Json:
    """A deal log's header and its lines, apart, so that a long one can be sent in pieces."""
    check_range("The number of deals", len(rows), 0, MOST_DEALS)
    lines = csv_text([row.get(name) for name in ALL_COLUMNS] for row in rows)
    return {"header": csv_text([ALL_COLUMNS]), "lines": lines}
