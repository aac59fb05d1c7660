"""Making logs as spreadsheets save them, and reading them back."""

import datetime
import io
import zipfile

import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from cribopt._logs.reader import read_log
from cribopt._logs.row import Defaults, read_deal

HAND = "5H 5S JD 4C 6H KS"


def log_of(content):
    return read_log(
        io.BytesIO(content.encode() if isinstance(content, str) else content), Defaults()
    )


def read(content):
    (table,) = log_of(content).tables.values()
    return table


def deals(table):
    assert not table.errors
    return [read_deal(each.fields, Defaults()) for each in table.rows]


def lines(table):
    return [each.line for each in table.rows]


def own(table, name):
    return [each.own[table.own_names.index(name)] for each in table.rows]


def row(**fields):
    return read_deal({"cards": HAND} | fields, Defaults())


def _saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _is_formula(value):
    return isinstance(value, str) and value.startswith("=")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for cells in rows:
            sheet.append(cells)
    return _saved(book)


def xls(**sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for line, cells in enumerate(rows):
            for column, value in enumerate(cells):
                style = "D-MMM" if isinstance(value, datetime.date) else "General"
                value = xlwt.Formula(value[1:]) if _is_formula(value) else value
                sheet.write(line, column, value, xlwt.easyxf(num_format_str=style))
    return _saved(book)


def ods(**sheets):
    book = OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        sheet = Table(name=title)
        for cells in rows:
            line = TableRow()
            for value in cells:
                line.addElement(_ods_cell(value))
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    return _saved(book)


def _ods_cell(value):
    if value is None or _is_formula(value):
        return TableCell(formula=f"of:{value}") if value else TableCell()
    if isinstance(value, datetime.date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, int):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def edited(content, old, new):
    """A zipped workbook with some of its XML replaced."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as before,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as after,
    ):
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(old.encode() in part for part in parts.values())
        for name, part in parts.items():
            after.writestr(name, part.replace(old.encode(), new.encode()))
    return packed.getvalue()
