"""Finds, from a file's first lines, what separates its cells, what its columns are called and where its data start."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.limits import MAX_COLUMNS, require
from gui.files.tables.cells import folded, is_blank, is_missing, tidy
from gui.files.tables.numbers import is_number

Row = list[str]

COMMENT = re.compile(r"\s*(#(?![\w/]+[!?]|N/A|\d)|%|//|@|```)")
_ARFF_NAME = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|\S+)""", re.IGNORECASE)
# What stands in a row of units or types under the names.
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-:= ]*|\S{0,5}[/%°]\S{0,5}|[cmk]?[gmls]|[cdh]|min|hrs|years|units?|continuous|discrete|string"
)


@dataclass(frozen=True)
class Layout:
    separator: str
    header: tuple[str, ...]  # one name a column, empty where the file gives none
    rows_above: int  # of the data, blank ones included
    lines_above: int  # more than that, if a name has a line break in it


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def find_layout(lines: list[str], separator: str | None) -> Layout:
    if stated := re.fullmatch(r'"?sep=([,;|\t :])"?[,;]*\s*', lines[0], re.IGNORECASE):
        separator, lines = stated[1], ["", *lines[1:]]
    separator = separator or _likeliest_separator([line for line in lines if not COMMENT.match(line)])
    # Comments may hold stray quotes, which would swallow the lines below.
    safe_lines = [line.replace('"', "") if COMMENT.match(line) else line for line in lines]
    rows, lines_read = [], [0]
    for row in split(safe_lines, separator):
        rows.append([tidy(cell) for cell in row])
        lines_read.append(lines_read[-1] + 1 + "".join(row).count("\n"))
    data = _typical_rows([row for row in rows if row and not COMMENT.match(row[0])])
    width = len(data[0]) if data else max(map(len, rows))
    require(width <= MAX_COLUMNS, f"The table has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    header, start = _header_and_start(rows, data, separator) if data else ([], 0)
    declared = [tidy(name[1].strip('"')) for name in map(_ARFF_NAME.match, lines) if name]
    if header and len(header) == width - 1 and _has_row_names(data, lines[lines_read[start] :], separator):
        header = ["", *header]
    elif len(declared) == width:
        header = declared
    elif separator == " " and len(header) != width:
        header = []  # a title, whose words are no names
    return Layout(separator, tuple(header or [""] * width), start, lines_read[start])


def _typical_rows(rows: list[Row]) -> list[Row]:
    """The rows that hold a number and have the usual length."""
    numeric = [row for row in rows if any(map(is_number, row))]
    lengths = Counter(map(len, numeric))
    usual = max(lengths, key=lambda length: (lengths[length] * (length > 1), length), default=0)
    return [row for row in numeric if len(row) == usual]


def _likeliest_separator(lines: list[str]) -> str:
    """The one that uncovers the most digits as numbers in rows of equal length."""

    def fit(separator: str) -> tuple[int, int]:
        rows = list(split(lines, separator)) if separator in text else []
        data = [row for row in _typical_rows(rows) if len(row) > 1]
        if separator == " ":
            data = [row for row in data if all(is_number(cell) or not re.search("[,;|]", cell) for cell in row)]
        digits = sum(len(cell.strip()) for row in data for cell in row if is_number(cell))
        return digits, sum(len(row) == len(data[0]) for row in rows) if data else 0

    text = "".join(lines)
    fits = {separator: fit(separator) for separator in "\t;|,"}
    best = max(fits, key=lambda separator: (fits[separator][0], text.count(separator) * (not fits[separator][0])))
    # Spaces also stand inside names, as in "Patient 12", so they must keep the rows as even too.
    text = text.replace("\t", " ")
    digits, even_rows = fit(" ")
    return " " if digits > fits[best][0] and even_rows >= fits[best][1] else best


def _header_and_start(rows: list[Row], data: list[Row], separator: str) -> tuple[Row, int]:
    width = len(data[0])
    columns = list(zip(*data[len(data) // 4 :], strict=True))  # the first few may be notes
    filled = sum(map(any, columns))
    numeric = [j for j, cells in enumerate(columns) if sum(map(is_number, cells)) > sum(map(_is_word, cells))]

    def numbers(row: Row) -> list[str]:
        return [row[j] for j in numeric if j < len(row) and is_number(row[j])]

    def words(row: Row) -> list[str]:
        return [row[j] for j in numeric if j < len(row) and _is_word(row[j])]

    def is_wide(row: Row) -> bool:
        return sum(map(bool, row)) >= max(min(2, filled), filled / 2)

    def is_data(row: Row) -> bool:
        return bool(numbers(row)) and is_wide(row) and len(row) >= width / 2 and not COMMENT.match(row[0])

    def is_names(i: int) -> bool:
        row = _uncommented(rows[i], width)
        stands_apart = is_blank(rows[i + 1]) or row != rows[i] or (row and COMMENT.match(row[0]))
        fits = len(row) == width or not (stands_apart or (separator == " " and len(row) != width - 1))
        mostly_words = len(words(row)) >= max(1, len(numbers(row)))
        return fits and is_wide(row) and (mostly_words or _are_years(numbers(row))) and not row[0].endswith(":")

    first = next((i for i, row in enumerate(rows) if is_data(row) and not words(row)), 0)
    if _is_numbered_header(rows[first], data) or (_are_years(numbers(rows[first])) and _is_unlike(rows[first], data)):
        return ([] if "0" in rows[first] else rows[first]), first + 1
    candidates = list(filter(is_names, range(first)))
    if not candidates:
        return [], next(i for i, row in enumerate(rows) if i == first or (row in data and is_data(row)))
    best = max(candidates, key=lambda i: (len({cell for cell in rows[i] if not _UNIT.fullmatch(folded(cell))}), i))
    # Units and types may come between the names and the data; so may rows whose numbers are all missing.
    below = {cell for row in data for cell in row if _is_word(cell)}
    start = next(
        i
        for i, row in enumerate(rows[best + 1 :], best + 1)
        if i == first or numbers(row) or (not words(row) and (below & set(row) or "NA" in row))
    )
    return _uncommented(rows[best], width), start


def _is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def _uncommented(row: Row, width: int) -> Row:
    """NumPy and gnuplot put a # before the names."""
    if row[:1] == ["#"] and len(row) > width:
        return row[1:]
    return [re.sub(r"^#\s*(?=\w)", "", row[0]), *row[1:]] if row else row


def _are_years(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) > 0 and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)


def _is_unlike(row: Row, data: list[Row]) -> bool:
    """No other row has a year where this one does, as under the names `2019,2020,result`."""
    return len(data) > 2 and sum(_are_years([cell for cell in other if is_number(cell)]) for other in data) == 1


def _is_numbered_header(row: Row, data: list[Row]) -> bool:
    """pandas calls unnamed columns 0, 1, 2; data that begin so do not go on with fractions."""
    names = row[1:] if row[:1] == [""] else row
    counts_up = len(names) > 2 and names == [str(j) for j in range(len(names))]
    return counts_up and all(other[-1] != row[-1] and "." in "".join(other) for other in data[1:])


def _has_row_names(data: list[Row], lines: list[str], separator: str) -> bool:
    """R writes no name over its row names. A decimal comma among commas also makes rows one cell too long."""
    names = [row[0] for row in data]
    if len(set(names)) < len(names) or not any(row[-1] for row in data):
        return False
    numbered = names == [str(n + 1) for n in range(len(names))] or (separator != "," and "".join(names).isdigit())
    return numbered or any(map(_is_word, names)) or lines[0].startswith('"')
