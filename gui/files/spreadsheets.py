"""Tables for a spreadsheet: the history, the points with their predictions, and the next update."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from core import logistic
from core.arrays import Floats, Ints
from core.limits import require
from core.model.polynomial import term_name
from core.phrases import Phrase
from core.progress import report_progress
from core.scene.frame import Frame
from core.scene.history import EDGES, HELD_OUT, LOSS, NORM, OBJECTIVE, bucket_of
from gui.files.disk import replacing
from gui.words import language
from gui.words.equation import centred_name
from gui.words.numbers import number_with_a_point
from gui.words.step_columns import data_part_name, step_columns
from gui.words.templates import tr

Rows = Iterable[Sequence[Any]]
EVERY_STEP = 1_000_000  # about what a spreadsheet holds; a longer run is written at its checkpoints
MOST_COPIED = 100_000
_BATCH = 512
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return "'" + name if re.match(r"\s*[=+\-@]|[\t\r]", name) and not re.fullmatch(r"[+-]\d+(\.\d+)?", name) else name


def save_history(frame: Frame, path: Path) -> None:
    """The steps of the current leg, with weights in the data's units."""
    scene, first_step = frame.scene, frame.scene.leg.first_step
    features, origin = scene.problem.features, frame.exact_origin
    names = {LOSS: "loss", OBJECTIVE: "objective"} if frame.has.loss else {LOSS: "mistakes"}
    if frame.n_held_out:
        names[HELD_OUT] = f"held_out_{names[LOSS]}"
    names[NORM] = "standardized_weight_norm" if scene.settings.standardize else "weight_norm"
    batches = (
        batch
        for offsets, thetas, measures in _steps(frame)
        for batch in _batches(
            [offsets + first_step, *measures.T[list(names)], *features.to_data_units(thetas, origin).T], None
        )
    )
    factors = tuple(map(partial(centred_name, write=number_with_a_point), scene.data.input_names, origin))
    weights = ["weight of " + term_name(term, factors) for term in features.terms[1:]]
    _save(path, ["step", *names.values(), "bias", *weights], batches)


def _steps(frame: Frame) -> Iterator[tuple[Ints, Floats, Floats]]:
    """Offsets, weights and measures, some rows at a time."""
    history, end = frame.history, frame.iterate
    if end.offset <= EVERY_STEP:
        for walk in frame.replay():
            yield walk.first + np.arange(len(walk.thetas)), walk.thetas, walk.measures
    else:
        count = bucket_of(end.offset - 1) + 1
        yield EDGES[:count], history.thetas[:count], history.values[:count]
        yield np.array([end.offset]), end.theta[None], end.measures[None]


def save_points(frame: Frame, path: Path) -> None:
    data, scores = frame.scene.data, frame.scores
    names = np.array([as_text(name) for name in data.class_names], dtype=object)
    columns = {
        "class": names[data.y + 0],
        tr("{z}"): scores,
        tr("{p}"): logistic.sigmoid(scores),
        "predicted": names[frame.predicted + 0],
    }
    if not frame.has.probabilities:
        del columns[tr("{p}")]
    if frame.n_held_out:
        columns["held_out"] = frame.held_out + 0
    _save(path, [*data.feature_names, *columns], _batches([*data.x.T, *columns.values()], len(data)), data.class_names)


def step_table(frame: Frame) -> str:
    """Tab-separated: a row a point, and then the update under the gradient's columns."""
    require(
        frame.n_training <= MOST_COPIED,
        "The clipboard takes at most {most:,} rows. File > Export writes the points to a file.",
        most=MOST_COPIED,
    )
    step, wording = frame.next_step, frame.scene.settings.wording
    update, columns = step.update, step_columns(frame, range(frame.n_training))
    summary = [
        (data_part_name(frame), update.data_part),
        (tr("penalty"), update.penalty_part),
        (tr("gradient"), update.gradient),
        *([(tr(wording.direction_name), update.direction)] if wording.direction else []),
        (tr("old weights"), step.before.theta),
        (tr(wording.length_name), np.full(len(update.direction), update.length)),
        *([(tr("stepped"), step.unshrunk), (tr("shrunk towards 0 by"), step.shrinkage)] if step.penalty.l1 else []),
        (tr("new weights"), step.after.theta),
    ]
    gap = [""] * (len(columns) - len(update.direction) - 1)
    foot = [[name, *gap, *values.tolist()] for name, values in summary]
    before, after = (
        (Phrase("loss before"), Phrase("loss after"))
        if frame.has.loss
        else (Phrase("mistakes before"), Phrase("mistakes after"))
    )
    foot += [[tr(before), float(step.before.measures[LOSS])], [tr(after), float(step.after.measures[LOSS])]]
    head = [[column.heading for column in columns]]
    body = _batches([column.values for column in columns], frame.n_training)
    return "".join(_written(map(_as_typed, batch), "\t") for batch in chain([head], body, [foot]))


def _as_typed(row: Sequence[Any]) -> Sequence[Any]:
    """A spreadsheet takes what is pasted for a number only if it has the local decimal mark."""
    mark = language.in_use().decimal_mark
    return row if mark == "." else [repr(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row]


def _batches(columns: Sequence[np.ndarray], total: int | None) -> Iterator[Rows]:
    """Small enough that formatting one does not hold up the window."""
    for first in range(0, len(columns[0]), _BATCH):
        report_progress(first / total if total else None)
        yield zip(*(column[first : first + _BATCH].tolist() for column in columns), strict=True)


def _written(rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _save(path: Path, header: list[str], batches: Iterable[Rows], other_text: Sequence[str] = ()) -> None:
    first = _written([[as_text(name.translate(_PLAIN_DIGITS)) for name in header]], ",")
    with replacing(path) as file:
        # Excel reads UTF-8 only if it is marked, and some programs trip on the mark, so it is there only if needed.
        file.write(first.encode("utf-8" if "".join([first, *other_text]).isascii() else "utf-8-sig"))
        for batch in batches:
            file.write(_written(batch, ",").encode())
