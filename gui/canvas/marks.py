"""The points, and what is drawn on top of them."""

import numpy as np
from PySide6.QtCore import QPointF

from core.arrays import Bools, Floats, Ints
from core.model.dataset import Dataset
from core.scene.frame import Frame
from gui.plot.ink import Ink, Stroke
from gui.plot.points import HOLLOW, MOST_MARKERS, RING, draw_density, draw_markers, marker_radius
from gui.theme import look
from gui.words.numbers import number, number_from_log, probability_at
from gui.words.templates import tr

MOST_RINGS = 2000  # among more points than this, rings would hide them


def places(data: Dataset, which: Bools | Ints | slice = slice(None)) -> tuple[Floats, Floats]:
    """Where points are drawn. With one feature, the label is the height."""
    return data.x[:, 0][which], data.x[:, 1][which] if data.n_features > 1 else data.y[which].astype(float)


def draw_points(ink: Ink, frame: Frame, which: Bools | slice = slice(None)) -> None:
    data = frame.scene.data
    x, y = places(data, which)
    pull = frame.pulls[which] if "pull" in frame.scene.view.overlays else None
    if len(data) > MOST_MARKERS and len(x) > MOST_RINGS:
        draw_density(ink, x, y, data.y[which], pull)
    else:
        kinds = data.y[which] + HOLLOW * frame.held_out[which]
        scales = None if pull is None else 0.5 + 1.9 * np.sqrt(pull)
        radius = marker_radius(len(data) if len(x) > 1 else min(len(data), 500))
        draw_markers(ink, ink.axes.px(x), ink.axes.py(y), kinds, radius, scales)


def draw_rings(ink: Ink, frame: Frame) -> bool:
    """Round the misclassified points. Returns whether there are any."""
    data = frame.scene.data
    if len(data) > MOST_RINGS or "pull" in frame.scene.view.overlays:
        return False
    wrong, lit = frame.predicted != data.y, frame.lit_points
    x, y = places(data, wrong if lit is None else wrong & lit)
    ink.painter.setOpacity(1 if len(data) <= 300 else 0.5)  # in a crowd they would merge into a blot
    draw_markers(ink, ink.axes.px(x), ink.axes.py(y), np.full(len(x), RING), marker_radius(len(data)))
    ink.painter.setOpacity(1)
    return len(x) > 0


def draw_chosen(ink: Ink, frame: Frame) -> None:
    """The point picked for the Step tab, and the one that the next step will use."""
    if frame.point is not None and frame.scene.view.tab == "step":
        _single_out(ink, frame.scene.data, frame.point, tr("point {n:,}", n=frame.point + 1), below=False)
    if (in_use := frame.point_in_use) is not None:
        _single_out(ink, frame.scene.data, in_use, tr("next"), below=True)


def _single_out(ink: Ink, data: Dataset, point: int, text: str, below: bool) -> None:
    x, y = places(data, slice(point, point + 1))
    at, radius = ink.axes.point(x[0], y[0]), 16 * look.stroke
    if ink.rect.contains(at):
        ink.ring(at, radius, Stroke(look.colors.accent, 3))
        edge = at + QPointF(0, (radius + 3) * (1 if below else -1))
        ink.label(text, edge, (0.5, 0 if below else 1), look.colors.accent, 0.86, bold=True, plate=True)


def reading_at(frame: Frame, x: float, y: float) -> str:
    """What the model says of a place."""
    z = float(frame.model.scores(np.array([[x, y]])[:, : frame.scene.data.n_features])[0])
    if not frame.has.probabilities:
        return tr("{z} = {score}   says {name}", score=number(z), name=frame.scene.data.class_names[z >= 0])
    odds = f"{number_from_log(z, 3)} : 1" if z >= 0 else f"1 : {number_from_log(-z, 3)}"
    template = "{z} = {score}   odds {odds}   {p} = {chance}"
    return tr(template, score=number(z, 3), odds=odds, chance=probability_at(z))
