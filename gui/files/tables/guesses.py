"""First guesses for the preview, which unlike the command line can show a guess and let the user change it."""

from contextlib import suppress
from dataclasses import replace

from core.limits import InputError
from gui.files.table_request import Request
from gui.files.tables.counts import is_counter, likely_count, likely_successes, likely_trials
from gui.files.tables.labels import label_key, natural_class
from gui.files.tables.roles import find_column, likely_features, likely_labels
from gui.files.tables.table import Table


def guess_columns(table: Table, request: Request) -> Request:
    """Keeps the requested columns that the table has, and gives all by their exact names."""

    def found(name: str | None) -> int | None:
        with suppress(InputError):
            return find_column(table, name or "", "")
        return None

    def name_of(j: int | None) -> str | None:
        return None if j is None else table.names[j]

    if not any(column.cells for column in table.columns):
        return replace(request, x=(), label=None, count=None, trials=None)
    features = [j for j in map(found, request.x) if j is not None][:2]
    label, count, trials = found(request.label), found(request.count), found(request.trials)
    if label is None:
        label, trials = _guess_label(table, request, features, count, trials)
    if label is not None and count is None and trials is None:
        count = likely_count(table, label)
        count = None if count in features else count
    features = features or _guess_features(table, label, count if trials is None else trials)
    if trials is not None:  # the successes are class 1
        request, count = replace(request, positive=None, negative=None), None
    x = tuple(table.names[j] for j in features)
    return replace(request, x=x, label=name_of(label), count=name_of(count), trials=name_of(trials))


def _guess_label(
    table: Table, request: Request, features: list[int], count: int | None, trials: int | None
) -> tuple[int | None, int | None]:
    """The label, if any column looks like one, and the trials that it is out of."""
    labels = likely_labels(table, request, features, count)
    if count is None and trials is None and not (request.positive or request.negative):
        trials = likely_trials(table, labels, features)
    if trials is not None:
        labels = likely_successes(table, trials, features)
    else:  # numbers that hardly repeat are measurements
        most = max(2, len(table.sample) / 2)
        labels = [j for j in labels if not table.columns[j].is_numeric or len(table.columns[j].values) <= most]
    return labels[-1] if labels else None, trials


def _guess_features(table: Table, label: int | None, cases: int | None) -> list[int]:
    columns = table.columns
    features = likely_features(table, label, cases)
    features = [j for j in features if not is_counter(columns[j])] or features
    # A column with only a few values is more likely a code, such as a year or a group, than a measurement.
    features.sort(key=lambda j: len(set(columns[j].cells)) <= min(4, len(table.sample) / 4))
    words = [j for j, column in enumerate(columns) if column.is_two_words and j not in (label, cases, *features)]
    return [*sorted(features[:2]), *words][:2]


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
