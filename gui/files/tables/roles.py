"""Which columns could be the label, and which the features. Columns are counted from 0."""

import re
from collections.abc import Sequence

from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import folded, listed, quoted
from gui.files.tables.labels import label_key, label_values, natural_class
from gui.files.tables.numbers import is_number
from gui.files.tables.table import Table
from gui.words.templates import tr

_FEW_VALUES = 12
_LABEL_NAME = re.compile(
    r"label|class|target|outcome|response|result|diagnosis|species|pass(ed)?|survived|admit(ted)?"
    r"|died|death|disease|churn(ed)?|default(ed)?|purchased"
)
_INDEX_NAME = re.compile(
    r"(.*[ _.])?id|ind|index|idx|#|no\.?|nr\.?|n°|row([ _.]?(names?|numbers?))?|obs|observation|case|subject|student"
    r"|patient|sample|unnamed: \d+|编号|序号"
)
_WITH_UNIT = re.compile(r"[-+]?[\d.,]+ ?[^\W\d]{1,4}")


def find_column(table: Table, wanted: str, option: str) -> int:
    names = table.names
    matches = [j for j, name in enumerate(names) if name == wanted]
    matches = matches or [j for j, name in enumerate(names) if folded(name) == folded(wanted)]
    matches = matches or [j for j in range(len(names)) if str(j + 1) == wanted.strip()]
    if len(matches) != 1:
        raise Unsettled(
            tr("There is no single column {wanted}.", wanted=quoted(wanted))
            if matches
            else tr("There is no column {wanted}.", wanted=quoted(wanted)),
            tr(
                "Give {option} a number from 1 to {n} or one of {names}.",
                option=option,
                n=len(names),
                names=listed(names),
            ),
        )
    return matches[0]


def likely_features(table: Table, label: int | None, cases: int | None) -> list[int]:
    """The columns of numbers, or failing those the columns of two words."""
    others = {j: column for j, column in enumerate(table.columns) if j not in (label, cases)}
    numeric = [j for j in others if others[j].is_numeric]
    return [j for j in numeric if not is_index(table, j)] or numeric or [j for j in others if others[j].is_two_words]


def likely_labels(table: Table, request: Request, features: Sequence[int], cases: int | None) -> list[int]:
    """The columns with the best claim, the likeliest last."""
    columns, wanted_value = table.columns, request.positive or request.negative
    by_custom = not request.asks or len(table.sample) <= 2  # any column of two rows may have two values
    numeric = [j for j, column in enumerate(columns) if column.is_numeric and j != cases]
    is_the_feature = len(numeric) == 1 and (by_custom or len(columns[numeric[0]].values) != 2)
    taken = [*(features or (numeric if is_the_feature else [])), cases]
    spellings = {
        j: {row[j] for row in table.sample} for j, column in enumerate(columns) if column.cells and j not in taken
    }
    values = {j: label_values(cells) for j, cells in spellings.items() if len(cells) <= 4 * _FEW_VALUES}
    few = [j for j in values if len(values[j]) <= _FEW_VALUES and (len(values[j]) < 3 or not is_index(table, j))]
    holders = [j for j in few if wanted_value is not None and label_key(wanted_value) in values[j]]
    # A word points to its column. A number may just as well be a feature's value, so it only breaks ties.
    claimants = holders if holders and not is_number(wanted_value or "") else few
    best = _best_labels(table, claimants, values, numeric, by_custom)
    return [j for j in best if j in holders] or best


def _best_labels(
    table: Table, few: list[int], values: dict[int, dict[str, str]], numeric: list[int], by_custom: bool
) -> list[int]:
    columns = table.columns
    last = max(j for j, column in enumerate(columns) if column.cells)
    pairs = [j for j in few if len(values[j]) == 2]
    natural = [j for j in few if len(values[j]) <= 2 and all(natural_class(key) is not None for key in values[j])]
    if len(table.sample) == 2:  # any column of two rows may have two values
        pairs = [j for j in pairs if j in natural or j not in numeric] or pairs
    if named := [j for j in few if _LABEL_NAME.fullmatch(folded(columns[j].name))]:
        return named
    names = [folded(column.name) for column in columns]
    is_coordinate = "x" in names and len(numeric) > 2  # as in x, y, kind
    if not is_coordinate and (named := [j for j in few if names[j] == "y" and (len(values[j]) <= 3 or j == last)]):
        return named
    if last in natural and (last in pairs or folded(columns[last].name) == "y" or not set(natural) & set(pairs)):
        pairs = sorted({*pairs, last})
    # By custom the label comes last. Other two-valued columns are then features, or words that describe the rows.
    others_yield = all(columns[j].is_numeric or (last in natural and j not in natural) for j in pairs[:-1])
    if by_custom and last in pairs and others_yield:
        return [last]
    return pairs or natural or ([last] if last in few else few)


def partly_numeric(table: Table) -> list[int]:
    """Columns that count as text, but look like a feature with notes or units in it."""
    return [
        j
        for j, column in enumerate(table.columns)
        if (some := column.cells[:100])
        and not column.is_numeric
        and (5 * sum(map(is_number, some)) >= len(some) or all(map(_WITH_UNIT.fullmatch, some)))
    ]


def is_index(table: Table, j: int) -> bool:
    header = table.layout.header
    cells = list(map(label_key, table.columns[j].cells[:20]))
    if not all(map(str.isdecimal, cells)) or 2 * len(set(cells)) <= len(cells):
        return False
    counts_up = any(cells == [str(n + k) for n in range(len(cells))] for k in (0, 1))
    if folded(header[j]) == "n":  # as often a count, or nitrogen
        return counts_up
    if header[j]:
        return bool(_INDEX_NAME.fullmatch(folded(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", header[j]))))  # PassengerId
    # With no names at all, a short run such as 1, 2, 3, 4 is more likely a textbook's feature.
    return j == 0 and (any(header) or (counts_up and len(cells) >= 10))
