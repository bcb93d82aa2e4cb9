"""How far the cells of a workbook's sheets reach, found before calamine loads them.

calamine takes 32 bytes for every cell in the rectangle up to a sheet's farthest one, filled or not, and cannot be told
to stop short. So one stray cell in a tiny file would cost a gigabyte.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from core.limits import require
from core.progress import report_progress

Merge = tuple[int, int, int]  # a merged cell's column, its first row and its last, counted from 0

_CHEAP_AREA = 4_000_000  # cells
_SPARSEST = 50  # cells of a larger area to each filled one
# The tag of a cell that holds something; an empty one ends at once.
_XLSX_CELL = re.compile(rb'c (?:[^>]*? )??r="([A-Z]{1,3})(\d{1,7})"[^>/]*+>(?!</)')
_XLS_SHEET = b"\x09\x08\x10\x00\x00\x06\x10\x00"  # the record BOF
_XLS_END, _XLS_RUN = 0x0A, 0xBD  # EOF; and MULRK, a run of numbers at six bytes each
_XLS_CELLS = {0x06, 0xFD, 0x203, 0x204, 0x205, 0x27E, _XLS_RUN}  # the records that hold a value


@dataclass
class Extent:
    """Of one sheet, from the cell A1."""

    height: int = 0
    width: int = 0
    filled: int = 0  # cells that the file spells out
    has_merges: bool = False  # only in .xlsx, where calamine reads the sheet a second time to find them
    merges: list[Merge] = field(default_factory=list)  # only in OpenDocument, whose merges calamine does not read

    def include(self, height: int, width: int, filled: int = 1) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)
        self.filled += filled


def require_compact(name: str, extents: list[Extent]) -> None:
    area, filled = sum(each.height * each.width for each in extents), sum(each.filled for each in extents)
    largest = max(extents, key=lambda each: each.height * each.width, default=Extent())
    require(
        area <= max(_CHEAP_AREA, _SPARSEST * filled),
        "{name} has a nearly empty sheet that reaches row {row:,} and column {column:,}. "
        "Delete the stray cells, or save the table as CSV.",
        name=name,
        row=largest.height,
        column=largest.width,
    )


def xlsx_extent(archive: ZipFile, title: str) -> Extent:
    extent = Extent()
    with archive.open(_xlsx_part(archive, title)) as part:
        rest = b""
        for chunk in _chunks(part):
            text = rest + chunk
            if cells := _XLSX_CELL.findall(text):
                letters, rows = zip(*cells, strict=True)
                extent.include(max(map(int, set(rows))), max(map(_column_number, set(letters))), len(cells))
            extent.has_merges |= b"mergeCell" in text
            rest = text[-200:]  # a tag may be cut in two
    return extent


def xls_extents(content: bytes) -> list[Extent]:
    """A sheet is a series of records, each with its type and its length. A cell's goes on with its row and column."""
    extents = []
    for sheet in content.split(_XLS_SHEET)[1:]:
        report_progress()
        extent, place = Extent(), 12  # past the rest of BOF
        while place + 8 <= len(sheet):
            kind, length, row, column = struct.unpack_from("<4H", sheet, place)
            if kind == _XLS_END:
                break
            if kind in _XLS_CELLS and column < 256:
                n_cells = length // 6 - 1 if kind == _XLS_RUN else 1
                extent.include(row + 1, column + n_cells, n_cells)
            place += 4 + length
        extents.append(extent)
    return extents


def ods_extents(archive: ZipFile) -> dict[str, Extent]:
    """By the sheets' titles. Rows and cells have no addresses here, but say how often they are repeated."""
    extents: dict[str, Extent] = {}
    extent, top, bottom, right = Extent(), 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal extent, top, bottom, right
        if tag in ("table:table-cell", "table:covered-table-cell"):
            left, right = right, right + int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                extent.include(bottom, right)
            if "table:number-rows-spanned" in attributes:
                extent.merges.append((left, top, top + int(attributes["table:number-rows-spanned"]) - 1))
        elif tag == "table:table-row":
            top, bottom, right = bottom, bottom + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            extent, bottom = extents.setdefault(attributes.get("table:name", ""), Extent()), 0

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open("content.xml") as part, suppress(expat.ExpatError):  # calamine tells damage from a password
        for chunk in _chunks(part):
            parser.Parse(chunk)
    return extents


def _xlsx_part(archive: ZipFile, title: str) -> str:
    """The file in the archive that holds this sheet."""
    parts = {name.lower(): name for name in archive.namelist()}
    book = next(name for name in parts if name.endswith("workbook.xml"))
    links = next(name for name in parts if name.endswith("workbook.xml.rels"))
    sheets = ElementTree.fromstring(archive.read(parts[book])).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == title)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    targets = {each.get("Id"): each.get("Target", "") for each in ElementTree.fromstring(archive.read(parts[links]))}
    return next(parts[name] for name in parts if name.endswith(targets[link].lower().lstrip("./")))


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _chunks(part: IO[bytes]) -> Iterator[bytes]:
    while chunk := part.read(1 << 18):
        report_progress()
        yield chunk
