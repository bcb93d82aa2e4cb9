"""A table, kept as text and split into cells a few rows at a time, so that it takes no more memory than its file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import TextIO

from core.limits import MAX_COLUMNS, MAX_POINTS, InputError, require
from core.progress import report_progress
from gui.files.tables.cells import is_blank, is_missing
from gui.files.tables.layout import COMMENT, Layout, Row, find_layout, split
from gui.files.tables.numbers import is_number
from gui.words.templates import tr

_BLOCK = 1 << 18  # characters
_LONGEST_LINE = 1 << 17  # the csv module's limit for a cell
_HEAD_LINES = 400
_BATCH = 500  # rows; below the 700 new objects that set off the garbage collector
_BLANK_LINE = re.compile(r"\n(?=[ \t,;]*\n)")
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;|\t\n])')
_TOTAL = re.compile(
    r"""[\s,;|"]*((?:grand |sub)?totals?|totale|sum|summe|gesamt|mean|average|итого|合计|合計):?"?[\s,;|]""",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]  # from the table's sample, without the missing ones

    @cached_property
    def is_numeric(self) -> bool:
        some = self.cells[:: len(self.cells) // 100 + 1]
        return 2 * sum(map(is_number, some)) >= len(some) > 0


@dataclass(frozen=True, eq=False)
class Table:
    blocks: list[str]  # the text of the data rows, in whole lines
    layout: Layout
    encoding: str | None = None  # of a text file
    sheet: str | None = None  # of a workbook
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: TextIO, separator: str | None = None) -> "Table | None":
        """None if there is nothing but blanks."""
        blocks = _blocks(text)
        if not any(re.search(r'[^\s,;"]', block) for block in blocks):
            return None
        lines = list(io.StringIO(blocks[0]))
        try:
            layout = find_layout(lines[:_HEAD_LINES], separator)
        except csv.Error:
            raise InputError("This is not a table: a quote is never closed, or a cell is far too long.") from None
        blocks[0] = "".join(lines[layout.lines_above :])
        blocks[-1] = _without_totals(blocks[-1])
        _require_few_rows(blocks)
        return cls(blocks, layout)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns' names, all different, and none to be mistaken for a column's number."""
        names = [name or tr("Column {n}", n=j) for j, name in enumerate(self.layout.header, 1)]
        counts = Counter(names) + Counter(map(str, range(1, len(names) + 1)))
        return tuple(
            name if counts[name] == 1 else tr("{name} (column {n})", name=name, n=j) for j, name in enumerate(names, 1)
        )

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows, then some from all through the table, since many tables are sorted by class."""
        width = len(self.names)
        count = max(20, min(500, 20_000 // max(width, 1)))
        blocks = self.blocks[:: len(self.blocks) // 16 + 1] + self.blocks[1:][-1:]
        lines = [line for block in blocks for line in io.StringIO(block)]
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
        return [
            Column(name, [row[j] for row in self.sample if not is_missing(row[j])]) for j, name in enumerate(self.names)
        ]

    def batches(self) -> Iterator[tuple[int, list[Row]]]:
        """All rows, a cell for each column, with the number that a spreadsheet gives the first of the batch."""
        reader = split(self._lines(), self.layout.separator, strict=True)
        number, width = self.layout.rows_above + 1, len(self.names)
        while True:
            rows: list[Row] = []
            try:
                rows.extend(islice(reader, _BATCH))
            except csv.Error:
                raise InputError(
                    "Row {row:,} opens a quote that is not closed at the end of its cell.", row=number + len(rows)
                ) from None
            if not rows:
                return
            if set(map(len, rows)) != {width}:
                rows = [row if len(row) == width else self._fitted(row, n) for n, row in enumerate(rows, number)]
            yield number, rows
            number += len(rows)

    def _fitted(self, row: Row, number: int) -> Row:
        width, separator = len(self.names), self.layout.separator
        if is_blank(row) or _is_note(row, width):
            return [""] * width
        # Between spaces, nothing shows which of a short row's cells is the missing one.
        if not is_blank(row[width:]) or separator == " ":
            template = "Row {row:,} has {n:,} cells, but the table has {width:,} columns."
            if separator == ",":
                template = (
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


def _without_totals(block: str) -> str:
    lines = block.split("\n")
    for i in range(max(1, len(lines) - 6), len(lines)):
        total = _TOTAL.match(lines[i])
        # A word that other rows have too, such as "average", is a value.
        if total and block.casefold().count(total[1].casefold()) == 1:
            lines[i] = ""
    return "\n".join(lines)


def _require_few_rows(blocks: list[str]) -> None:
    if all(lines < MAX_POINTS for lines in accumulate(block.count("\n") for block in blocks)):
        return
    rows = 0
    for block in blocks:
        report_progress()
        lines = "\n" + block.removesuffix("\n") + "\n"
        rows += lines.count("\n") - 1 - len(_BLANK_LINE.findall(lines))
        require(rows <= MAX_POINTS, "The table has too many rows; the limit is {most:,}.", most=MAX_POINTS)
