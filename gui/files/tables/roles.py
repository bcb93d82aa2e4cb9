"""Which column is the label and which are the features. Columns are counted from 0."""

import re
from collections.abc import Sequence

from core.limits import require
from gui.files.tables.cells import folded, listed, quoted
from gui.files.tables.labels import label_key, label_values, natural_class
from gui.files.tables.request import Request, Unsettled
from gui.files.tables.table import Table

_FEW_VALUES = 12
_LABEL_NAME = re.compile(r"label|class|target|outcome|response|result|diagnosis|species|pass(ed)?|survived|admit(ted)?")
_INDEX_NAME = re.compile(
    r"(.*[ _.])?id|ind|index|idx|#|no?\.?|nr\.?|n°|row([ _.]?(names?|numbers?))?|obs|observation|case|subject|student"
    r"|patient|sample|unnamed: \d+|编号|序号"
)


def find_column(table: Table, wanted: str, option: str) -> int:
    names = table.names
    matches = [j for j, name in enumerate(names) if name == wanted]
    matches = matches or [j for j, name in enumerate(names) if folded(name) == folded(wanted)]
    matches = matches or [j for j in range(len(names)) if str(j + 1) == wanted.strip()]
    if len(matches) != 1:
        raise Unsettled(
            f"There is no single column {quoted(wanted)}." if matches else f"There is no column {quoted(wanted)}.",
            f"Give {option} a number from 1 to {len(names)} or one of {listed(names)}.",
        )
    return matches[0]


def choose_columns(table: Table, request: Request) -> tuple[list[int], int]:
    """The features and the label."""
    require(any(column.is_numeric for column in table.columns), "The table has no column of numbers.")
    require(len(table.names) > 1, "The table has only one column; it needs a feature and a label.")
    features = [find_column(table, name, "--x") for name in request.x]
    require(len(features) <= 2, f"Choose one or two features, not {len(features)}.")
    if request.label is not None:
        label = find_column(table, request.label, "--label")
    elif len(labels := likely_labels(table, features, request.positive or request.negative)) == 1:
        (label,) = labels
    else:
        choices = _names(table, labels) if labels else listed(table.names)
        raise Unsettled(f"It is not clear which column is the label: {choices}.", "Choose one with --label.")
    features = features or likely_features(table, label)
    require(features, f"The table has no column of numbers besides the label, {quoted(table.names[label])}.")
    if len(features) > 2:
        raise Unsettled(f"Many columns could be features: {_names(table, features)}.", "Choose one or two with --x.")
    require(label not in features, f"{quoted(table.names[label])} cannot be both a feature and the label.")
    require(len(set(features)) == len(features), "The two features must be different columns.")
    return features, label


def likely_features(table: Table, label: int) -> list[int]:
    numeric = [j for j, column in enumerate(table.columns) if column.is_numeric and j != label]
    return [j for j in numeric if not _is_index(table, j)] or numeric


def likely_labels(table: Table, features: Sequence[int], wanted_value: str | None) -> list[int]:
    """The columns with the best claim, the likeliest last."""
    columns = table.columns
    numeric = [j for j, column in enumerate(columns) if column.is_numeric]
    taken = features or (numeric if len(numeric) == 1 else [])
    spellings = {
        j: {row[j] for row in table.sample} for j, column in enumerate(columns) if column.cells and j not in taken
    }
    values = {j: label_values(cells) for j, cells in spellings.items() if len(cells) <= 4 * _FEW_VALUES}
    few = [j for j in values if len(values[j]) <= _FEW_VALUES and (len(values[j]) < 3 or not _is_index(table, j))]
    if wanted_value is not None:
        few = [j for j in few if label_key(wanted_value) in values[j]] or few
    last = max(j for j, column in enumerate(columns) if column.cells)
    pairs = [j for j in few if len(values[j]) == 2]
    natural = [j for j in few if len(values[j]) <= 2 and all(natural_class(key) is not None for key in values[j])]
    if len(table.sample) == 2:  # any column of two rows may have two values
        pairs = [j for j in pairs if j in natural or j not in numeric] or pairs
    if named := [j for j in few if _LABEL_NAME.fullmatch(folded(columns[j].name))]:
        return named
    if last in natural and (last in pairs or folded(columns[last].name) == "y" or not set(natural) & set(pairs)):
        pairs = sorted({*pairs, last})
    # By custom the label comes last. Other two-valued columns are then features, or words that describe the rows.
    if last in pairs and all(columns[j].is_numeric or (last in natural and j not in natural) for j in pairs[:-1]):
        return [last]
    return pairs or natural or ([last] if last in few else few)


def _is_index(table: Table, j: int) -> bool:
    header = table.layout.header
    cells = list(map(label_key, table.columns[j].cells[:20]))
    if not all(map(str.isdecimal, cells)) or 2 * len(set(cells)) <= len(cells):
        return False
    if header[j]:
        return bool(_INDEX_NAME.fullmatch(folded(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", header[j]))))  # PassengerId
    # With no names at all, a short run such as 1, 2, 3, 4 is more likely a textbook's feature.
    counts_up = len(cells) >= 10 and any(cells == [str(n + k) for n in range(len(cells))] for k in (0, 1))
    return j == 0 and (any(header) or counts_up)


def _names(table: Table, columns: Sequence[int]) -> str:
    return listed([table.names[j] for j in columns])
