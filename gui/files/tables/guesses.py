"""First guesses for the preview, which unlike the command line can show a guess and let the user change it."""

from contextlib import suppress
from dataclasses import replace

from core.limits import InputError
from gui.files.table_request import Request
from gui.files.tables.labels import label_key, natural_class
from gui.files.tables.roles import find_column, likely_features, likely_labels
from gui.files.tables.table import Table


def guess_columns(table: Table, request: Request) -> Request:
    """Keeps the requested columns that the table has, and gives all by their exact names."""

    def found(names: tuple[str, ...]) -> list[int]:
        columns = []
        for name in names:
            with suppress(InputError):
                columns.append(find_column(table, name, ""))
        return columns

    if not any(column.cells for column in table.columns):
        return replace(request, x=(), label=None)
    features = found(request.x)
    labels = found((request.label or "",)) or likely_labels(table, features, request.positive or request.negative)
    label = labels[-1] if labels else len(table.names) - 1
    # A column with only a few values is more likely a code, such as a year or a group, than a measurement.
    features = features or sorted(
        likely_features(table, label), key=lambda j: len(set(table.columns[j].cells)) <= min(4, len(table.sample) / 4)
    )
    features = features[:2] if request.x else sorted(features[:2])
    return replace(request, x=tuple(table.names[j] for j in features), label=table.names[label])


def guess_classes(values: dict[str, str], request: Request) -> Request:
    """Keeps the requested classes that are among the label's values. None stands for all the rest."""
    negative, positive = (values.get(label_key(wanted or "")) for wanted in (request.negative, request.positive))
    if negative is None and positive is None:
        by_class = {natural_class(key): spelling for key, spelling in values.items()}
        *others, last = values.values()
        if len(others) != 1 and (1 in by_class or (not others and 0 in by_class)):
            negative, positive = by_class.get(0), by_class.get(1)
        else:
            negative, positive = others[0] if len(others) == 1 else None, last
    return replace(request, negative=negative, positive=positive)
