"""Tables for a spreadsheet: the history, the points with their predictions, and the next update."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core import logistic
from core.arrays import Floats, Ints
from core.limits import require
from core.progress import report_progress
from core.scene.frame import Frame
from core.scene.history import EDGES, HELD_OUT, LOSS, NORM, OBJECTIVE, bucket_of
from gui.files.disk import replacing
from gui.words.numbers import parameter_name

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
    scene, first_step, to_data_units = frame.scene, frame.scene.leg.first_step, frame.run.design.features.to_data_units
    names = {LOSS: "loss", OBJECTIVE: "objective"} if scene.settings.probabilistic else {LOSS: "mistakes"}
    names |= {HELD_OUT: f"held_out_{names[LOSS]}"} if frame.has_held_out else {}
    names[NORM] = "standardized_weight_norm" if scene.settings.standardize else "weight_norm"
    batches = (
        batch
        for offsets, thetas, measures in _steps(frame)
        for batch in _batches([offsets + first_step, *measures.T[list(names)], *to_data_units(thetas).T], None)
    )
    weights = [f"weight of {name}" for name in scene.problem.term_names]
    _save(path, ["step", *names.values(), "bias", *weights], batches)


def _steps(frame: Frame) -> Iterator[tuple[Ints, Floats, Floats]]:
    """Offsets, weights and measures, some rows at a time."""
    history, end = frame.history, frame.iterate
    if end.offset <= EVERY_STEP:
        for stretch in frame.run.replay(end.offset):
            yield stretch.first + np.arange(len(stretch.thetas)), stretch.thetas, stretch.measures
    else:
        count = bucket_of(end.offset - 1) + 1
        yield EDGES[:count], history.thetas[:count], history.values[:count]
        yield np.array([end.offset]), end.theta[None], end.measures[None]


def save_points(frame: Frame, path: Path) -> None:
    data, scores = frame.scene.data, frame.moment.scores
    names = np.array([as_text(name) for name in data.class_names], dtype=object)
    columns = {
        "class": names[data.y + 0],
        "z": scores,
        "p": logistic.sigmoid(scores),
        "predicted": names[frame.predicted + 0],
    }
    if not frame.scene.settings.probabilistic:
        del columns["p"]
    if frame.has_held_out:
        columns["held_out"] = frame.run.design.held_out + 0
    _save(path, [*data.feature_names, *columns], _batches([*data.x.T, *columns.values()], len(data)), data.class_names)


def step_columns(frame: Frame, rows: slice) -> dict[str, np.ndarray]:
    """Some training points' parts in the next update. x is as descent sees it: standardized, if that is on."""
    design, update = frame.run.design, frame.moment.update
    X, y, z, errors = design.X[rows], design.y[rows], frame.moment.training_scores[rows], update.errors[rows]
    indices = np.arange(*rows.indices(len(design.y)))
    used = errors * update.share * (1 if update.row is None else indices == update.row)
    columns: dict[str, np.ndarray] = {
        "#": (np.flatnonzero(~design.held_out)[rows] if frame.has_held_out else indices) + 1
    }
    columns |= {parameter_name(k).replace("w", "x"): X[:, k] for k in range(1, X.shape[1])} | {"y": y + 0, "z": z}
    if frame.scene.settings.probabilistic:
        likelihood = logistic.sigmoid(logistic.signs(y) * z)
        columns |= {
            "p": logistic.sigmoid(z),
            "likelihood": likelihood,
            "loss": logistic.point_losses(z, y),
            "p − y": errors,
        }
    else:
        columns |= {"ŷ": (z >= 0) + 0, "ŷ − y": errors}
    return columns | {f"share of ∂{parameter_name(k)}": used * X[:, k] + 0.0 for k in (*range(1, X.shape[1]), 0)}


def step_table(frame: Frame) -> str:
    """Tab-separated: a row a point, and then the update under the gradient's columns."""
    many = len(frame.run.design.y) > MOST_COPIED
    require(not many, f"The clipboard takes at most {MOST_COPIED:,} rows. File > Export writes the points to a file.")
    update, settings, columns = frame.moment.update, frame.scene.settings, step_columns(frame, slice(None))
    newton = settings.method == "newton"
    summary = {
        "this point" if update.row is not None else "sum" if settings.sum else "mean": update.data_part,
        "penalty": update.penalty_part,
        "gradient": update.data_part + update.penalty_part,
        **({"inverse Hessian × gradient": update.direction} if newton else {}),
        "old weights": update.before.theta,
        "step length" if newton else "learning rate": np.full(len(update.direction), update.length),
        "new weights": update.after.theta,
    }
    gap, measure = [""] * (len(columns) - len(update.direction) - 1), "loss" if settings.probabilistic else "mistakes"
    foot = [[name, *gap, *np.roll(values, -1).tolist()] for name, values in summary.items()]
    foot += [
        [f"{measure} {when}", float(at.measures[LOSS])]
        for when, at in (("before", update.before), ("after", update.after))
    ]
    batches = [[list(columns)]], _batches(list(columns.values()), len(frame.run.design.y)), [foot]
    return "".join(_written(batch, "\t") for part in batches for batch in part)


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
