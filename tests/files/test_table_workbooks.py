import datetime
import struct

import pytest
from odf import opendocument, table, text
from openpyxl import Workbook, load_workbook

from core.limits import InputError
from gui.files.table_request import Request
from gui.files.tables import read_table, to_dataset
from gui.files.tables.extents import xls_extents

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


def ods(path, rows):
    """A cell is a value, or a value and its attributes. A number in place of a row stands for that many blank ones."""
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Marks")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=row if isinstance(row, int) else 1))
        for entry in [None] if isinstance(row, int) else row:
            value, attributes = entry if isinstance(entry, tuple) else (entry, {})
            if value is not None:
                attributes |= (
                    {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                )
            line.addElement(cell := table.TableCell(**attributes))
            cell.addElement(text.P(text=str(value or "")))
    document.spreadsheet.addElement(sheet)
    document.save(path)
    return path


def test_opendocument(tmp_path):
    padding = None, {"numbercolumnsrepeated": 16_000}  # as LibreOffice writes it
    path = ods(tmp_path / "a.ods", [["hours", "passed", padding], [0.5, "no"], [2, "yes"], 1_048_000])
    dataset = to_dataset(read_table(path), Request())
    assert (dataset.x.tolist(), dataset.class_names) == ([[0.5], [2]], ("no", "yes"))


def test_a_hidden_sheet_is_read_only_by_name_or_by_a_lesson(tmp_path):
    book = load_workbook(workbook(path := tmp_path / "a.xlsx", Old=ROWS, New=ROWS))
    book["Old"].sheet_state, book.active = "hidden", 1
    book.save(path)
    requests = Request(), Request(sheet="Old"), Request(asks=False)
    assert [read_table(path, request).sheet for request in requests] == ["New", "Old", "Old"]
    book["New"].delete_rows(1, 9)
    book.save(path)
    with pytest.raises(InputError, match='empty but for hidden sheets: "Old"'):
        read_table(path)


def test_a_merged_label_fills_its_rows(tmp_path):
    rows = [["x", "y"], [1, "no"], [2, None], [3, "yes"], [4, None], [5, None]]
    book = load_workbook(workbook(tmp_path / "a.xlsx", Sheet=[[], *([None, *row] for row in rows)]))
    for cells in "C3:C4", "C5:C6":
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    spanned = [[None, x, (y, {"numberrowsspanned": 2}) if y in ("no", "yes") else y] for x, y in rows]
    for path in tmp_path / "a.xlsx", ods(tmp_path / "a.ods", [2, *spanned]):
        dataset = to_dataset(read_table(path), Request())
        assert (dataset.y.tolist(), dataset.skipped) == ([False, False, True, True], 1)


@pytest.mark.parametrize(
    ("cell", "place"), [("Z1048576", "1,048,576 and column 26"), ("XFD900", "900 and column 16,384")]
)
def test_a_far_stray_cell_is_refused_before_its_sheet_is_loaded(tmp_path, cell, place):
    book = load_workbook(workbook(path := tmp_path / "a.xlsx", Good=ROWS, Bad=ROWS))
    book["Bad"][cell] = "oops"
    book["Good"][cell].number_format = "0.00"  # an empty cell costs nothing
    book.save(path)
    assert read_table(path).sheet == "Good"
    with pytest.raises(InputError, match="row " + place):
        read_table(path, Request(sheet="Bad"))


def test_a_far_stray_cell_in_the_other_formats(tmp_path):
    path = ods(tmp_path / "a.ods", [["x", "y"], [1, 0], 1_000_000, [(None, {"numbercolumnsrepeated": 25}), "oops"]])
    with pytest.raises(InputError, match="row 1,000,003 and column 26"):
        read_table(path)
    sheet = struct.pack("<4H12x", 0x809, 16, 0x600, 0x10)
    number, blank = struct.Struct("<5Hd"), struct.pack("<5H", 0x201, 6, 60_000, 200, 0)
    content = sheet + number.pack(0x203, 14, 65_535, 255, 0, 1.5) + sheet + number.pack(0x203, 14, 2, 1, 0, 7) + blank
    assert [(extent.height, extent.width) for extent in xls_extents(content)] == [(65_536, 256), (3, 2)]


def test_content_counts_for_more_than_the_name(tmp_path):
    (tmp_path / "text.xls").write_text("x\ty\n1\t0\n2\t1\n")
    assert read_table(tmp_path / "text.xls").names == ("x", "y")
    assert read_table(workbook(tmp_path / "book.csv", Sheet=ROWS)).names == ("hours", "passed")


def test_a_damaged_workbook(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Sheet=ROWS)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        read_table(path)
