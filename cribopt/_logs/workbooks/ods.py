"""OpenDocument's .ods, through calamine.

One cell of this format can stand for millions, and calamine lays out all that lie between a sheet's
corners. So the sheets are measured first, which also finds the cells that it would leave empty.
"""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from cribopt._logs import limits
from cribopt._logs.grid import Values

_CELLS = ("table:table-cell", "table:covered-table-cell")
# Text by row and column, from 0.
_Texts = defaultdict[int, dict[int, str]]


def sheets(content: bytes, name: str) -> Iterator[tuple[str, Values | None]]:
    survey = _Survey(name)
    with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open("content.xml") as file:
        survey.parser.ParseFile(file)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for sheet in book.sheets_metadata:
        values = _values(book.get_sheet_by_name(sheet.name), survey.valueless[sheet.name])
        yield sheet.name, values if sheet.visible == SheetVisibleEnum.Visible else None


def _values(sheet: CalamineSheet, valueless: _Texts) -> Values:
    rows = dict(enumerate(sheet.to_python(skip_empty_area=False)))
    for at in sorted({*rows, *valueless}):
        row = rows.pop(at, [])
        for column, text in valueless.get(at, {}).items():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        yield at + 1, row


class _Survey:
    """Refuses sheets past the limits, and notes the cells that have no value, such as errors."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.valueless: defaultdict[str, _Texts] = defaultdict(lambda: defaultdict(dict))
        self.title = ""
        self.row = self.column = self.height = self.width = self.row_copies = 0
        self.earlier_cells = self.characters = 0
        self.cell: dict[str, str] = {}
        self.text: list[str] = []
        self.is_shown = False  # Whether the cell has a paragraph, even an empty one.
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self.text.append

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self.cell, self.is_shown = attributes, False
            self.text.clear()
        elif tag == "text:p":
            self.is_shown = True
        elif tag == "text:s":  # a run of spaces
            self._add_text(int(attributes.get("text:c", 1)))
        elif tag == "table:table-row":
            self.row += self.row_copies
            self.column, self.row_copies = 0, int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self.title = attributes.get("table:name", "")
            self.earlier_cells += self.height * self.width
            self.row = self.row_copies = self.height = self.width = 0

    def _end(self, tag: str) -> None:
        if tag not in _CELLS:
            return
        first = self.column
        self.column += self._copies()
        has_value, text = "office:value-type" in self.cell, "".join(self.text).strip()
        if not self.is_shown and (formula := self.cell.get("table:formula")):
            text = "=" + formula.split("=", 1)[-1]  # It is saved as `of:=45+16`.
        if not (has_value or text):
            return
        self.height, self.width = self.row + self.row_copies, max(self.width, self.column)
        self._add_text(sum(map(len, self.text)) + len(self.cell.get("office:string-value", "")))
        if self.earlier_cells + self.height * self.width > limits.MOST_CELLS:
            raise limits.too_many_cells(self.name)
        if not has_value or self.cell.get("calcext:value-type") == "error":
            for row in range(self.row, self.height):
                self.valueless[self.title][row] |= dict.fromkeys(range(first, self.column), text)

    def _copies(self) -> int:
        return int(self.cell.get("table:number-columns-repeated", 1))

    def _add_text(self, characters: int) -> None:
        self.characters += characters * self._copies() * self.row_copies
        limits.check_extent(self.name, self.height, self.width, self.characters)
