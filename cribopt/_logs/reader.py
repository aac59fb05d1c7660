"""Finding the deals in a file: under a header, in notes, or on each sheet of a workbook."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from cribopt._logs import sources
from cribopt._logs.carrying import carry
from cribopt._logs.fields import count_cards, has_score
from cribopt._logs.grid import Row
from cribopt._logs.hand_list import looks_like_deal, read_list
from cribopt._logs.headings import ROWS_ABOVE_HEADER, SCORES_ALONE, find_header, key, likeness
from cribopt._logs.limits import MOST_FILES, MOST_LINES
from cribopt._logs.log_table import LogTable, lines_named
from cribopt._logs.row import Defaults, read_variant
from cribopt._logs.table import read_table
from cribopt._logs.text_files import long_cells, split_rows, text_lines
from cribopt._logs.unknown_header import refuse_unknown_header
from cribopt._logs.workbooks.sheets import is_workbook, read_sheets
from cribopt._support.errors import CribbageError, one_of, quoted

_SEPARATORS = ",;\t|"
_SHEETS_NAMED = 8
_SEP_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)


class Place(NamedTuple):
    """Where some rows are. Each part is `None` unless there are several."""

    file: str | None = None
    sheet: str | None = None

    def source(self, name: str) -> str:
        """What tells these rows from another file's. `name` is that of the only file."""
        return ":".join(filter(None, (self.file or name, self.sheet)))

    def before(self, note: str) -> str:
        parts = self.file and quoted(self.file), self.sheet and f"Sheet {quoted(self.sheet)}"
        return ": ".join([*filter(None, parts), note])


class Log(NamedTuple):
    tables: dict[Place, LogTable]
    notes: list[str]


def read_logs(
    source: "sources.Source | Sequence[sources.Source]",
    defaults: Defaults,
    sheet: str | None = None,
) -> Log:
    """Read a log or a list of them."""
    several: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
    if not 0 < len(several) <= MOST_FILES:
        raise CribbageError(f"Give from 1 to {MOST_FILES:,} files to review.")
    whole = Log({}, [])
    for each, name in zip(several, sources.distinct_names(several), strict=True):
        file, (tables, notes) = name if len(several) > 1 else None, read_log(each, defaults, sheet)
        whole.tables.update({place._replace(file=file): table for place, table in tables.items()})
        whole.notes.extend(map(Place(file).before, notes))
        if sum(len(table.rows) for table in whole.tables.values()) > MOST_LINES:
            raise CribbageError(f"The files have over {MOST_LINES:,} deals in all. Review fewer.")
    return whole


def read_log(
    source: sources.Source, defaults: Defaults, sheet: str | None = None, name: str | None = None
) -> Log:
    """Read a log, notes or a workbook, or just one `sheet` of that."""
    name = name or sources.name_of(source)
    notes: list[str] = []
    tables: dict[str | None, LogTable]
    content = b"" if sources.is_frame(source) else sources.read_bytes(source)
    if is_workbook(content):
        tables, notes = _from_sheets(
            _chosen(read_sheets(content, name), sheet, name), name, defaults
        )
    elif sheet is not None:
        raise CribbageError(
            f"{quoted(name)} is not a workbook, and has no sheets. Leave out --sheet."
        )
    elif sources.is_frame(source):
        tables = {None: _from_grid(sources.frame_rows(source), name, defaults)}
    else:
        with long_cells():
            tables = {None: _from_text(text_lines(content, name), name, defaults)}
    if not any(table.rows or table.errors for table in tables.values()):
        raise CribbageError(
            f"There are no deals in {quoted(name)}. Give one hand a line, such as "
            "5H 5S JD 4C 6H KS, or rows with cards, scores or results under a header."
        )
    placed = {Place(sheet=title): table for title, table in tables.items()}
    for place, table in placed.items():
        skipped = [f"Skipped {lines_named(table.skipped)}, with no deal."] if table.skipped else []
        notes += map(place.before, (*table.notes, *skipped))
    return Log(placed, notes)


def _chosen(
    sheets: dict[str, list[Row] | None], sheet: str | None, name: str
) -> dict[str, list[Row] | None]:
    if sheet is None:
        return sheets
    alike = [title for title in sheets if title.strip().casefold() == str(sheet).strip().casefold()]
    if not alike:
        titles = one_of(list(map(quoted, sheets))[:_SHEETS_NAMED])
        raise CribbageError(f"{quoted(name)} has no sheet {quoted(sheet)}. Use {titles}.")
    title = sheet if sheet in sheets else alike[0]
    if sheets[title] is None:
        raise CribbageError(f"Sheet {quoted(title)} is hidden. Unhide it to review it.")
    return {title: sheets[title]}


