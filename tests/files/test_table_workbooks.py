import datetime

import pytest
from odf import opendocument, table, text
from openpyxl import Workbook

from core.limits import InputError
from gui.files.table_request import Request
from gui.files.tables import read_table, to_dataset

ROWS = [["hours", "passed"], [1.234, False], [2, False], [3.5, True]]


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_the_first_sheet_with_a_table_is_read(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Empty=[], About=[["Spring exams"]], Marks=ROWS, Other=[[1, 0], [2, 1]])
    found = read_table(path)
    dataset = to_dataset(found, Request())
    assert (found.sheet, found.sheets) == ("Marks", ("Empty", "About", "Marks", "Other"))
    assert (dataset.x.tolist(), dataset.y.tolist()) == ([[1.234], [2], [3.5]], [False, False, True])
    assert to_dataset(read_table(path, Request(sheet="other")), Request()).x.tolist() == [[1], [2]]
    for sheet, message in ("Empty", "empty"), ("Mark", 'Give --sheet one of "Empty", "About"'):
        with pytest.raises(InputError, match=message):
            read_table(path, Request(sheet=sheet))


def test_dates_errors_and_numbers_typed_as_text(tmp_path):
    day = datetime.date(2020, 1, 2)
    rows = [["day", "a", "b", "y"], [day, 1.234, "2,5", 0], [day, 2.345, "0,5", 1], [day, "#N/A", "1", 1]]
    dataset = to_dataset(read_table(workbook(tmp_path / "a.xlsx", Sheet=rows)), Request())
    assert (dataset.x.tolist(), dataset.skipped) == ([[1.234, 2.5], [2.345, 0.5]], 1)


def test_messages_give_the_sheet_s_own_row_numbers(tmp_path):
    rows = [[], [], *([None, None, *row] for row in [*ROWS, ["soon", True]])]
    with pytest.raises(InputError, match='Row 7, column "hours"'):
        to_dataset(read_table(workbook(tmp_path / "a.xlsx", Sheet=rows)), Request(x=("hours",)))


def test_opendocument(tmp_path):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Marks")
    for row in ["hours", "passed"], [0.5, "no"], [2, "yes"]:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            line.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    document.spreadsheet.addElement(sheet)
    document.save(tmp_path / "a.ods")
    dataset = to_dataset(read_table(tmp_path / "a.ods"), Request())
    assert (dataset.x.tolist(), dataset.class_names) == ([[0.5], [2]], ("no", "yes"))


def test_content_counts_for_more_than_the_name(tmp_path):
    (tmp_path / "text.xls").write_text("x\ty\n1\t0\n2\t1\n")
    assert read_table(tmp_path / "text.xls").names == ("x", "y")
    assert read_table(workbook(tmp_path / "book.csv", Sheet=ROWS)).names == ("hours", "passed")


def test_a_damaged_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Sheet=ROWS)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        read_table(path)
