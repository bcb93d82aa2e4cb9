"""Excel and OpenDocument workbooks. A sheet becomes comma-separated text and is then read like any other table."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from core.limits import MAX_COLUMNS, MAX_FILE_BYTES, InputError, require
from core.progress import Cancelled, report_progress
from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import folded, listed, quoted
from gui.files.tables.extents import Extent, Merge, ods_extents, require_compact, xls_extents, xlsx_extent
from gui.files.tables.table import Table
from gui.words.templates import tr


def read_workbook(file: BinaryIO, name: str, request: Request) -> Table:
    """With no sheet named, the first visible one that holds a table of numbers, or failing that anything at all."""
    with _refusing_damage(name):
        book = _Book(file, name)
    sheets = tuple(book.cells.sheet_names)
    visible = [sheet.name for sheet in book.cells.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    defaults = visible if request.asks else sheets
    tables = []
    for title in defaults if request.sheet is None else [_find_sheet(sheets, request.sheet)]:
        with _refusing_damage(name):
            cells, merges = book.sheet(title)
        if table := Table.of(_as_text(cells, merges), separator=","):
            tables.append(table := replace(table, sheet=title, sheets=sheets))
            if len(table.names) > 1 and any(column.is_numeric and len(column.cells) > 1 for column in table.columns):
                return table
    if tables:
        return max(tables, key=lambda table: any(column.is_two_words for column in table.columns))
    require(request.sheet is None, "The sheet {sheet} is empty.", sheet=quoted(request.sheet or ""))
    hidden = [title for title in sheets if title not in defaults]
    require(not hidden, "{name} is empty but for hidden sheets: {hidden}.", name=name, hidden=listed(hidden))
    raise InputError("{name} is empty.", name=name)


class _Book:
    """Lets calamine load only what is known to be of a sensible size."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._name = name
        self._xlsx: ZipFile | None = None
        self._ods: dict[str, Extent] | None = None
        # Of .xls and .ods, calamine loads every sheet at once; of .xlsx, only the one asked for.
        content = file.read()
        if not content.startswith(b"PK"):
            require_compact(name, xls_extents(content))
        elif "content.xml" in (archive := ZipFile(io.BytesIO(content))).namelist():
            self._ods = ods_extents(archive)
            require_compact(name, list(self._ods.values()))
        elif "xl/workbook.xml" in archive.namelist():
            self._xlsx = archive
        self.cells = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def sheet(self, title: str) -> tuple[CalamineSheet, list[Merge]]:
        if self._ods is not None:
            return self.cells.get_sheet_by_name(title, load_merged_cells=False), self._ods.get(title, Extent()).merges
        if self._xlsx:
            require_compact(self._name, [extent := xlsx_extent(self._xlsx, title)])
            if not extent.has_merges:
                return self.cells.get_sheet_by_name(title, load_merged_cells=False), []
        sheet = self.cells.get_sheet_by_name(title, load_merged_cells=True)
        return sheet, [(left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError("{name} is protected by a password. Save a copy without one.", name=name) from None
    except (InputError, Cancelled, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in the library's Rust code is no Exception
        raise InputError("{name} is damaged, too large, or not a workbook.", name=name) from None


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    for title in sheets:
        if folded(title) == folded(wanted):
            return title
    if wanted in map(str, range(1, len(sheets) + 1)):
        return sheets[int(wanted) - 1]
    raise Unsettled(
        tr("There is no sheet {wanted}.", wanted=quoted(wanted)),
        tr("Give --sheet one of {names}.", names=listed(sheets)),
    )


def _rows(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[list[object]]:
    """From row 1, a blank row being empty. A cell that is merged down several rows is repeated in each."""
    if sheet.start is None:
        return
    starting = defaultdict(list)
    for column, top, bottom in merges:
        if 0 <= (j := column - sheet.start[1]) < sheet.width:  # calamine leaves out empty columns on the left
            starting[top].append((j, bottom))
    merged: dict[int, tuple[object, int]] = {}  # by column: the latest merged cell, and its last row
    for number, cells in enumerate(sheet.iter_rows()):
        if cells.count("") == len(cells):
            yield []
            continue
        row: list[object] = list(cells)
        for j, bottom in starting.get(number, ()):
            merged[j] = row[j], bottom
        for j, (cell, bottom) in merged.items():
            if number <= bottom:
                row[j] = cell
        yield row


def _as_text(sheet: CalamineSheet, merges: list[Merge]) -> io.StringIO:
    require(
        sheet.width <= MAX_COLUMNS,
        "The sheet has {n:,} columns; the limit is {most:,}.",
        n=sheet.width,
        most=MAX_COLUMNS,
    )
    text = io.StringIO(newline=None)
    writer = csv.writer(text, lineterminator="\n")
    size = 0
    for number, row in enumerate(_rows(sheet, merges)):
        if number % 500 == 0:
            report_progress(number / (sheet.total_height + 1))
            require(
                size <= MAX_FILE_BYTES,
                "The sheet holds more than the limit of {most} MB.",
                most=MAX_FILE_BYTES // 10**6,
            )
        size += writer.writerow([repr(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row])
    text.seek(0)
    return text