def _from_text(lines: list[str], name: str, defaults: Defaults) -> LogTable:
    declared = _SEP_LINE.fullmatch(lines[0]) if lines else None
    start = 1 if declared else 0
    separators = declared[1] if declared and declared[1] not in '"\r ' else _SEPARATORS
    headers = {
        separator: header
        for separator in separators
        if (header := find_header(split_rows(lines, separator, start=start), defaults.variant))
    }
    whole = [Row(line, [text]) for line, text in islice(enumerate(lines, 1), start, None)]
    if not headers:
        splits = [
            list(islice(split_rows(lines, each, start=start), ROWS_ABOVE_HEADER))
            for each in separators
        ]
        return _as_notes(whole, splits, name, defaults)
    separator = max(headers, key=lambda each: likeness(headers[each]))
    header = headers[separator]
    rows = split_rows(lines, separator, start=header.line - 1, width=len(header.cells))
    return _under_header(header, islice(rows, 1, None), whole, name, defaults)


def _from_grid(rows: list[Row], name: str, defaults: Defaults) -> LogTable:
    if not (header := find_header(rows, defaults.variant)):
        return _as_notes(rows, [rows[:ROWS_ABOVE_HEADER]], name, defaults)
    # A sheet's cells cannot have shifted, so text past the header is a column without a name.
    header.cells.extend([""] * (max(len(row.cells) for row in rows) - len(header.cells)))
    return _under_header(header, (r for r in rows if r.line > header.line), rows, name, defaults)


def _as_notes(
    whole: list[Row], splits: Sequence[list[Row]], name: str, defaults: Defaults
) -> LogTable:
    """Unless its lines are no deals, and some way to split the first of them shows a header."""
    table = read_list(whole, defaults.variant)
    if not _has_hands(table, defaults):
        refuse_unknown_header(splits, name, defaults.variant)
    carry(table, defaults)
    return table


def _under_header(
    header: Row, below: Iterable[Row], whole: list[Row], name: str, defaults: Defaults
) -> LogTable:
    """The table under a header, unless that is only the title of notes: `Hands`, say."""
    above = list(takewhile(lambda row: row.line < header.line, whole))
    like, fields, _ = likeness(header)
    if like == SCORES_ALONE and fields == 1:  # It may be a title, such as `Results`.
        as_notes = read_list(whole, defaults.variant)
        if _has_hands(as_notes, defaults) or any(row.line < header.line for row in as_notes.rows):
            carry(as_notes, defaults)
            return as_notes
    elif len(header.cells) == 1:
        heading = header.cells[0].strip()
        rows = chain(above, (row for row in below if row.cells != header.cells))
        table = read_list(rows, defaults.variant, header.line if key(heading) == "cards" else None)
        table.columns.append((heading, "cards"))
        return table
    table = read_table(header, below, name, defaults)
    may_be_title = fields == 1 and not _is_filled(table)  # It names nothing else.
    if may_be_title and _has_hands(as_notes := read_list(whole, defaults.variant), defaults):
        return as_notes
    if lines := [row.line for row in above if looks_like_deal(" ".join(row.cells))]:
        table.notes.append(f"What is above the header was not read, on {lines_named(lines)}.")
    return table


def _from_sheets(
    sheets: dict[str, list[Row] | None], name: str, defaults: Defaults
) -> tuple[dict[str | None, LogTable], list[str]]:
    """Every sheet of deals, and a note on each other sheet that holds anything."""
    tables, faults = {}, {}
    for title, rows in sheets.items():
        try:
            tables[title] = _from_grid(rows or [], name, defaults)
        except CribbageError as error:
            faults[title] = error
    layouts = [table.columns for table in tables.values() if _has_hands(table, defaults)]
    # A month's sheet may have nothing but slips. A summary may have a column headed Hand.
    read = {
        title: table
        for title, table in tables.items()
        if _has_hands(table, defaults)
        or ((not layouts or (table.columns and table.columns in layouts)) and _is_filled(table))
    }
    if not read and faults:
        raise next(iter(faults.values()))
    notes = [
        f"Sheet {quoted(title)} was not read"
        + (f". {faults[title]}" if title in faults else _why_not(tables[title], rows))
        for title, rows in sheets.items()
        if title not in read and rows != []
    ]
    return {title if len(read) > 1 else None: table for title, table in read.items()}, notes


def _why_not(table: LogTable, rows: list[Row] | None) -> str:
    if any(row.fields.get("final_score") for row in table.rows):
        return ": its results may be those of the other sheets' games. Name it with --sheet."
    return ": it has no deals." if rows else ": it is hidden."


def _has_hands(table: LogTable, defaults: Defaults) -> bool:
    for row in table.rows:
        with suppress(CribbageError):
            variant = read_variant(row.fields, defaults)
            cards = count_cards(row.fields.get("cards", ""))
            is_kept = cards == variant.kept and (row.fields.get("played") or has_score(row.fields))
            if cards == variant.dealt or is_kept:
                return True
    return False


def _is_filled(table: LogTable) -> bool:
    kinds = ("cards", "keep", "my_score", "score", "score_after", "final_score")
    return any(row.fields.get(kind) for row in table.rows for kind in kinds)
