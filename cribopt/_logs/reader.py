"""Finding the table in a file of deals, and giving its columns the log's names."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import pandas as pd

from cribopt._logs import formats
from cribopt._logs.deal_log import COLUMNS
from cribopt._logs.formats import Row
from cribopt._rules.notation import parse_cards
from cribopt._support.cells import unguard
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_SEP_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
# Headers without case, spaces or marks. A later name is used only where no earlier one is there.
_NAMES = {column: (column.replace("_", ""),) for column in COLUMNS} | {
    "cards": ("cards", "hand"),
    "role": ("role", "seat"),
    "toss": ("toss", "discard", "discards"),
    "starter": ("starter", "cut"),
    "opp_score": ("oppscore", "opponentscore", "opponentsscore", "theirscore"),
}
_ONE_CARD = {
    "cards": re.compile(r"(?:cards?|c|hand)[0-9]"),
    "toss": re.compile(r"(?:toss|discard)[0-9]"),
    "played": re.compile(r"play(?:ed)?[0-9]{1,2}"),
}
_UNDER_ONE_HEADING = {"cards": 6, "toss": 2}


@dataclass(frozen=True)
class LogTable:
    """A log as text. Both frames are indexed by line."""

    deals: pd.DataFrame  # under COLUMNS
    others: pd.DataFrame  # the user's own columns
    errors: dict[int, str] = field(default_factory=dict)  # lines that are in neither frame
    notes: tuple[str, ...] = ()


def read_log(source: PathLike) -> LogTable:
    """Read a log, a list of hands or a workbook. No cell is interpreted yet."""
    name, content = formats.name_of(source), formats.read_bytes(source)
    if formats.is_workbook(content):
        table = _from_sheets(formats.sheets(content, name), name)
    else:
        table = _from_text(formats.text_lines(content, name), name)
    if table.deals.empty and not table.errors:
        raise _no_deals(name)
    return table


def _from_text(lines: list[str], name: str) -> LogTable:
    declared = _SEP_LINE.fullmatch(lines[0]) if lines else None
    start = 1 if declared else 0
    headers = {
        separator: header
        for separator in (declared[1] if declared and declared[1] not in '"\r ' else _SEPARATORS)
        if (header := _find_header(formats.split_rows(lines, separator, start=start)))
    }
    if not headers:
        return _list_of_hands([Row(n, [line]) for n, line in enumerate(lines, 1)][start:], name)
    separator = max(headers, key=lambda each: _likeness(headers[each]))
    header = headers[separator]
    rows = formats.split_rows(lines, separator, start=header.line - 1, width=len(header.cells))
    return _under_header(header, islice(rows, 1, None), name)


def _from_sheets(sheets: dict[str, list[Row]], name: str) -> LogTable:
    headers = {title: header for title, rows in sheets.items() if (header := _find_header(rows))}
    if not headers:
        return _list_of_hands(next(filter(None, sheets.values()), []), name)
    title = max(headers, key=lambda each: _likeness(headers[each])[0])
    header = headers.pop(title)
    rows = [row for row in sheets[title] if row.line > header.line]
    # A sheet's cells cannot have shifted, so text past the header is a column without a name.
    header.cells.extend([""] * (max(len(row.cells) for row in sheets[title]) - len(header.cells)))
    notes = [f"Sheet {quoted(other)} was not read, only {quoted(title)}." for other in headers]
    return _under_header(header, rows, name, tuple(notes))


def _key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading[:60]).casefold()
    return "".join(filter(str.isalnum, plain))


def _places(cells: list[str]) -> dict[str, list[int]]:
    """Where each of the log's columns is. One may be spread over several, a card in each."""
    keys = [_key(cell) for cell in cells[: formats.MOST_COLUMNS]]
    places = {}
    for column, names in _NAMES.items():
        exact, *others = ([i for i, key in enumerate(keys) if key == name] for name in names)
        one_card = _ONE_CARD.get(column)
        spread = [i for i, key in enumerate(keys) if one_card and one_card.fullmatch(key)]
        spread.sort(key=lambda i: (len(keys[i]), keys[i]))
        choices = (exact, spread if len(spread) > 1 else [], *others)
        if column == "cards":
            choices += ([i for i, key in enumerate(keys) if key == "card"],)
        if found := next(filter(None, choices), None):
            places[column] = found
    return places


def _likeness(row: Row) -> tuple[int, int]:
    return len(_places(row.cells)), sum(map(bool, row.cells))


def _find_header(rows: Iterable[Row]) -> Row | None:
    """The row near the top that names the most columns of a log."""
    best = max(islice(rows, _ROWS_ABOVE_HEADER), key=_likeness, default=None)
    return best if best and _likeness(best)[0] else None


