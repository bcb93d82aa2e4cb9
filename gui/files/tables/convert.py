"""From a table's chosen columns to labelled points."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Bools, Floats
from core.limits import MAX_POINTS, InputError, require
from core.model.dataset import Dataset, FeatureWords
from core.phrases import Phrase
from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import listed, quoted
from gui.files.tables.doubts import Roles, choose_columns
from gui.files.tables.labels import choose_classes
from gui.files.tables.readers import MOST_WORDS, NumberReader, WordReader, refuse_first
from gui.files.tables.table import Table
from gui.words.templates import tr, tr_name

Reader = NumberReader | WordReader
_FEW_WORDS = 3  # in a feature that was meant to have two. With more, it was meant to be numbers.


@dataclass(frozen=True, eq=False)
class Selection:
    """The chosen columns of all R rows that are not blank, before their labels are sorted into classes."""

    feature_names: tuple[str, ...]
    feature_words: FeatureWords
    label_name: str
    x: Floats  # (F, R)
    label: Reader  # of words, or with trials of the numbers of successes
    values: dict[str, str]  # of a label of words, as `label_values` gives them
    cases: Floats | None  # (R,): each row's count or trials, if it is not just one case
    complete: Bools  # (R,): the rows with no missing value

    def used(self, request: Request) -> Bools:
        """The complete rows that are in either class."""
        if isinstance(self.label, NumberReader):
            return self.complete
        keys_0, keys_1 = choose_classes(self.label_name, self.values, request).keys
        return self.complete & self.label.holds(keys_0 | keys_1)

    def dataset(self, request: Request) -> Dataset:
        used = self.used(request)
        x = self.x.compress(used, axis=1)
        cases = None if self.cases is None else self.cases[used]
        if isinstance(self.label, WordReader):
            classes = choose_classes(self.label_name, self.values, request)
            y, class_names = self.label.holds(classes.keys[1])[used], classes.names
        else:
            # m successes of n trials are two counted rows: n − m of class 0, and m of class 1.
            assert cases is not None
            successes = self.label.numbers[used]
            x, y = x.repeat(2, axis=1), np.tile([False, True], len(successes))
            cases, class_names = (
                np.column_stack([cases - successes, successes]).ravel(),
                (tr_name("no"), tr_name("yes")),
            )
        if cases is not None:
            require(cases.any(), "The counts add up to no cases at all.")
            template = Phrase("The counts add up to {n:,.12g} cases; the limit is {most:,}.")
            require(cases.sum() <= MAX_POINTS, template, n=cases.sum(), most=MAX_POINTS)
            x, y = x.repeat(cases.astype(int), axis=1), y.repeat(cases.astype(int))
        skipped = int(np.count_nonzero(~self.complete))
        data = Dataset.of(x.T, y, self.feature_names, class_names, skipped, self.label_name, self.feature_words)
        return replace(data, is_scores=True) if request.scores else data


def to_dataset(table: Table, request: Request) -> Dataset:
    return select(table, request).dataset(request)


def select(table: Table, request: Request) -> Selection:
    table = table.as_requested(request)
    roles = choose_columns(table, request)
    readers = _read(table, roles, request)
    label = readers[roles.label]
    if isinstance(label, WordReader):
        labelled = label.holds(label.values(np.ones(len(label.codes), dtype=bool)))
    else:
        labelled = ~np.isnan(label.numbers)
    columns, words = zip(*(_feature(table, j, readers[j], labelled) for j in roles.features), strict=True)
    x = np.array(columns)
    complete = ~np.isnan(x).any(axis=0)
    if request.scores:
        require(len(x) == 1 and not any(words), "Scores are one column of probabilities. Choose it with --x.")
        is_outside = ((x[0] < 0) | (x[0] > 1)) & labelled
        refuse_first(table, roles.features[0], is_outside, Phrase("{cell} is not a probability, which is from 0 to 1."))
    cases = None
    if roles.cases is not None:
        cases = _counts(table, roles.cases, readers[roles.cases], labelled)
        complete &= ~np.isnan(cases)
        if isinstance(label, NumberReader):
            too_many = _counts(table, roles.label, label, labelled) > cases
            refuse_first(table, roles.label, too_many, Phrase("{cell} is more than the row's number of trials."))
    values = {}
    if isinstance(label, WordReader):
        values = label.values(complete)
        labelled = label.holds(values)
    complete &= labelled
    require(complete.any(), "No row has a value in each of {names}.", names=listed([table.names[j] for j in readers]))
    names = tuple(table.names[j] for j in roles.features)
    return Selection(names, words if any(words) else (), table.names[roles.label], x, label, values, cases, complete)


def _read(table: Table, roles: Roles, request: Request) -> dict[int, Reader]:
    """The chosen columns, in one pass over the rows."""

    def reader(j: int) -> Reader:
        name = quoted(table.names[j])
        if j == roles.label and request.trials is None:
            cause = tr("The column {name} has over {most:,} values, too many for a label.", name=name, most=MOST_WORDS)
            return WordReader(table, j, Unsettled(cause, tr("Choose another with --label.")))
        if j in roles.features and table.columns[j].is_words and len(table.columns[j].values) <= _FEW_WORDS:
            return WordReader(table, j, InputError("The column {name} has more than two words.", name=name))
        return NumberReader(table, j, roles.label, request.decimal)

    readers = {j: reader(j) for j in (*roles.features, roles.label, roles.cases) if j is not None}
    for row_numbers, rows in table.batches():
        for each in readers.values():
            each.read(row_numbers, rows)
    return readers


def _feature(table: Table, j: int, reader: Reader, labelled: Bools) -> tuple[Floats, tuple[str, str] | None]:
    """Its numbers, and the words that 0 and 1 stand for if it was two words."""
    if isinstance(reader, NumberReader):
        return reader.numbers, None
    values = reader.values(labelled)
    if len(values) > 2:
        rarest = min(values, key=lambda key: np.count_nonzero(reader.holds({key})))
        refuse_first(
            table, j, reader.holds({rarest}) & labelled, Phrase("{cell} is a third word; a feature may have two.")
        )
    template = Phrase("The column {name} is neither numbers nor two different words.")
    require(len(values) == 2, template, name=quoted(table.names[j]))
    (key_0, word_0), (key_1, word_1) = values.items()
    return np.where(reader.holds({key_0, key_1}), reader.holds({key_1}), np.nan), (word_0, word_1)


def _counts(table: Table, j: int, reader: Reader, labelled: Bools) -> Floats:
    assert isinstance(reader, NumberReader)
    counts = reader.numbers
    is_bad = (counts < 0) | (counts > np.floor(counts))  # both false for a missing one
    refuse_first(table, j, is_bad & labelled, Phrase("{cell} is not a count, which is a whole number from 0 up."))
    return counts
