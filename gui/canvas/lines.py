"""Everything drawn under the points: the shading, the boundary, and the lines it is compared with."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from core.logistic import sigmoid
from core.model.features import Model
from core.scene.frame import Frame
from gui.canvas.field import Field
from gui.canvas.marks import places
from gui.plot.ink import Ink, Legend, Stroke, pin_stroke
from gui.theme import blend, look
from gui.words.numbers import number, probability
from gui.words.run_names import run_names
from gui.words.templates import tr

_TRAIL = 14


def draw_lines(ink: Ink, frame: Frame) -> Legend:
    scene, colors = frame.scene, look.colors
    field = Field(frame.model, ink.axes)
    field.draw_shading(ink, scene.settings.has.probabilities)
    legend: Legend = []
    bold = Stroke(colors.text, 3.2)
    if frame.shifted:
        thin = Stroke(colors.text, 1.4, "dash")
        field.draw_band(ink, 0, frame.cut, colors.accent, 0.16)
        field.draw_lines(ink, 0, thin)
        legend += [(bold, _level_name(scene.threshold)), (thin, _level_name(0.5))]
    if "trail" in scene.view.overlays:
        _draw_trail(ink, frame)
    legend += _draw_references(ink, frame)
    if scene.pins:
        own, *labels = run_names(scene)
        others = [entry for entry in legend if entry[0] != bold]
        legend = [(bold, ", ".join([own, *(text for stroke, text in legend if stroke == bold)])), *others]
        for k, (pin, label) in enumerate(zip(scene.pins, labels, strict=True)):
            if pin.model:
                Field(pin.model, ink.axes, 2).draw_lines(ink, pin.settings.cut(scene.threshold), pin_stroke(k))
                legend.append((pin_stroke(k), label))
    if scene.data.n_features == 1:
        _draw_s_curve(ink, frame)
    field.draw_lines(ink, frame.cut, bold)
    if "weights" in scene.view.overlays:
        _draw_weight_vector(ink, frame, field)
    return legend


def _level_name(p: float) -> str:
    return tr("{p} = {value}", value=probability(p))


def _draw_references(ink: Ink, frame: Frame) -> Legend:
    """The optimum's line and the max-margin line. Where one does not exist, the legend says so."""
    overlays, colors, legend = frame.scene.view.overlays, look.colors, Legend()
    if not frame.diagnosis:
        return legend
    if "optimum" in overlays:
        stroke = Stroke(colors.good, 2.4, "dash")
        if frame.optimum:
            Field(frame.optimum.model, ink.axes).draw_lines(ink, frame.cut, stroke)
        legend.append((stroke, "optimum" if frame.optimum else "no optimum exists"))
    if "max-margin" in overlays:
        stroke, margin = Stroke(colors.accent, 2.4, "dash-dot"), frame.max_margin
        if margin:
            field = Field(frame.scene.problem.model(margin.theta), ink.axes)
            field.draw_lines(ink, 0, stroke)
            for side in (-1, 1):
                field.draw_lines(ink, side, Stroke(colors.accent, 1.2, "dot"))
            for x, y in zip(*places(frame.scene.data, frame.support_points[:60]), strict=True):
                ink.dot(ink.axes.point(x, y), blend(colors.paper, colors.accent, 0.55), 12)
        legend.append((stroke, "max margin, with its support points" if margin else "no max-margin line"))
    return legend


def _draw_trail(ink: Ink, frame: Frame) -> None:
    """Earlier boundaries, evenly spaced in the logarithm of the step, as the line's travel is."""
    offset = frame.iterate.offset
    growth = max(1.35, (offset + 1) ** (1 / (2 * _TRAIL)))
    earlier = sorted({0, *(int(1.35**k) for k in range(0, 64, round(math.log(growth, 1.35))))})
    steps = [step for step in earlier if step < offset][-2 * _TRAIL :]
    for age, step in enumerate(steps):
        model = frame.model_at(step)
        shade = blend(look.colors.paper, look.colors.text, round(0.25 + 0.4 * (age + 1) / len(steps), 2))
        Field(model, ink.axes, 3).draw_lines(ink, frame.cut, Stroke(shade, 1.0))


def _draw_s_curve(ink: Ink, frame: Frame) -> None:
    x = np.linspace(ink.axes.x.low, ink.axes.x.high, int(ink.rect.width()))
    z = frame.model.scores(x[:, None])
    if frame.has.probabilities:
        ink.level(frame.scene.threshold, Stroke(look.colors.muted, 1.2, "dot"))
    heights = sigmoid(z) if frame.has.probabilities else (z >= 0).astype(float)
    ink.curve(x, heights, Stroke(look.colors.accent, 3.2))


def _draw_weight_vector(ink: Ink, frame: Frame, field: Field) -> None:
    """From the middle of the p = 0.5 line. To scale where that fits and the axes allow; else its direction."""
    model: Model = frame.model
    if not (field.flat and (lines := field.lines(0))):
        return
    slope, rect = field.slope(field.z), ink.rect
    norm, longest = model.norm, 0.42 * min(rect.width(), rect.height())
    true_length = norm * rect.width() / ink.axes.x.length
    to_scale = frame.scene.view.equal_scales and look.px(20) <= true_length <= longest
    way = QPointF(slope.real / abs(slope), slope.imag / abs(slope))
    start = QPointF(*lines[0].mean(axis=0))
    end = start + way * min(max(true_length, look.px(20) if to_scale else look.px(44)), longest)
    ink.arrow(start, end, Stroke(look.colors.accent, 3))
    text = tr("{w}") if to_scale else tr("{w}, of length {norm} (not to scale)", norm=number(norm, 3))
    ink.label(text, end + way * 4, (0.5 - way.x() / 2, 0.5 - way.y() / 2), look.colors.accent, bold=True, plate=True)
