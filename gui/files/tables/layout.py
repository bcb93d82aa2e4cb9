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

COMMENT = re.compile(r"\s*(#(?![\w/]+[!?]|N/A|\d)|%|//|```|@(relation|attribute|data)\b)", re.IGNORECASE)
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


def find_layout(lines: list[str], separator: str | None, has_header: bool | None) -> Layout:
    """`has_header` overrules the guess of whether the first row is names."""
    if stated := re.fullmatch(r'"?sep=([,;|\t :])"?[,;]*\s*', lines[0], re.IGNORECASE):
        separator, lines = stated[1], ["", *lines[1:]]
    separator = separator or _likeliest_separator([line for line in lines if not COMMENT.match(line)])
    # Comments may hold stray quotes, which would swallow the lines below.
    safe_lines = [line.replace('"', "") if COMMENT.match(line) else line for line in lines]
    rows, lines_read = [], [0]
    for row in split(safe_lines, separator):
        rows.append([tidy(cell) for cell in row])
        lines_read.append(lines_read[-1] + 1 + "".join(row).count("\n"))
    uncommented = [row for row in rows if row and not COMMENT.match(row[0])]
    data = _typical_rows(uncommented) or _rows_of_words(uncommented)
    width = len(data[0]) if data else max(map(len, rows))
    require(width <= MAX_COLUMNS, "The table has {n:,} columns; the limit is {most:,}.", n=width, most=MAX_COLUMNS)
    declared = [tidy(name[1].strip('"')) for name in map(_ARFF_NAME.match, lines) if name]
    names_at, start = _names_and_start(rows, data, separator) if data else (None, 0)
    is_unnamed = data and names_at is None and len(declared) != width
    if is_unnamed and (has_header or _names_the_label(rows[start], data)):
        names_at, start = start, start + 1
    if has_header is False and names_at is not None:
        start = start if COMMENT.match(rows[names_at][0]) else names_at
        names_at = None
    header = (
        [] if names_at is None or _is_numbered_header(rows[names_at], data) else _uncommented(rows[names_at], width)
    )
    if header and len(header) == width - 1 and _has_row_names(data, lines[lines_read[start] :], separator):
        header = ["", *header]
    elif len(declared) == width:
        header = declared
    elif separator == " " and len(header) != width and has_header is not False:
        # Either names with spaces in them, set apart by wider gaps, or a title.
        names = re.split(r"\s{2,}|\t", "".join(lines[: lines_read[start]]).strip().rpartition("\n")[2])
        header = list(map(tidy, names)) if len(names) == width else []
    return Layout(separator, tuple(header or [""] * width), start, lines_read[start])


def _typical_rows(rows: list[Row]) -> list[Row]:
    """The rows that hold a number and have the usual length."""
    numeric = [row for row in rows if any(map(is_number, row))]
    lengths = Counter(map(len, numeric))
    usual = max(lengths, key=lambda length: (lengths[length] * (length > 1), length), default=0)
    return [row for row in numeric if len(row) == usual]


def _rows_of_words(rows: list[Row]) -> list[Row]:
    """The same for a table with no numbers at all, such as smoker against cancer."""
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    lengths = Counter(map(len, wide))
    usual = max(lengths, key=lambda length: lengths[length], default=0)
    return [row for row in wide if len(row) == usual]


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
    fits = {separator: fit(separator) for separator in "\t;|,，"}
    best = max(fits, key=lambda separator: (fits[separator][0], text.count(separator) * (not fits[separator][0])))
    # Spaces also stand inside names, as in "Patient 12", so they must keep the rows as even too.
    text = text.replace("\t", " ")
    digits, even_rows = fit(" ")
    return " " if digits > fits[best][0] and even_rows >= fits[best][1] else best


