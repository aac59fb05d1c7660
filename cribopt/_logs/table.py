"""The rows under a header, with each column used as a field of the log or passed through."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from cribopt._logs.carrying import carry
from cribopt._logs.columns import Columns, joined
from cribopt._logs.deal_log import TABLE_COLUMNS
from cribopt._logs.fields import Fields, count_cards, score_text, sizes
from cribopt._logs.grid import Row, is_formula
from cribopt._logs.guesses import Cell, Guess, is_a_larger_play, table_fields
from cribopt._logs.hand_list import TOTAL, is_commented_out, is_filler, looks_like_deal
from cribopt._logs.headings import (
    LABELS,
    Places,
    key,
    likeness,
    named_twice,
    sure_places,
)
from cribopt._logs.limits import MOST_COLUMNS, check_extent
from cribopt._logs.log_table import LogRow, LogTable, lines_named
from cribopt._logs.result_columns import use_results
from cribopt._logs.row import Defaults, read_deal
from cribopt._logs.score_columns import use_later_scores
from cribopt._logs.unknown_header import column_of_hands, no_cards_column
from cribopt._rules.variant import TABLES
from cribopt._support.cells import unguard
from cribopt._support.errors import CribbageError, quoted

_ROWS_TO_FIND_CARDS = 50
_NUMBER = re.compile(r"#?[-+]?[0-9]{1,4}(?:[.,][0-9]*)?%?")
# A field is judged after those that it is checked against.
_GUESSED = ("my_score", "score", "toss", "keep", "starter", "played", "opp_keep", "opp_toss")
_SCORES = ("my_score", "score", "score_after", "final_score")


def read_table(header: Row, rows: Iterable[Row], name: str, defaults: Defaults) -> LogTable:
    return _Reader(header, name, defaults).read(rows)


class _Reader(Columns):
    def __init__(self, header: Row, name: str, defaults: Defaults) -> None:
        headings = [" ".join(unguard(cell).split()) for cell in header.cells[:MOST_COLUMNS]]
        if any(cell.strip() for cell in header.cells[MOST_COLUMNS:]):
            check_extent(name, columns=len(header.cells))
        super().__init__(
            headings, defaults, sure_places(headings, header.line, name, defaults.variant)
        )
        self.header, self.name = header, name
        # Columns that a sure heading claims. All the others are the user's own, even if used.
        self.claimed = {at for places in self.places.values() for at in places}

    def read(self, rows: Iterable[Row]) -> LogTable:
        width, body = len(self.headings), self._body(rows)
        first = list(islice(body, _ROWS_TO_FIND_CARDS))
        if "cards" not in self.places:
            self.places |= self._find_cards(first)
            cards = self.places.get("cards", ())
            is_sure = any(key(self.headings[at]) in ("hand", "card") for at in cards[:1])
            if is_sure and "keep" not in self.places:
                self.claimed.update(cards)
        cards_last = self.places.get("cards") == [width - 1]
        for line, cells in chain(first, body):
            if cards_last and len(cells) > width:  # Commas between cards can mean nothing else.
                cells[width - 1 :] = [" ".join(cells[width - 1 :])]
            self._add(line, cells)
        self._use_table_columns()
        self._use_labels()
        for field in ("target", "role", "first_role"):
            self._guess(field)
        has_scores_after = use_later_scores(self)
        use_results(self, self.name)
        for field in _GUESSED:
            self._guess(field)
        self._drop_unfilled()
        self._name_columns()
        carry(self.table, self.defaults, has_scores_after=has_scores_after)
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
        has_scores = likeness(self.header)[1] > 1 and any(map(self.likely, ("my_score", "score")))
        for places in self.likely("cards"):
            texts = [text for row in rows if (text := joined(row.cells, places))]
            words = [text for text in texts if not (_NUMBER.fullmatch(text) or TOTAL.match(text))]
            if not texts or (any(map(looks_like_deal, words)) if has_scores else words):
                return {"cards": places}
        if (at := column_of_hands(rows, self.defaults.variant)) is not None:
            raise no_cards_column(self.name, self.header, at)
        return {}

    def _dealt_cards(self, rows: list[Row], size: dict[str, int]) -> dict[str, Places]:
        def holding(field: str) -> list[Places]:
            sure = [self.places[field]] if field in self.places else []
            return [
                places
                for places in (*sure, *self.likely(field))
                if any(count_cards(joined(row.cells, places)) == size[field] for row in rows)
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
        fields = {field: joined(cells, places) for field, places in self.places.items()}
        cards = fields.setdefault("cards", "")
        if is_commented_out(cards, self.defaults.variant) or _is_total(cells, cards):
            self.table.skipped.append(line)
        elif len(cells) <= len(self.headings):
            self.table.rows.append(LogRow(line, fields, []))
            self.cells.append(cells)
        elif cards or any(_words(cells)):
            self.table.errors[line] = (
                f"This row has {len(cells)} cells, but the header has {len(self.headings)}. "
                "Put spaces between cards, and quotes round text that holds the separator."
            )
        else:
            self.table.skipped.append(line)

    def _drop_unfilled(self) -> None:
        """A template's rows have only numbers or formulas, and a score card's only an opponent."""
        if all(row.fields["cards"] for row in self.table.rows):
            return
        has_cards = "cards" in self.places and (self.has("cards") or not self.has(*_SCORES))
        if not has_cards and not self.has("keep", *_SCORES):
            raise no_cards_column(self.name, self.header, None, self.refusals)
        kept, before = [], ""
        for row, cells in zip(self.table.rows, self.cells, strict=True):
            fields, score = row.fields, score_text(row.fields)
            if has_cards:
                is_filled = fields["cards"] or any(_words(cells)) or self._moves_on(fields, before)
            else:
                is_filled = any(map(fields.get, ("keep", "opp_score", *_SCORES)))
            if is_filled:
                kept.append((row, cells))
            else:
                self.table.skipped.append(row.line)
            before = score or before
        self.table.rows, self.cells = [row for row, _ in kept], [cells for _, cells in kept]
        self.table.skipped.sort()

    def _moves_on(self, fields: Fields, before: str) -> bool:
        """Whether a row has a new score or a result."""
        try:
            deal = read_deal(fields, self.defaults)
        except CribbageError:
            return False
        return deal.has_result or bool(deal.score_after or score_text(fields) not in ("", before))

    def _use_table_columns(self) -> None:
        keys = [key(heading) for heading in self.headings]
        places = {name: [keys.index(key(name))] for name in TABLE_COLUMNS if key(name) in keys}
        rows = [
            Cell(row.line, {name: joined(cells, at) for name, at in places.items()}, row.fields)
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
                    if not is_formula(text := joined(cells, places)):
                        row.fields[field] = text

    def _guess(self, field: str) -> None:
        """Use the first column whose cells fit a field that no other column gives."""
        if field == "my_score" and self.has("my_score") != self.has("opp_score"):
            self._complete_scores("opp_score" if self.has("my_score") else "my_score")
        if self.has(field, *(("my_score", "opp_score") if field.endswith("score") else ())):
            return
        if field.endswith("score") and self.has("score", "score_after"):
            return
        if field == "keep" and "best" in map(key, self.headings):
            return  # As in review's own CSV, where this is what the best toss keeps.
        for layout in self.layouts(field):
            cells = [
                Cell(row.line, new, row.fields)
                for row, each in zip(self.table.rows, self.cells, strict=True)
                if any((new := {f: joined(each, places) for f, places in layout.items()}).values())
            ]
            first = layout[field][0]
            guess = Guess(field, self.headings[first], self.defaults)
            if cells and (refusal := guess.refusal(cells)):
                self.refusals.setdefault(first, refusal)
            elif cells:
                self.places |= layout
                self._fill(guess, cells)
                return

    def _complete_scores(self, field: str) -> None:
        """One score is no use alone, so a likely column of numbers is the other."""
        plain = self.free("score") if field == "my_score" else []
        for places in (*self.free(field), *plain):
            texts = [joined(cells, places) for cells in self.cells]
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
        uses = dict.fromkeys(self.places.get("cards", ()), "cards")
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
            # Nobody expects `Hand #` or `Deal` to be used.
            if at in self.refusals and at not in uses and key(name) not in ("hand", "deal"):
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


def _words(cells: list[str]) -> Iterator[str]:
    filled = (text for cell in cells[:MOST_COLUMNS] if (text := cell.strip()))
    return (text for text in filled if not (is_formula(text) or _NUMBER.fullmatch(text)))


def _is_total(cells: list[str], cards: str) -> bool:
    """Whether a row adds up the others."""
    return any(map(TOTAL.match, islice(_words(cells), 1))) and not looks_like_deal(cards)
