"""Workbooks: their sheets, their formulas, and small files that stand for huge ones."""

import datetime
import io

import pytest
import xlwt
from openpyxl import load_workbook

from cribopt import CribbageError
from cribopt._logs import limits
from tests.log_files import HAND, deals, edited, lines, log_of, ods, read, row, workbook, xls

HEADER = ["cards", "my_score", "opp_score"]
ONE_DEAL = [["cards"], [HAND]]
WITH_FORMULA = [HEADER, [HAND, "=45+16", 70]]
each_format = pytest.mark.parametrize("save", [workbook, ods, xls])


@each_format
def test_every_sheet_of_deals_is_read_and_the_others_are_named(save):
    log = log_of(
        save(
            Template=[HEADER],
            March=[HEADER, [HAND]],
            April=[HEADER, ["5H 5S"]],
            May=[["Club"], [1, *HAND.split()]],
            Summary=[["Hand", "Points"], ["5 5 5 J 5", 29]],
            Seats=[["role", "wins"], ["pone", 3]],
            Blank=[],
        )
    )
    assert {place.sheet: lines(table) for place, table in log.tables.items()} == {
        "March": [2],
        "April": [2],
        "May": [2],
    }
    assert [note.split("'")[1] for note in log.notes] == ["Template", "Summary", "Seats", "May"]


def strict(content):
    usual, other = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    for kind in ("spreadsheetml", "officeDocument", "drawingml"):
        content = edited(content, f"{usual}{kind}/2006/", f"{other}{kind}/")
    return edited(content, "<workbook ", '<workbook conformance="strict" ')


def test_a_strict_workbook_reads_as_a_usual_one():
    content = workbook(S=[[*HEADER, "date"], [HAND, 61, 70, datetime.date(2026, 3, 9)]])
    in_iso = edited(strict(content), 't="n"><v>46090<', 't="d"><v>2026-03-09<')
    assert deals(read(in_iso)) == [row(my_score="61", opp_score="70", date="2026-03-09")]
    with pytest.raises(CribbageError, match="never calculated"):
        deals(read(strict(workbook(S=WITH_FORMULA))))


def test_a_workbook_whose_sheets_cannot_be_found_is_not_called_empty():
    with pytest.raises(CribbageError, match="cannot be read as a workbook"):
        read(edited(workbook(S=ONE_DEAL), "officeDocument/2006/", "officeDocument/2099/"))


def test_a_hidden_sheet_is_named_and_not_read():
    book, content = load_workbook(io.BytesIO(workbook(A=ONE_DEAL, B=ONE_DEAL))), io.BytesIO()
    book["B"].sheet_state = "hidden"
    book.save(content)
    assert log_of(content.getvalue()).notes == ["Sheet 'B' was not read: it is hidden."]


@each_format
def test_a_formula_without_a_value_is_reported(save):
    with pytest.raises(CribbageError, match=r"In my_score: .* formula that was never calculated"):
        deals(read(save(S=WITH_FORMULA)))


@each_format
def test_formulas_in_your_own_columns_spoil_no_row(save):
    assert deals(read(save(S=[["cards", "sum"], [HAND, "=1+2"], [None, "=1+2"]]))) == [row()]


def test_a_zero_saved_in_place_of_a_value_is_not_believed():
    content = edited(workbook(S=WITH_FORMULA), "<v />", "<v>0</v>")
    with pytest.raises(CribbageError, match="never calculated"):
        deals(read(content))
    assert deals(read(edited(content, 'fullCalcOnLoad="1"', "")))[0].score == (0, 70)


def test_a_calculated_formula_gives_its_value():
    valued = 'office:value-type="float" office:value="61" table:formula'
    for content in (
        edited(workbook(S=WITH_FORMULA), "<v />", "<v>61</v>"),
        edited(ods(S=WITH_FORMULA), "table:formula", valued),
    ):
        assert deals(read(content))[0].score == (61, 70)
    blank = workbook(S=[["cards", "toss"], [HAND, '=""']])
    assert deals(read(edited(blank, '<c r="B2">', '<c r="B2" t="str">'))) == [row()]
    blank = ods(S=[["cards", "toss"], [HAND, "=A9"]])
    assert deals(read(edited(blank, 'A9"/>', 'A9"><text:p/></table:table-cell>'))) == [row()]


def test_an_error_in_a_cell_is_not_taken_for_an_empty_one():
    rows = [["cards", "toss"], [HAND, "#REF!"]]
    error = 'xmlns:calcext="c" calcext:value-type="error" office:string-value=""><text:p>#'
    old = xlwt.Workbook()
    sheet, content = old.add_sheet("S"), io.BytesIO()
    for line, column, text in [(0, 0, "cards"), (0, 1, "toss"), (1, 0, HAND)]:
        sheet.write(line, column, text)
    sheet.row(1).set_cell_error(1, "#REF!")
    old.save(content)
    for each in (
        workbook(S=rows),
        edited(ods(S=rows), "><text:p>#", f" {error}"),
        content.getvalue(),
    ):
        assert read(each).rows[0].fields["toss"] == "#REF!"


def xlsx_with(rows):
    return edited(workbook(S=ONE_DEAL), "</sheetData>", f"{rows}</sheetData>")


def ods_with(*blocks):
    """Each block is a count of rows, and then counts of cells with their text."""
    rows = ""
    for copies, *cells in blocks:
        rows += f'<table:table-row table:number-rows-repeated="{copies}">'
        for times, text in cells:
            value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
            rows += f'<table:table-cell table:number-columns-repeated="{times}"{value}'
            rows += "</table:table-cell>"
        rows += "</table:table-row>"
    return edited(ods(S=ONE_DEAL), "</table:table>", f"{rows}</table:table>")


HUGE = {
    "in one row": lambda: xlsx_with(f"<row>{'<c/>' * 400_000}</row>"),
    "100 columns": lambda: xlsx_with('<row r="3"><c r="XFD3"><v>1</v></c></row>'),
    "250,000 lines": lambda: xlsx_with('<row r="2000000000"><c><v>1</v></c></row>'),
    "of 100 columns": lambda: ods_with((1, (16_000, "x"))),
    "of 250,000 lines": lambda: ods_with((10**6, (1, "")), (1, (1, "x"))),
    "5,000,000 cells": lambda: ods_with((200_000, (1, "")), (1, (90, ""), (1, "x"))),
    "150 MB": lambda: ods_with((200_000, (1, "x" * 1000))),
    "limit of 100 columns": lambda: xls(S=[*ONE_DEAL, [None] * 255 + ["x"]]),
}


@pytest.mark.parametrize("limit", HUGE)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(limit):
    with pytest.raises(CribbageError, match=limit):
        read(HUGE[limit]())


def test_empty_cells_in_many_rows_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 1000)
    with pytest.raises(CribbageError, match="1,000 cells, empty ones included"):
        read(xlsx_with(f"<row>{'<c/>' * 100}</row>" * 30))


def test_formatting_as_far_as_a_sheets_edge_is_no_excess():
    assert deals(read(ods_with((10**6, (16_384, ""))))) == [row()]
    assert deals(read(xlsx_with('<row r="9"><c r="XFD9" s="0"/></row>'))) == [row()]


@each_format
def test_a_damaged_workbook_gets_one_line_and_no_warning(save, capfd, recwarn):
    content = save(S=ONE_DEAL)
    with pytest.raises(CribbageError, match="cannot be read as a workbook"):
        read(content[: len(content) // 2])
    assert deals(read(content + b"\0")) == [row()]  # Xlrd warns of the odd size.
    assert (tuple(capfd.readouterr()), list(recwarn)) == (("", ""), [])
