"""From a table's chosen columns to labelled points."""

import math
from array import array
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.limits import MAX_MAGNITUDE, InputError, require
from core.model.dataset import Dataset
from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import is_blank, is_missing, listed, quoted
from gui.files.tables.labels import choose_classes, label_key, label_values
from gui.files.tables.layout import Row
from gui.files.tables.numbers import Notation, proven_marks
from gui.files.tables.roles import choose_columns
from gui.files.tables.table import Table
from gui.words.templates import tr

_MOST_LABELS = 1_000


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows that have every chosen feature, before their labels are sorted into classes."""

    feature_names: tuple[str, ...]
    label_name: str
    x: Floats  # (F, N)
    codes: NDArray[np.uint16]  # (N,), into `keys`
    keys: list[str]
    values: dict[str, str]  # as `label_values` gives them
    rows: int  # in the table, not counting blank ones

    def dataset(self, request: Request) -> Dataset:
        classes = choose_classes(self.label_name, self.values, request)
        is_0, is_1, is_labelled = (
            np.array([key in keys for key in self.keys])[self.codes] for keys in (*classes.keys, self.values)
        )
        used = is_0 | is_1
        skipped = self.rows - int(is_labelled.sum())
        return Dataset.of(self.x.compress(used, axis=1).T, is_1[used], self.feature_names, classes.names, skipped)


def to_dataset(table: Table, request: Request) -> Dataset:
    return select(table, request).dataset(request)


def select(table: Table, request: Request) -> Selection:
    features, label = choose_columns(table, request)
    notations = [_notation(table, j, request.decimal) for j in features]
    spellings: dict[str, int] = defaultdict(count().__next__)
    numbers, codes = [array("d") for _ in features], array("H")
    blank_rows = 0
    for first, rows in table.batches():
        labels = list(map(itemgetter(label), rows))
        codes.extend(map(spellings.__getitem__, labels))
        if len(spellings) > _MOST_LABELS:
            raise Unsettled(
                tr(
                    "The column {name} has over {most:,} values, too many for a label.",
                    name=quoted(table.names[label]),
                    most=_MOST_LABELS,
                ),
                "Choose another with --label.",
            )
        if any(not cell.strip() for cell in set(labels)):
            blank_rows += sum(map(is_blank, rows))
        for j, notation, column in zip(features, notations, numbers, strict=True):
            column.extend(_numbers(rows, first, j, table.names[j], label, notation))
    x = np.array(numbers)
    complete = ~np.isnan(x).any(axis=0)
    kept = np.asarray(codes)[complete]
    counts = np.bincount(kept, minlength=len(spellings))
    values = label_values(cell for cell, code in spellings.items() if counts[code])
    names = tuple(table.names[j] for j in features)
    require(values, "No row has a value in each of {names}.", names=listed([*names, table.names[label]]))
    keys = list(map(label_key, spellings))
    return Selection(
        names, table.names[label], x.compress(complete, axis=1), kept, keys, values, len(codes) - blank_rows
    )


def _notation(table: Table, j: int, decimal: str | None) -> Notation:
    marks = proven_marks(cell for column in table.columns if column.is_numeric for cell in column.cells[:100])
    notation = Notation.of(table.columns[j].cells, marks, table.layout.separator, decimal)
    # A workbook's true numbers were written out with a point, whatever its text cells use.
    return replace(notation, readings={**notation.readings, ".": "."}) if table.sheet else notation


def _numbers(rows: list[Row], first: int, j: int, name: str, label: int, notation: Notation) -> "array[float]":
    """Column j of a batch, with NaN for the missing values."""

    def placed(i: int, cause: object) -> str:
        return tr("Row {row:,}, column {name}: {cause}", row=first + i, name=quoted(name), cause=cause)

    def read_carefully(i: int) -> float:
        try:
            return notation.value(cells[i])
        except ValueError as error:
            if is_missing(rows[i][label]):  # a note under the table, say
                return math.nan
            if isinstance(error, Unsettled):
                raise Unsettled(placed(i, error.cause), error.remedy) from None
            raise InputError(placed(i, error)) from None

    cells = list(map(itemgetter(j), rows))
    numbers = array("d")
    unread = map(float, notation.for_float(cells))
    while len(numbers) < len(cells):
        try:
            numbers.extend(unread)
        except ValueError:  # the numbers before this cell are kept, and `unread` goes on after it
            numbers.append(read_carefully(len(numbers)))
    if (too_large := np.abs(numbers) > MAX_MAGNITUDE).any():
        i = int(too_large.argmax())
        cause = tr("{cell} is beyond the limit of {most:g} in size.", cell=quoted(cells[i]), most=MAX_MAGNITUDE)
        raise InputError(placed(i, cause))
    return numbers