class _Shape:
    """What this table's data rows look like, to tell them from what stands above them."""

    def __init__(self, data: list[Row]) -> None:
        columns = list(zip(*data[len(data) // 4 :], strict=True))  # the first few may be notes
        self.width = len(columns)
        self._filled = sum(map(any, columns))
        self._words = [set(filter(_is_word, cells)) for cells in columns]
        self._numeric = [j for j, cells in enumerate(columns) if sum(map(is_number, cells)) > sum(map(_is_word, cells))]

    def numbers(self, row: Row) -> list[str]:
        return [row[j] for j in self._numeric if j < len(row) and is_number(row[j])]

    def stray_words(self, row: Row) -> int:
        """How many stand where the data have numbers."""
        return sum(_is_word(row[j]) for j in self._numeric if j < len(row))

    def shares_a_word(self, row: Row) -> bool:
        return any(
            cell in words
            for j, (cell, words) in enumerate(zip(row, self._words, strict=False))
            if j not in self._numeric
        )

    def is_wide(self, row: Row) -> bool:
        return sum(map(bool, row)) >= max(min(2, self._filled), self._filled / 2)

    def is_data(self, row: Row) -> bool:
        return bool(self.numbers(row)) and self.is_wide(row) and not COMMENT.match(row[0])


def _names_and_start(rows: list[Row], data: list[Row], separator: str) -> tuple[int | None, int]:
    """Which row has the names, if any has, and which is the first of the data."""
    if not any(map(is_number, data[0])):
        first = rows.index(data[0])
        repeats = any(cell and cell in below for cell, *below in zip(*data, strict=True))
        return (None, first) if repeats else (first, first + 1)
    shape = _Shape(data)
    is_clean = [shape.is_data(row) and not shape.stray_words(row) for row in rows]
    clean = is_clean.index(True) if any(is_clean) else rows.index(data[0])
    if _is_numbered_header(rows[clean], data):
        return clean, clean + 1
    if _are_years(shape.numbers(rows[clean])) and sum(_are_years(shape.numbers(row)) for row in data) == 1 < len(data):
        return clean, clean + 1

    def could_be_names(i: int) -> bool:
        row = _uncommented(rows[i], shape.width)
        has_mistyped_number = shape.shares_a_word(row) and re.search(r"\b\d", " ".join(row))  # "about 1,no"
        if not shape.is_wide(row) or has_mistyped_number or row[0].endswith(":"):
            return False
        stands_apart = is_blank(rows[i + 1]) or COMMENT.match(rows[i][0])
        fits = len(row) == shape.width or not (stands_apart or (separator == " " and len(row) != shape.width - 1))
        return fits and (shape.stray_words(row) > len(shape.numbers(row)) or _are_years(shape.numbers(row)))

    def merit(i: int) -> tuple[int, int]:
        names = {cell for cell in _uncommented(rows[i], shape.width) if not _UNIT.fullmatch(folded(cell))}
        return len(names) - sum(map(is_number, names)) - shape.shares_a_word(rows[i]), i

    best = max(filter(could_be_names, range(clean)), key=merit, default=-1)

    def is_flawed_data(row: Row) -> bool:
        """As opposed to a title, or the units under the names. It must be refused or counted, not passed over."""
        if best < 0:
            return len(row) == shape.width and (shape.is_data(row) or shape.shares_a_word(row))
        return bool(shape.numbers(row)) or shape.shares_a_word(row) or "NA" in row or "?" in row

    start = next((i for i in range(best + 1, clean) if is_flawed_data(rows[i])), clean)
    return best if best >= 0 else None, start


def _names_the_label(row: Row, data: list[Row]) -> bool:
    """As in `450,620,ripe` over a column of yes and no: numbers can be names too."""
    below = [other for other in data if other is not row]
    columns = [{folded(cell) for cell in cells if not is_missing(cell)} for cells in zip(*below, strict=True)]
    pairs = [(folded(top), values) for top, values in zip(row, columns, strict=False) if len(values) == 2]
    is_new = all(top not in values for top, values in pairs)
    return len(below) >= 4 and is_new and any(_is_word(top) for top, _ in pairs)


def _is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def _uncommented(row: Row, width: int) -> Row:
    """NumPy and gnuplot put a # before the names."""
    if row[:1] == ["#"] and len(row) > width:
        return row[1:]
    return [re.sub(r"^#(?! of )\s*(?=\w)", "", row[0]), *row[1:]] if row else row


def _are_years(cells: list[str]) -> bool:
    """As in the names `2019,2020,result`."""
    return len(set(cells)) == len(cells) > 1 and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)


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
    numbered = names == [str(n + 1) for n in range(len(names))]
    # Beside decimal points, a comma is no decimal mark, though it could still set off thousands.
    has_points = any("." in cell and is_number(cell) for row in data for cell in row)
    has_thousands = all(re.fullmatch(r"\d{3}(\.\d*)?", row[1]) for row in data)
    is_whole = "".join(names).isdigit() and (separator != "," or (has_points and not has_thousands))
    return is_whole or numbered or any(map(_is_word, names)) or lines[0].startswith('"')