def _is_filler(cells: list[str]) -> bool:
    """Whether a row is empty, a ruled line, a comment or a code fence."""
    filled = [cell for cell in cells if cell.strip().strip("-:=_,;")]
    return not filled or (len(filled) == 1 and filled[0].lstrip().startswith(("#", "```")))


def _under_header(
    header: Row, rows: Iterable[Row], name: str, notes: tuple[str, ...] = ()
) -> LogTable:
    headings = [" ".join(unguard(cell).split()) for cell in header.cells]
    if any(headings[formats.MOST_COLUMNS :]):
        raise formats.too_big(name, f"{formats.MOST_COLUMNS} columns")
    del headings[formats.MOST_COLUMNS :]
    places = _checked_places(headings, header.line, name)
    width = len(headings)
    cards_last = places["cards"] == [width - 1]
    kept, errors = {}, {}
    for line, cells in rows:
        if _is_filler(cells) or cells[: len(header.cells)] == header.cells:
            continue
        if cards_last:  # Commas between the cards can then mean nothing else.
            cells[width - 1 :] = [" ".join(cells[width - 1 :])]
        if any(cell.strip() for cell in cells[width:]):
            errors[line] = (
                f"This row has {len(cells)} cells, but the header has {width}. "
                "Put spaces between cards, and quotes round text that holds the separator."
            )
        else:
            kept[line] = cells[:width] + [""] * (width - len(cells))
    frame = pd.DataFrame(list(kept.values()), index=list(kept), columns=range(width), dtype=object)
    deals = pd.DataFrame(
        {column: _joined(frame, places.get(column, [])) for column in COLUMNS}, index=frame.index
    )
    used = [place for each in places.values() for place in each]
    return LogTable(deals, _passed_through(frame.drop(columns=used), headings), errors, notes)


def _checked_places(headings: list[str], line: int, name: str) -> dict[str, list[int]]:
    places = _places(headings)
    if "cards" not in places:
        raise CribbageError(
            f"{quoted(name)} has no cards column in its header, on line {line}. "
            "Head the column of dealt cards with the word cards."
        )
    for column, found in places.items():
        spread = _UNDER_ONE_HEADING.get(column, 1)
        if len({_key(headings[i]) for i in found}) < len(found) != spread:
            raise CribbageError(
                f"{quoted(name)} has {len(found)} columns named {quoted(headings[found[0]])}, "
                f"on line {line}. Rename all but one."
            )
        # A heading merged across its columns is saved in the first, with the others empty.
        first = found[0]
        if spread > 1 and headings[first + 1 : first + spread] == [""] * (spread - 1):
            places[column] = list(range(first, first + spread))
    return places


def _joined(frame: pd.DataFrame, places: list[int]) -> "pd.Series[str] | str":
    if not places:
        return ""
    first, *rest = (frame[place].map(unguard).astype(object) for place in places)
    for cells in rest:
        first += " " + cells
    return first


def _passed_through(frame: pd.DataFrame, headings: list[str]) -> pd.DataFrame:
    others: dict[str, pd.Series[str]] = {}
    for place, heading in enumerate(headings):
        if place in frame and (heading or frame[place].map(str.strip).any()):
            name = unicodedata.normalize("NFC", heading) or f"column_{place + 1}"
            while name in others:
                name += f"_{place + 1}"
            others[name] = frame[place].map(lambda c: unicodedata.normalize("NFC", unguard(c)))
    return pd.DataFrame(others, index=frame.index)


def _list_of_hands(rows: list[Row], name: str) -> LogTable:
    """A file with no header, in which a whole line is a hand."""
    hands = {
        line: " ".join(unguard(cell).replace(";", " ") for cell in cells).strip()
        for line, cells in rows
        if not _is_filler(cells)
    }
    if not any(map(_mostly_cards, islice(hands.values(), _ROWS_ABOVE_HEADER))):
        raise _no_deals(name)
    deals = pd.DataFrame({"cards": pd.Series(hands, dtype=object)})
    return LogTable(deals.reindex(columns=COLUMNS, fill_value=""), deals[[]])


def _mostly_cards(text: str) -> bool:
    words = re.split(r"[\s,-]+", text[:200])
    return _are_cards(text) or 2 * sum(map(_are_cards, words)) > len(words)


def _are_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except CribbageError:
        return False


def _no_deals(name: str) -> CribbageError:
    return CribbageError(
        f"There are no deals in {quoted(name)}. Give one hand a line, such as "
        "5H 5S JD 4C 6H KS, or rows under a header with a cards column."
    )
