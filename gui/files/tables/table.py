"""A table, kept as text and split into cells a few rows at a time, so that it takes no more memory than its file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, islice
from operator import itemgetter
from typing import TextIO

from core.limits import MAX_COLUMNS, MAX_POINTS, InputError, require
from core.phrases import Phrase
from core.progress import report_progress
from gui.files.table_request import Request
from gui.files.tables.cells import is_blank, is_missing
from gui.files.tables.labels import label_key, label_values
from gui.files.tables.layout import COMMENT, Layout, Row, find_layout, split
from gui.files.tables.numbers import is_number
from gui.files.tables.summaries import without_summaries
from gui.words.templates import tr_name

_BLOCK = 1 << 18  # characters
_LONGEST_LINE = 1 << 17  # the csv module's limit for a cell
_HEAD_LINES = 400
_BATCH = 500  # rows; below the 700 new objects that set off the garbage collector
_BLANK_LINE = re.compile(r"\n(?=[ \t,;]*\n)")
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;|\t\n])')
_BLANK_LINES = re.compile(r'\n(?=[\s,;|"])(?:[\s,;|]|"")*\n')
_FILLED = re.compile(r'[^\s,;"]')
_LIBSVM_ROW = re.compile(r"\s*[-+]?[\d.,]+(?:\s+(?:\d+|qid):[-+.\deE]+)*\s*(?:#.*\s*)?")
_SPARSE_ARFF_ROW = re.compile(r"^[ \t]*\{[ \t]*\d+[ \t]", re.MULTILINE)


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]  # from the table's sample, without the missing ones
    spellings: set[str]  # of all the sample's cells

    @cached_property
    def values(self) -> dict[str, str]:
        """As a label would have them."""
        return label_values(self.spellings)

    @cached_property
    def is_two_words(self) -> bool:
        return self.is_words and len(self.values) == 2

    @cached_property
    def is_words(self) -> bool:
        return bool(self.cells) and not any(map(is_number, self.spellings))

    @cached_property
    def is_numeric(self) -> bool:
        some = self.cells[:: len(self.cells) // 100 + 1]
        return 2 * sum(map(is_number, some)) >= len(some) > 0


@dataclass(frozen=True, eq=False)
class Table:
    blocks: list[str]  # the text of the data rows, in whole lines
    layout: Layout
    above: str  # the text before the data rows
    header: bool | None = None  # whether the first row is names, if the user has said
    missing: tuple[str, ...] = ()  # the user's codes for a missing value
    encoding: str | None = None  # of a text file
    sheet: str | None = None  # of a workbook
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: TextIO, separator: str | None = None) -> "Table | None":
        """None if there is nothing but blanks."""
        blocks = _blocks(text)
        while blocks and not _FILLED.search(blocks[-1]):
            blocks.pop()
        if not blocks:
            return None
        _refuse_sparse_formats(blocks)
        layout, above, blocks[0] = _laid_out(blocks[0], separator, None)
        end = "".join(blocks[-2:])  # the last block alone may be just a few lines
        blocks[-2:] = [without_summaries(_without_blank_end(end), layout.separator)]
        _require_few_rows(blocks)
        return cls(blocks, layout, above)

    def as_requested(self, request: Request) -> "Table":
        """With the user's word on the first row, and on missing values."""
        table = self if request.missing == self.missing else replace(self, missing=request.missing)
        if request.header == self.header:
            return table
        layout, above, first = _laid_out(self.above + self.blocks[0], self.layout.separator, request.header)
        return replace(table, blocks=[first, *self.blocks[1:]], layout=layout, above=above, header=request.header)

    def is_missing_code(self, cell: str) -> bool:
        return any(label_key(cell) == label_key(code) for code in self.missing)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns' names, all different, and none to be mistaken for a column's number."""
        names = [name or tr_name("Column {n}", n=j) for j, name in enumerate(self.layout.header, 1)]
        counts = Counter(names) + Counter(map(str, range(1, len(names) + 1)))
        return tuple(
            name if counts[name] == 1 else tr_name("{name} (column {n})", name=name, n=j)
            for j, name in enumerate(names, 1)
        )

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows, then some from all through the table, since many tables are sorted by class."""
        width = len(self.names)
        count = max(20, min(500, 20_000 // max(width, 1)))
        blocks = list(filter(_FILLED.search, self.blocks))
        blocks = blocks[:-1][:: len(blocks) // 16 + 1] + blocks[-1:]
        lines = [line for block in blocks for line in io.StringIO(_BLANK_LINES.sub("\n", block))]
        try:
            rows = list(split(lines[:count], self.layout.separator))
            for line in lines[count :: len(lines) // count + 1] + lines[count:][-1:]:
                rows += split([line], self.layout.separator)
        except csv.Error:
            return []
        rows = [row for row in rows if not is_blank(row) and not _is_note(row, width)]
        return [(row + [""] * width)[:width] for row in rows]

    @cached_property
    def columns(self) -> list[Column]:
        columns = []
        for j, name in enumerate(self.names):
            cells = [row[j] for row in self.sample if not self.is_missing_code(row[j])]
            columns.append(Column(name, [cell for cell in cells if not is_missing(cell)], set(cells)))
        return columns

    def batches(self) -> Iterator[tuple[Sequence[int], list[Row]]]:
        """The rows that are neither blank nor notes, a cell for each column, with a spreadsheet's numbers for them."""
        reader = split(self._lines(), self.layout.separator, strict=True)
        first, width = self.layout.rows_above + 1, len(self.names)
        while True:
            rows: list[Row] = []
            try:
                rows.extend(islice(reader, _BATCH))
            except csv.Error:
                raise InputError(
                    "Row {row:,} opens a quote that is not closed at the end of its cell.", row=first + len(rows)
                ) from None
            if not rows:
                return
            if set(map(len, rows)) == {width} and all(map(str.strip, map(itemgetter(0), rows))):
                yield range(first, first + len(rows)), rows
            elif kept := self._data_rows(rows, first):
                yield list(kept), list(kept.values())
            first += len(rows)

    def row_at(self, index: int) -> tuple[int, Row]:
        """One of the rows that `batches` gives, counted from 0, with its number."""
        rows = chain.from_iterable(zip(*batch, strict=True) for batch in self.batches())
        return next(islice(rows, index, None))

    def _data_rows(self, rows: list[Row], first: int) -> dict[int, Row]:
        width = len(self.names)
        return {
            number: row if len(row) == width else self._fitted(row, number)
            for number, row in enumerate(rows, first)
            if "".join(row).strip() and (len(row) == width or not _is_note(row, width))
        }

    def _fitted(self, row: Row, number: int) -> Row:
        width, separator = len(self.names), self.layout.separator
        # Between spaces, nothing shows which of a short row's cells is the missing one.
        if not is_blank(row[width:]) or separator == " ":
            template = Phrase("Row {row:,} has {n:,} cells, but the table has {width:,} columns.")
            if separator == ",":
                template = Phrase(
                    "Row {row:,} has {n:,} cells, but the table has {width:,} columns. Is a comma in it not quoted?"
                )
            raise InputError(template, row=number, n=len(row), width=width)
        return (row + [""] * width)[:width]

    def _lines(self) -> Iterator[str]:
        def opened(index: int) -> io.StringIO:
            report_progress(index / len(self.blocks))
            return io.StringIO(self.blocks[index])

        return chain.from_iterable(map(opened, range(len(self.blocks))))


def _is_note(row: Row, width: int) -> bool:
    """A comment or a line of prose, such as the source under a table."""
    return len(row) != width and (bool(COMMENT.match(row[0])) or (len(row) < 3 and not any(map(is_number, row))))


def _blocks(text: TextIO) -> list[str]:
    blocks = []
    while block := text.read(_BLOCK):
        report_progress()
        rest = text.readline(_LONGEST_LINE)
        require(len(rest) < _LONGEST_LINE, "A row is far too long; the limit is {most:,} columns.", most=MAX_COLUMNS)
        # Old exports pad with NUL and end with Ctrl-Z.
        block = (block + rest).replace("\0", "").replace("\x1a", "").replace("\ufeff", "")
        blocks.append(_SPACE_AFTER_QUOTE.sub('"', block) if '"' in block else block)
    return blocks


def _without_blank_end(text: str) -> str:
    last_line_end = text.find("\n", len(text.rstrip("\n\t ,;")))
    return text if last_line_end < 0 else text[: last_line_end + 1]


def _laid_out(block: str, separator: str | None, header: bool | None) -> tuple[Layout, str, str]:
    """The layout, and the first block cut in two where the data start."""
    lines = list(islice(io.StringIO(block), _HEAD_LINES)) or [""]
    try:
        layout = find_layout(lines, separator, header)
    except csv.Error:
        raise InputError("This is not a table: a quote is never closed, or a cell is far too long.") from None
    above = "".join(lines[: layout.lines_above])
    return layout, above, block[len(above) :]


def _refuse_sparse_formats(blocks: list[str]) -> None:
    """These give each value with its column's number, and would be misread as tables."""
    head = list(islice(io.StringIO(blocks[0]), _HEAD_LINES))
    rows = [line for line in head if line.strip() and not COMMENT.match(line)]
    is_libsvm = all(map(_LIBSVM_ROW.fullmatch, rows)) and any(re.search(r"\s\d+:", row) for row in rows)
    require(not is_libsvm, "This is the libsvm format, which is not read. Save the data as CSV.")
    is_arff = any(line.lstrip().lower().startswith("@attribute") for line in head)
    is_sparse = is_arff and any(map(_SPARSE_ARFF_ROW.search, blocks))
    require(not is_sparse, "This is sparse ARFF, which is not read. Save the data as plain ARFF or as CSV.")


def _require_few_rows(blocks: list[str]) -> None:
    if all(lines < MAX_POINTS for lines in accumulate(block.count("\n") for block in blocks)):
        return
    rows = 0
    for block in blocks:
        report_progress()
        lines = "\n" + block.removesuffix("\n") + "\n"
        rows += lines.count("\n") - 1 - len(_BLANK_LINE.findall(lines))
        require(rows <= MAX_POINTS, "The table has too many rows; the limit is {most:,}.", most=MAX_POINTS)
