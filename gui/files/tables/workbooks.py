"""Excel and OpenDocument workbooks. A sheet becomes comma-separated text and is then read like any other table."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

from core.limits import MAX_COLUMNS, MAX_FILE_BYTES, InputError, require
from core.progress import report_progress
from gui.files.table_request import Unsettled
from gui.files.tables.cells import folded, listed, quoted
from gui.files.tables.table import Table
from gui.words.templates import tr

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_workbook(file: BinaryIO, name: str, sheet: str | None) -> Table:
    """With no sheet named, the first that holds a table of numbers, or failing that anything at all."""
    from python_calamine import CalamineWorkbook

    with _refusing_damage(name):
        workbook = CalamineWorkbook.from_filelike(file)
    sheets = tuple(workbook.sheet_names)
    tables = []
    for title in sheets if sheet is None else [_find_sheet(sheets, sheet)]:
        with _refusing_damage(name):
            cells = workbook.get_sheet_by_name(title, load_merged_cells=False)
        if table := Table.of(_as_text(cells), separator=","):
            tables.append(table := replace(table, sheet=title, sheets=sheets))
            if len(table.names) > 1 and any(column.is_numeric and len(column.cells) > 1 for column in table.columns):
                return table
    require(
        tables,
        tr("{name} is empty.", name=name) if sheet is None else tr("The sheet {sheet} is empty.", sheet=quoted(sheet)),
    )
    return tables[0]


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError:
        raise InputError("{name} is protected by a password. Save a copy without one.", name=name) from None
    except (KeyboardInterrupt, SystemExit):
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


def _as_text(sheet: "CalamineSheet") -> io.StringIO:
    require(
        sheet.width <= MAX_COLUMNS,
        "The sheet has {n:,} columns; the limit is {most:,}.",
        n=sheet.width,
        most=MAX_COLUMNS,
    )
    text = io.StringIO(newline=None)
    writer = csv.writer(text, lineterminator="\n")
    size = 0
    for number, row in enumerate(sheet.iter_rows() if sheet.height else ()):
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
