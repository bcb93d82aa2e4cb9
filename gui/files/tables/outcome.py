"""Says what a choice of columns and classes brings in, and what it leaves out."""

from core.model.dataset import Dataset
from core.phrases import Phrase
from gui.files.table_request import Request
from gui.files.tables.cells import quoted
from gui.files.tables.convert import Selection
from gui.words.templates import tr

_ROWS = Phrase("Using {n:,} of {rows:,} rows: {ones:,} in class 1 ({name_1}) and {zeros:,} in class 0 ({name_0}).")
_CASES = Phrase(
    "Using {n:,} of {rows:,} rows, which stand for {cases:,} cases: "
    "{ones:,} in class 1 ({name_1}) and {zeros:,} in class 0 ({name_0})."
)
_LEFT_OUT = {
    (False, False): Phrase("Left out: none."),
    (True, False): Phrase("Left out: {missing:,} with a missing value."),
    (False, True): Phrase("Left out: {neither:,} in neither class."),
    (True, True): Phrase("Left out: {missing:,} with a missing value and {neither:,} in neither class."),
}


def outcome(selection: Selection, request: Request, dataset: Dataset) -> str:
    rows, used, ones = len(selection.complete), int(selection.used(request).sum()), int(dataset.y.sum())
    name_0, name_1 = map(quoted, dataset.class_names)
    using = tr(
        _ROWS if selection.cases is None else _CASES,
        n=used, rows=rows, cases=len(dataset), ones=ones, name_1=name_1, zeros=len(dataset) - ones, name_0=name_0,
    )  # fmt: skip
    missing, neither = dataset.skipped, rows - used - dataset.skipped
    remarks = [tr(_LEFT_OUT[missing > 0, neither > 0], missing=missing, neither=neither)]
    for j, name in enumerate(dataset.feature_names):
        if words := dataset.words_of(j):
            template = Phrase("In {name}, {word_0} is 0 and {word_1} is 1.")
            remarks.append(tr(template, name=quoted(name), word_0=quoted(words[0]), word_1=quoted(words[1])))
    if dataset.is_scores:
        remarks.append(tr("The scores are used as they are, not refitted."))
    return using + "\n" + " ".join(remarks)
