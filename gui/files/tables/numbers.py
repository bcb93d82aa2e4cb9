"""Numbers as people write them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5, −3, $12, 45%."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from core.limits import InputError, require
from gui.files.table_request import Unsettled
from gui.files.tables.cells import folded, is_missing, quoted
from gui.words.templates import tr

_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)
    (?=[.,]?\d)
    (?P<whole> [1-9]\d{0,2} (?P<group>[.,'’ ]) \d{3} (?:(?P=group)\d{3})* | \d* )
    (?: (?!(?P=group)) (?P<mark>[.,]) (?P<fraction>\d*) )?
    (?P<exponent>e[-+]?\d+)?
    (?P<percent>\ ?%)?""",
    re.VERBOSE,
)
_TWO_READINGS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_OTHER_MARK = {".": ",", ",": "."}
_DECIMAL, _THOUSANDS = ".", ""  # what a mark turns into


@lru_cache(maxsize=4096)  # each guess about a table looks at the same first rows
def _match(cell: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(re.sub("[$€£¥]", "", folded(cell)).replace("–", "-").strip())


def is_number(cell: str) -> bool:
    return _match(cell) is not None


def _doubtful_mark(number: re.Match[str]) -> str | None:
    """The mark in 1,234 or 1.234, which may set off either decimals or thousands."""
    return number["group"] if not number["mark"] and _TWO_READINGS.fullmatch(number["whole"]) else None


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells leave no doubt of."""
    numbers = [number for number in map(_match, cells) if number and not _doubtful_mark(number)]
    return {number["mark"] or _OTHER_MARK.get(number["group"], "") for number in numbers} - {""}


@dataclass(frozen=True)
class Notation:
    """How one column writes its numbers."""

    readings: Mapping[str, str]  # of the mark in 1,234 and in 1.234, where that is known
    percent: bool = False

    @classmethod
    def of(cls, cells: Iterable[str], table_marks: set[str], separator: str, decimal: str | None) -> "Notation":
        """Goes by the stated decimal mark, else by the column's other numbers, else by the other columns'."""
        numbers = list(filter(None, map(_match, cells)))
        own_marks = set() if decimal else proven_marks(number[0] for number in numbers)
        marks = {decimal} if decimal else own_marks or table_marks
        readings = {}
        if len(marks) == 1:
            (mark,) = marks
            readings[mark] = _DECIMAL
            # Among 0,5 and 2,25 a lone 1.234 may be a slip of the finger; beside 1.200,5 it is not.
            if not own_marks or any(number["group"] and not _doubtful_mark(number) for number in numbers):
                readings[_OTHER_MARK[mark]] = _THOUSANDS
        elif not marks:
            # Spreadsheets that write 1.200 for 1200 save with semicolons and copy with tabs.
            has_hundreds = any(len(number[0]) == 3 and number[0].isdigit() for number in numbers)
            if separator != ";" and not (separator == "\t" and has_hundreds):
                readings["."] = _DECIMAL
        return cls(readings, 2 * sum(bool(number["percent"]) for number in numbers) > len(numbers))

    def value(self, cell: str) -> float:
        """NaN for a missing value."""
        number = _match(cell)
        if not number:
            if is_missing(cell):
                return math.nan
            raise InputError("{cell} is not a number.", cell=quoted(cell))
        require(
            bool(number["percent"]) == self.percent, "{cell} mixes percentages with plain numbers.", cell=quoted(cell)
        )
        whole, fraction = number["whole"], "." + (number["fraction"] or "")
        if mark := _doubtful_mark(number):
            if mark not in self.readings:
                raise Unsettled(
                    tr(
                        '{cell} is ambiguous: "{mark}" could be the decimal mark or a thousands separator.',
                        cell=quoted(cell),
                        mark=mark,
                    ),
                    tr("Choose the mark in the window's preview, or write it with no separator or a fourth decimal."),
                )
            whole, fraction = whole.replace(mark, self.readings[mark]), ""
        elif number["group"]:
            whole = whole.replace(number["group"], "")
        return float(number["sign"] + whole + fraction + (number["exponent"] or ""))

    def for_float(self, cells: list[str]) -> list[str]:
        """The cells, changed so that `float`, which is much faster, either agrees with `value` or fails."""
        text = original = "\0".join(cells) + "\0"
        text = text.replace("_", "?")
        if self.percent:
            text = text.replace("%\0", "\0") if text.count("%\0") == len(cells) else "\0" * len(cells)
        for mark, reading in self.readings.items():
            if reading == _THOUSANDS and mark in text and _well_grouped(text, mark):
                text = text.replace(mark, "")
        if self.readings.get(".") != _DECIMAL:
            text = text.replace(".", "?")
        if self.readings.get(",") == _DECIMAL:
            text = text.replace(",", ".")
        return cells if text == original else text.split("\0")[:-1]


def _well_grouped(text: str, mark: str) -> bool:
    """Whether the mark only ever sets off thousands, in cells that each end with NUL."""
    grouped = rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[{_OTHER_MARK[mark]}]\d+)?"
    return bool(re.fullmatch(rf"(?:{grouped}\0|[^{mark}\0]*\0)*+", text))
