"""The rows under a header, with each column used as a field of the log or passed through."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from cribopt._logs.deal_log import TABLE_COLUMNS
from cribopt._logs.grid import Row, is_formula
from cribopt._logs.guesses import Cell, Guess, is_a_larger_play, table_fields
from cribopt._logs.hand_list import TOTAL, is_commented_out, is_filler, looks_like_deal
from cribopt._logs.headings import LABELS, Places, key, likely_places, named_twice, sure_places
from cribopt._logs.limits import MOST_COLUMNS, check_extent
from cribopt._logs.log_table import LogRow, LogTable, lines_named
from cribopt._logs.row import Defaults, count_cards, sizes, tidied
from cribopt._rules.variant import TABLES
from cribopt._support.cells import unguard
from cribopt._support.errors import CribbageError, quoted

_ROWS_TO_FIND_CARDS = 50
_NUMBER = re.compile(r"#?[-+]?[0-9]{1,4}(?:[.,][0-9]*)?%?")
# A field is judged after those that it is checked against.
_GUESSED = (
    *("target", "role", "my_score", "score", "toss", "keep", "starter", "played"),
    *("opp_keep", "opp_toss"),
)


def read_table(header: Row, rows: Iterable[Row], name: str, defaults: Defaults) -> LogTable:
    return _Reader(header, name, defaults).read(rows)


class _Reader:
    def __init__(self, header: Row, name: str, defaults: Defaults) -> None:
        self.header, self.name, self.defaults = header, name, defaults
        self.headings = [" ".join(unguard(cell).split()) for cell in header.cells[:MOST_COLUMNS]]
        if any(cell.strip() for cell in header.cells[MOST_COLUMNS:]):
            check_extent(name, columns=len(header.cells))
        self.places = sure_places(self.headings, header.line, name, defaults.variant)
        # Columns that a sure heading claims. All the others are the user's own, even if used.
        self.claimed = {at for places in self.places.values() for at in places}
        self.table = LogTable()
        self.cells: list[list[str]] = []  # for each of the table's rows
        self.refusals: dict[int, str] = {}  # by column

    def read(self, rows: Iterable[Row]) -> LogTable:
        width, body = len(self.headings), self._body(rows)
        first = list(islice(body, _ROWS_TO_FIND_CARDS))
        if "cards" not in self.places:
            self.places |= self._find_cards(first)
            cards = self.places["cards"]
            if key(self.headings[cards[0]]) in ("hand", "card") and "keep" not in self.places:
                self.claimed.update(cards)
        cards_last = self.places["cards"] == [width - 1]
        for line, cells in chain(first, body):
            if cards_last and len(cells) > width:  # Commas between cards can mean nothing else.
                cells[width - 1 :] = [" ".join(cells[width - 1 :])]
            self._add(line, cells)
        self._use_table_columns()
        for field in _GUESSED:
            self._guess(field)
        self._use_labels()
        self._name_columns()
        return self.table

    def _body(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The filled rows. Under a later header, cells are put back in the order of the first."""
        first = header = _trimmed(self.header.cells)
        names = {cell.strip() for cell in first} - {""}
        for line, cells in rows:
            if is_filler(cells := _trimmed(cells)):
                continue
            if cells == first or _is_header_of(names, cells):
                header = cells
            elif header == first:
                yield Row(line, cells)
            elif len(set(header)) == len(header) >= len(cells) and set(header) <= set(first):
                named = dict(zip(header, cells, strict=False))
                yield Row(line, _trimmed([named.get(heading, "") for heading in first]))
            else:
                self.table.errors[line] = (
                    f"This row is under a header with other columns than line {self.header.line} "
                    "has. Give it a sheet or a file of its own."
                )

    def _find_cards(self, rows: list[Row]) -> dict[str, Places]:
        """`Hand` may head a hand's number, its points or the four kept, so look for a deal."""
        names_tables = not {"players", "variant"}.isdisjoint(map(key, self.headings))
        for variant in (self.defaults.variant, *TABLES * names_tables):
            if found := self._dealt_cards(rows, sizes(variant)):
                return found
        # No hand is whole, so take a column that holds more than numbers, and report its rows.
        for places in self._likely("cards"):
            texts = [text for row in rows if (text := _joined(row.cells, places))]
            if not texts or not all(_NUMBER.fullmatch(t) or TOTAL.match(t) for t in texts):
                return {"cards": places}
        raise CribbageError(
            f"{quoted(self.name)} has no cards column in its header, on line {self.header.line}. "
            "Head the column of dealt cards with the word cards."
        )

    def _dealt_cards(self, rows: list[Row], size: dict[str, int]) -> dict[str, Places]:
        def holding(field: str) -> list[Places]:
            sure = [self.places[field]] if field in self.places else []
            return [
                places
                for places in (*sure, *self._likely(field))
                if any(count_cards(_joined(row.cells, places)) == size[field] for row in rows)
            ]

        if found := holding("cards"):
            heading = self.headings[found[0][0]]
            if (times := sum(key(self.headings[p[0]]) == key(heading) for p in found)) > 1:
                raise named_twice(heading, times, self.header.line, self.name)
            return {"cards": found[0]}
        for keep, toss in product(holding("keep"), holding("toss")):
            return {"cards": keep + toss, "keep": keep, "toss": toss}
        return {}

    def _add(self, line: int, cells: list[str]) -> None:
        fields = {field: _joined(cells, places) for field, places in self.places.items()}
        is_comment = is_commented_out(fields["cards"], self.defaults.variant)
        if is_comment or _is_total_or_blank(cells, fields["cards"]):
            self.table.skipped.append(line)
        elif len(cells) > len(self.headings):
            self.table.errors[line] = (
                f"This row has {len(cells)} cells, but the header has {len(self.headings)}. "
                "Put spaces between cards, and quotes round text that holds the separator."
            )
        else:
            self.table.rows.append(LogRow(line, fields, []))
            self.cells.append(cells)

    def _likely(self, field: str) -> list[Places]:
        return likely_places(self.headings, field, self.defaults.variant)

    def _use_table_columns(self) -> None:
        keys = [key(heading) for heading in self.headings]
        places = {name: [keys.index(key(name))] for name in TABLE_COLUMNS if key(name) in keys}
        rows = [
            Cell(row.line, {name: _joined(cells, at) for name, at in places.items()}, row.fields)
            for row, cells in zip(self.table.rows, self.cells, strict=True)
            if places
        ]
        fields = table_fields(rows, self.defaults)
        if "players" not in fields and any(map(is_a_larger_play, rows)):
            self.table.notes.append(
                "Column 'players' was not used, since four cards and a play are also a deal for "
                "two. Add a seat_number, or --players."
            )
        # An empty column of such a name is the log's own, beside any that is used.
        unused = [name for name in places if not any(row.new[name] for row in rows)]
        for name in fields + unused * bool(fields):
            self.places[name] = places[name]
            self.claimed.update(places[name])
            for row in rows:
                row.row[name] = row.new[name]

    def _use_labels(self) -> None:
        keys = [key(heading) for heading in self.headings]
        for field, names in LABELS.items():
            if places := [keys.index(name) for name in names if name in keys][:1]:
                self.places[field] = places
                for row, cells in zip(self.table.rows, self.cells, strict=True):
                    if not is_formula(text := _joined(cells, places)):
                        row.fields[field] = text

    def _has(self, *fields: str) -> bool:
        return any(row.fields.get(field) for field in fields for row in self.table.rows)

    def _guess(self, field: str) -> None:
        """Use the first column whose cells fit a field that no other column gives."""
        if field == "my_score" and self._has("my_score") != self._has("opp_score"):
            self._complete_scores("opp_score" if self._has("my_score") else "my_score")
        if self._has(field, *(("my_score", "opp_score") if field.endswith("score") else ())):
            return
        if field == "keep" and "best" in map(key, self.headings):
            return  # As in review's own CSV, where this is what the best toss keeps.
        for layout in self._layouts(field):
            cells = [
                Cell(row.line, new, row.fields)
                for row, each in zip(self.table.rows, self.cells, strict=True)
                if any((new := {f: _joined(each, places) for f, places in layout.items()}).values())
            ]
            first = layout[field][0]
            guess = Guess(field, self.headings[first], self.defaults)
            if cells and (refusal := guess.refusal(cells)):
                self.refusals.setdefault(first, refusal)
            elif cells:
                self.places |= layout
                self._fill(guess, cells)
                return

    def _layouts(self, field: str) -> Iterator[dict[str, Places]]:
        fields = (field, "opp_score") if field == "my_score" else (field,)
        for choice in product(*map(self._free, fields)):
            if len({places[0] for places in choice}) == len(fields):
                yield dict(zip(fields, choice, strict=True))

    def _free(self, field: str) -> list[Places]:
        taken = {at for places in self.places.values() for at in places}
        return [p for p in self._likely(field) if taken.isdisjoint(p)]

    def _complete_scores(self, field: str) -> None:
        """One score is no use alone, so a likely column of numbers is the other."""
        plain = self._free("score") if field == "my_score" else []
        for places in (*self._free(field), *plain):
            texts = [_joined(cells, places) for cells in self.cells]
            if any(_NUMBER.fullmatch(text.strip("*")) or is_formula(text) for text in texts):
                self.places[field] = places
                for row, text in zip(self.table.rows, texts, strict=True):
                    row.fields[field] = text
                return

    def _fill(self, guess: Guess, cells: list[Cell]) -> None:
        faults = {}
        for cell in cells:
            try:
                cell.row.update(guess.read(cell))
            except CribbageError as error:
                faults[cell.line] = error
        if faults:
            first = min(faults)
            self.table.notes.append(
                f"Column {quoted(guess.heading)} was not used on {lines_named(list(faults))}. "
                f"Line {first}: {faults[first]}"
            )

    def _name_columns(self) -> None:
        uses = dict.fromkeys(self.places["cards"], "cards")
        uses |= {at: f for f, places in self.places.items() if f != "cards" for at in places}
        for at, heading in enumerate(self.headings):
            column = [cells[at] if at < len(cells) else "" for cells in self.cells]
            if not heading and not any(map(str.strip, column)):
                continue
            name = unicodedata.normalize("NFC", heading) or f"column_{at + 1}"
            if at not in self.claimed:
                while name in self.table.own_names:
                    name += f"_{at + 1}"
                self.table.own_names.append(name)
                for row, cell in zip(self.table.rows, column, strict=True):
                    row.own.append(unicodedata.normalize("NFC", unguard(cell)))
            self.table.columns.append((name, uses.get(at)))
            # Nobody expects `Hand #` to be used.
            if at in self.refusals and at not in uses and key(name) != "hand":
                self.table.notes.append(f"Column {quoted(name)} was not used. {self.refusals[at]}")


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _is_header_of(names: set[str], cells: list[str]) -> bool:
    """Whether a row is mostly the same headings again. A deal may have a `Dealer` or a `Me`."""
    again = {cell.strip() for cell in cells[:MOST_COLUMNS]} & names
    return 2 * len(again) > max(len(names), 2) and not any(map(looks_like_deal, cells))


def _joined(cells: list[str], places: Places) -> str:
    return " ".join(filter(None, (tidied(unguard(cells[at])) for at in places if at < len(cells))))


def _is_total_or_blank(cells: list[str], cards: str) -> bool:
    """Whether a row adds up the others, or is a template's, with its number or formulas alone."""
    filled = [text for cell in cells[:MOST_COLUMNS] if (text := cell.strip())]
    words = [text for text in filled if not (is_formula(text) or _NUMBER.fullmatch(text))]
    if words and TOTAL.match(words[0]):
        return not looks_like_deal(cards)
    return not cards and not words
