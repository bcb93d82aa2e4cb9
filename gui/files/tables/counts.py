"""Recognizes columns of whole numbers that measure nothing: counts of cases, trials and successes, and row numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gui.files.tables.cells import folded, tidy
from gui.files.tables.numbers import is_number
from gui.files.tables.roles import is_index, likely_features
from gui.files.tables.table import Column, Table

_COUNT_NAME = re.compile(r"n|num|number|counts?|freq|frequency|cases|total|trials")
_SHORTEST_COUNTER = 10  # a short run such as 1, 2, 3, 4 is more likely a textbook's feature


def is_counter(column: Column) -> bool:
    """Whether it runs 1, 2, … N, or from 0, in any order."""
    numbers = sorted(_whole_numbers(column)[:100])
    return len(numbers) >= _SHORTEST_COUNTER and numbers[0] < 2 and all(b == a + 1 for a, b in pairwise(numbers))


def likely_count(table: Table, label: int) -> int | None:
    """A column that may say how many cases each row stands for."""
    for j in reversed(_whole_columns(table)):
        if j == label or not likely_features(table, label, j):
            continue
        name = folded(table.columns[j].name)
        # "weight" and "cell count" are as often measured, so the rows must bear them out. So it is with any name,
        # in any language, that stands where counts do.
        words = re.split(r"[\W_]+", name)
        may_count = j > label or "weight" in name or any(map(_COUNT_NAME.fullmatch, words))
        if _COUNT_NAME.fullmatch(name) or (may_count and _is_tally(table, label, j)):
            return j
    return None


def likely_trials(table: Table, labels: Sequence[int], features: Sequence[int]) -> int | None:
    """The size of each row's group, in a table with no better label than `labels`."""
    pairs = [j for j in labels if len(table.columns[j].values) == 2]
    for j in reversed(_whole_columns(table)):
        column = table.columns[j]
        if j in features or any(label != j for label in pairs):
            continue
        is_group_size = len(column.values) <= 2 or _COUNT_NAME.fullmatch(folded(column.name))
        successes = likely_successes(table, j, features) if is_group_size else []
        if any(len(table.columns[k].values) > 2 and likely_features(table, k, j) for k in successes):
            return j
    return None


def likely_successes(table: Table, trials: int, features: Sequence[int]) -> list[int]:
    """The columns that could be out of these trials, the likeliest last."""

    def is_within(j: int) -> bool:
        rows = ((_whole(row[j]), _whole(row[trials])) for row in table.sample)
        return all(part <= whole for part, whole in rows if part is not None and whole is not None)

    within = [j for j in _whole_columns(table) if j != trials and j not in features and is_within(j)]
    # Doses such as 1, 2, 3, 4 are within the trials too, but they were planned, and the successes were not.
    observed = [j for j in within if not _is_evenly_spaced(table.columns[j])]
    if observed in ([trials - 1], [trials + 1]):
        return observed
    return sorted(within, key=lambda j: j in observed)


def _is_tally(table: Table, label: int, count: int) -> bool:
    """Whether most values of the features stand once with each class, as they do in a table of counts."""
    others = [j for j in range(len(table.names)) if j not in (label, count) and not is_index(table, j)]
    places = [tuple(row[j] for j in others) for row in table.sample]
    cells = {(place, row[label]) for place, row in zip(places, table.sample, strict=True)}
    has_pairs = len(places) >= max(4, 1.5 * len(set(places)))
    return has_pairs and len(cells) == len(places) and len(table.columns[count].values) > 2


def _is_evenly_spaced(column: Column) -> bool:
    """By equal steps, or by equal factors."""
    numbers = sorted(set(_whole_numbers(column)))
    triples = list(zip(numbers, numbers[1:], numbers[2:], strict=False))
    return all(b - a == c - b for a, b, c in triples) or all(b * b == a * c for a, b, c in triples)


def _whole_columns(table: Table) -> list[int]:
    return [j for j, column in enumerate(table.columns) if _whole_numbers(column) and not is_index(table, j)]


def _whole_numbers(column: Column) -> list[int]:
    """Nothing, unless all of the column's numbers are whole and none is negative."""
    numbers = []
    for cell in column.cells if column.is_numeric else ():
        if (number := _whole(cell)) is not None:
            numbers.append(number)
        elif is_number(cell):
            return []
    return numbers


def _whole(cell: str) -> int | None:
    """Of 12, 12.0 or 1,200."""
    whole = re.fullmatch(r"(\d{1,15}|[1-9]\d{0,2}(?:[,' ]\d{3}){1,4})(?:[.,]0*)?", tidy(cell))
    return int(re.sub(r"\D", "", whole[1])) if whole else None
