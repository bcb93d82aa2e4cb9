"""The points that a lesson carries inside it."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.limits import require
from core.model.dataset import CLASS_NAMES, Dataset
from core.progress import report_progress
from gui.files.scene_file import checked_tickets

_ROWS = 4096  # written at a time, so that a thread can be cancelled


class Points(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """`points` has a line for each: its coordinates, its class, and its ticket if those are not the usual ones."""

    features: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    classes: tuple[str, str] = CLASS_NAMES
    label: str = ""
    words: tuple[tuple[str, ...], ...] = ()
    scores: bool = False
    stock_names: bool = False
    skipped: Annotated[int, Meta(ge=0)] = 0
    points: str


def written(data: Dataset) -> Points:
    columns = [*data.x.T, data.y.astype(int)]
    if not np.array_equal(data.tickets, Dataset.of(data.x, data.y).tickets):
        columns.append(data.tickets)
    lines: list[str] = []
    for first in range(0, len(data), _ROWS):
        report_progress()
        rows = zip(*(map(repr, column[first : first + _ROWS].tolist()) for column in columns), strict=True)
        lines.append("\n".join(map(" ".join, rows)) + "\n")
    return Points(
        features=data.feature_names,
        classes=data.class_names,
        label=data.label_name,
        words=tuple(words or () for words in data.feature_words),
        scores=data.is_scores,
        stock_names=data.has_stock_names,
        skipped=data.skipped,
        points="".join(lines),
    )


def dataset_of(saved: Points) -> Dataset:
    n = len(saved.features)
    rows = (
        np.loadtxt(saved.points.splitlines(), ndmin=2, comments=None) if saved.points.strip() else np.empty((0, n + 1))
    )
    require(rows.shape[1] in (n + 1, n + 2), "each point needs {n} coordinates and then a class, 0 or 1.", n=n)
    fits = len(saved.words) in (0, n) and all(len(words) in (0, 2) for words in saved.words)
    require(fits, "its words do not match its features.")
    words = tuple((pair[0], pair[1]) if pair else None for pair in saved.words)
    data = Dataset.of(rows[:, :n], rows[:, n], saved.features, saved.classes, saved.skipped, saved.label, words)
    tickets = checked_tickets(rows[:, -1]) if rows.shape[1] > n + 1 else data.tickets
    return replace(data, tickets=tickets, is_scores=saved.scores, has_stock_names=saved.stock_names)
