"""The rows that close a table without being part of it: a Total or a Mean, and those under it, such as SD and Max."""

import csv
import re

from gui.files.tables.cells import folded, is_blank, is_missing
from gui.files.tables.labels import label_key
from gui.files.tables.layout import Row, split

_TOTAL = re.compile(
    r"""[\s,;|"]*((?:grand |sub)?totals?|totale|sum|summe|gesamt|mean|average|итого|合计|合計):?"?[\s,;|]""",
    re.IGNORECASE,
)
_LONGEST_SUMMARY = 30  # lines
_CLOSING_LINES = 6  # a Total this near the end is no data, whatever follows it
_ROWS_COMPARED = 200


def without_summaries(text: str, separator: str) -> str:
    """The end of a table, with its summary rows emptied."""
    lines = text.split("\n")
    for i in range(max(1, len(lines) - _LONGEST_SUMMARY), len(lines)):
        total = _TOTAL.match(lines[i])
        if not total or _is_a_value(total[1], lines[:i], lines[i + 1 :]):
            continue
        if _is_summary(lines[i:], lines[:i][-_ROWS_COMPARED:], separator):
            return "\n".join(lines[:i]) + "\n"
        if i >= len(lines) - _CLOSING_LINES:
            lines[i] = ""
    return "\n".join(lines)


def _is_a_value(word: str, above: list[str], below: list[str]) -> bool:
    """Whether other rows have the word too, as they would "average"."""
    later = [total[1].casefold() for total in map(_TOTAL.match, below) if total]
    return word.casefold() in later or word.casefold() in "\n".join(above).casefold()


def _is_summary(lines: list[str], above: list[str], separator: str) -> bool:
    """As opposed to a subtotal with more data under it, or a student called Sum."""
    try:
        rows, data = ([row for row in split(part, separator) if not is_blank(row)] for part in (lines, above))
    except csv.Error:
        return False
    if len(data) < 2 or set(map(_kind_of_name, rows)) & set(map(_kind_of_name, data)):
        return False
    if not any(map(_kind_of_name, data)):  # a word, where the data have numbers
        return True
    # The mean or the sum of a label is not one of its two values.
    columns = [{label_key(cell) for cell in cells if not is_missing(cell)} for cells in zip(*data, strict=False)]
    pairs = [j for j, values in enumerate(columns) if 0 < len(values) <= 2 and j > 0]
    return not pairs or any(label_key(_cell(rows[0], j)) not in columns[j] for j in pairs)


def _cell(row: Row, j: int) -> str:
    return row[j] if j < len(row) else ""


def _kind_of_name(row: Row) -> str:
    """The row's first cell without its number, so that P7 and P12 are alike, and so are 3 and 4.5."""
    return re.sub(r"[-+\d.,]", "", folded(next(filter(str.strip, row))))
