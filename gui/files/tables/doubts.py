"""The columns to use. Where a guess could give a wrong model with no sign of it, the user is asked."""

from dataclasses import dataclass

from core.limits import InputError, require
from core.phrases import Phrase
from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import listed
from gui.files.tables.counts import is_counter, likely_count, likely_successes, likely_trials
from gui.files.tables.roles import find_column, likely_features, likely_labels, partly_numeric
from gui.files.tables.table import Table
from gui.words.templates import tr


@dataclass(frozen=True)
class Roles:
    """Columns, counted from 0."""

    features: list[int]
    label: int
    cases: int | None  # says how many cases a row stands for: its count, or its trials


def choose_columns(table: Table, request: Request) -> Roles:
    has_feature = any(column.is_numeric or column.is_two_words for column in table.columns)
    require(has_feature, "The table has no column of numbers.")
    require(len(table.names) > 1, "The table has only one column; it needs a feature and a label.")
    next(table.batches(), None)  # a ragged row is a better thing to report than the doubts that it would cause
    features = [find_column(table, name, "--x") for name in request.x]
    require(len(features) <= 2, "Choose one or two features, not {n}.", n=len(features))
    cases = _cases(table, request)
    if request.label is not None:
        label = find_column(table, request.label, "--label")
    else:
        label = _only_label(table, request, features, cases)
    features = features or _only_features(table, request, label, cases)
    require(label not in features, "{name} cannot be both a feature and the label.", name=_names(table, label))
    require(len(set(features)) == len(features), "The two features must be different columns.")
    if cases is not None:
        template = Phrase("{name} counts the cases, so it cannot also be a feature or the label.")
        require(cases not in (*features, label), template, name=_names(table, cases))
    return Roles(features, label, cases)


def question(table: Table, request: Request) -> str:
    """What the request leaves in doubt about the columns, if anything."""
    try:
        choose_columns(table, request)
    except InputError as error:
        return error.cause if isinstance(error, Unsettled) else ""
    return ""


def _cases(table: Table, request: Request) -> int | None:
    if request.trials is None:
        return None if request.count is None else find_column(table, request.count, "--count")
    require(request.count is None, "Give only one of --count and --trials.")
    require(
        request.positive is None and request.negative is None,
        "With --trials the successes are class 1, so --positive and --negative do not apply.",
    )
    return find_column(table, request.trials, "--trials")


def _only_label(table: Table, request: Request, features: list[int], cases: int | None) -> int:
    if cases is not None and request.trials is not None:
        labels = likely_successes(table, cases, features)
    else:
        labels = likely_labels(table, request, features, cases)
        if request.asks and request.positive is None and request.negative is None:
            _require_classes(table, labels, features, cases)
    if len(labels) != 1:
        choices = _names(table, *labels) if labels else listed(table.names)
        raise Unsettled(
            tr("It is not clear which column is the label: {names}.", names=choices), tr("Choose one with --label.")
        )
    return labels[0]


def _require_classes(table: Table, labels: list[int], features: list[int], cases: int | None) -> None:
    """The best claim to be the label may still be a poor one."""
    if cases is None and (trials := likely_trials(table, labels, features)) is not None:
        raise Unsettled(
            tr("The column {name} may be the number of trials in each row.", name=_names(table, trials)),
            tr("If so, give it as --trials, and the successes as --label. If not, choose the label with --label."),
        )
    if all(table.columns[j].is_numeric and len(table.columns[j].values) > 2 for j in labels):
        raise Unsettled(
            tr("It is not clear that any column is a label."),
            tr("Choose one with --label, and give its class 1 with --positive, or what it is out of with --trials."),
        )


def _only_features(table: Table, request: Request, label: int, cases: int | None) -> list[int]:
    if request.asks and cases is None and (count := likely_count(table, label)) is not None:
        raise Unsettled(
            tr("The column {name} may count the cases in each row.", name=_names(table, count)),
            tr("If so, give it as --count. If not, choose the features with --x."),
        )
    features = likely_features(table, label, cases)
    n_numeric = sum(table.columns[j].is_numeric for j in features)
    if n_numeric < 2 and (doubtful := [j for j in partly_numeric(table) if j not in (label, cases)]):
        cause = tr("The column {name} holds numbers mixed with text.", name=_names(table, doubtful[0]))
        raise Unsettled(cause, tr("Mend it, or choose the features with --x."))
    require(features, "The table has no column of numbers besides the label, {name}.", name=_names(table, label))
    if len(features) > 2:
        raise Unsettled(
            tr("Many columns could be features: {names}.", names=_names(table, *features)),
            tr("Choose one or two with --x."),
        )
    if request.asks and len(features) == 2 and (counters := [j for j in features if is_counter(table.columns[j])]):
        raise Unsettled(
            tr("The column {name} may only number the rows.", name=_names(table, counters[0])),
            tr("Choose the features with --x."),
        )
    return features


def _names(table: Table, *columns: int) -> str:
    return listed([table.names[j] for j in columns])
