"""Reads one column, a batch of rows at a time, as numbers or as words."""

import math
from array import array
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import count
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats
from core.limits import MAX_MAGNITUDE, InputError
from core.phrases import Phrase
from gui.files.table_request import Unsettled
from gui.files.tables.cells import is_missing, quoted
from gui.files.tables.labels import label_key, label_values
from gui.files.tables.layout import Row
from gui.files.tables.numbers import Notation, proven_marks
from gui.files.tables.table import Table
from gui.words.templates import tr

MOST_WORDS = 1_000


def _placed(table: Table, row: int, j: int, cause: object) -> str:
    return tr("Row {row:,}, column {name}: {cause}", row=row, name=quoted(table.names[j]), cause=cause)


def refuse_first(table: Table, j: int, is_bad: Bools, template: str, **values: object) -> None:
    """Names the first bad cell of column j, if there is one."""
    if is_bad.any():
        number, row = table.row_at(int(is_bad.argmax()))
        raise InputError(_placed(table, number, j, tr(template, cell=quoted(row[j]), **values)))


class NumberReader:
    def __init__(self, table: Table, j: int, label: int, decimal: str | None) -> None:
        self._table, self._j, self._label = table, j, label
        self._notation = _notation(table, j, decimal)
        self._missing = _missing_numbers(table.missing, self._notation)
        self._numbers = array("d")

    @cached_property
    def numbers(self) -> Floats:
        """One a row, once all are read, with NaN for the missing values."""
        numbers = np.asarray(self._numbers)
        for code in self._missing:
            numbers[numbers == code] = math.nan
        template = Phrase("{cell} is beyond the limit of {most:g} in size.")
        refuse_first(self._table, self._j, np.abs(numbers) > MAX_MAGNITUDE, template, most=MAX_MAGNITUDE)
        return numbers

    def read(self, row_numbers: Sequence[int], rows: list[Row]) -> None:
        cells = list(map(itemgetter(self._j), rows))
        numbers = array("d")
        unread = map(float, self._notation.for_float(cells))
        while len(numbers) < len(cells):
            try:
                numbers.extend(unread)
            except ValueError:  # the numbers before this cell are kept, and `unread` goes on after it
                numbers.append(self._read_carefully(row_numbers[len(numbers)], rows[len(numbers)]))
        self._numbers.extend(numbers)

    def _read_carefully(self, number: int, row: Row) -> float:
        table, cell, label = self._table, row[self._j], row[self._label]
        try:
            return self._notation.value(cell)
        except ValueError as error:
            # A row with no label may be a note under the table.
            if table.is_missing_code(cell) or is_missing(label) or table.is_missing_code(label):
                return math.nan
            if isinstance(error, Unsettled):
                raise Unsettled(_placed(table, number, self._j, error.cause), error.remedy) from None
            raise InputError(_placed(table, number, self._j, error)) from None


class WordReader:
    """Keeps each spelling once, and a code for each row."""

    def __init__(self, table: Table, j: int, too_many: InputError) -> None:
        self._table, self._j, self._too_many = table, j, too_many
        self._spellings: dict[str, int] = defaultdict(count().__next__)
        self._codes = array("H")

    @property
    def codes(self) -> NDArray[np.uint16]:
        """One a row, into `keys`."""
        return np.asarray(self._codes)

    @property
    def keys(self) -> list[str]:
        return list(map(label_key, self._spellings))

    def read(self, row_numbers: Sequence[int], rows: list[Row]) -> None:
        self._codes.extend(map(self._spellings.__getitem__, map(itemgetter(self._j), rows)))
        if len(self._spellings) > MOST_WORDS:
            raise self._too_many

    def values(self, rows: Bools) -> dict[str, str]:
        """Those in these rows, as `label_values` gives them."""
        counts = np.bincount(self.codes[rows], minlength=len(self._spellings))
        present = (cell for cell, code in self._spellings.items() if counts[code])
        return label_values(cell for cell in present if not self._table.is_missing_code(cell))

    def holds(self, keys: Container[str]) -> Bools:
        """Which rows have one of these values."""
        return np.array([key in keys for key in self.keys], dtype=bool).take(self.codes)


def _notation(table: Table, j: int, decimal: str | None) -> Notation:
    marks = proven_marks(cell for column in table.columns if column.is_numeric for cell in column.cells[:100])
    notation = Notation.of(table.columns[j].cells, marks, table.layout.separator, decimal)
    # A workbook's true numbers were written out with a point, whatever its text cells use.
    return replace(notation, readings={**notation.readings, ".": "."}) if table.sheet else notation


def _missing_numbers(codes: Sequence[str], notation: Notation) -> set[float]:
    """A code may be typed as a program writes it, or as the column does."""
    numbers = set()
    for code in codes:
        for read in float, notation.value:
            with suppress(ValueError):
                numbers.add(read(code))
    return numbers
