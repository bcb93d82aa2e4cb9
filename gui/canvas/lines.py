"""Everything drawn under the points: the shading, the boundary, and the lines it is compared with."""

import math

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF

from core.arrays import Floats
from core.logistic import logit, sigmoid
from core.model.polynomial import Model
from core.scene.frame import Frame
from gui.canvas import key
from gui.canvas.field import Field, FlatField, field_of
from gui.canvas.marks import positions
from gui.plot.ink import Ink, Stroke, pin_stroke, text_width
from gui.theme import blend, look
from gui.words.names import feature_names, shortened
from gui.words.notation import weights_name
from gui.words.numbers import grouped, number
from gui.words.templates import tr

_TRAIL = 14
_CONTOURS = (0.5, 0.1, 0.9, 0.3, 0.7, 0.01, 0.99)  # where labels crowd, the first have the room


def draw_lines(ink: Ink, frame: Frame) -> None:
    scene, overlays = frame.scene, frame.scene.view.overlays
    if not frame.shows("boundary"):
        return
    field = field_of(frame.model, ink.axes)
    field.draw_shading(ink, frame.has.probabilities)
    if frame.shifted:
        field.draw_band(ink, 0, frame.cut, look.colors.accent, 0.16)
        field.draw_lines(ink, 0, key.even_odds_stroke())
    if "contours" in overlays and frame.has.probabilities:
        _draw_contours(ink, field)
    if "trail" in overlays:
        _draw_trail(ink, frame)
    if "optimum" in overlays and (optimum := frame.shown_optimum) and optimum.model:
        field_of(optimum.model, ink.axes).draw_lines(ink, frame.cut, key.optimum_stroke())
    if "max-margin" in overlays:
        _draw_max_margin(ink, frame)
    for k, pin in enumerate(scene.pins):
        if pin.model:
            field_of(pin.model, ink.axes, 2).draw_lines(ink, pin.settings.cut(scene.threshold), pin_stroke(k))
    if scene.data.n_features == 1:
        for limit in (0, 1) if "least-squares" in overlays else ():  # those that its line crosses
            ink.level(limit, Stroke(look.colors.border, 1))
        _draw_band(ink, frame)
        _draw_s_curve(ink, frame)
    field.draw_lines(ink, frame.cut, key.boundary_stroke())
    if "least-squares" in overlays:
        _draw_least_squares(ink, frame)
    if "contours" in overlays and frame.has.probabilities:
        _label_contours(ink, field)
    if scene.data.n_features == 1 and not scene.data.words_of(0):
        _label_cutoffs(ink, frame)
    if "weights" in overlays:
        _draw_weight_vector(ink, frame, field)


def _draw_least_squares(ink: Ink, frame: Frame) -> None:
    """With one feature, the fitted values. With two, where they equal the threshold."""
    if not (frame.has_least_squares and (fit := frame.least_squares())):
        return
    stroke = key.least_squares_stroke()
    if fit.n_features > 1:
        field_of(fit, ink.axes).draw_lines(ink, frame.scene.threshold if frame.has.probabilities else 0.5, stroke)
        return
    x = np.linspace(ink.axes.x.low, ink.axes.x.high, int(ink.rect.width()))
    ink.curve(x, fit.scores(x[:, None]), stroke)


def _draw_contours(ink: Ink, field: Field) -> None:
    for p in _CONTOURS:
        field.draw_lines(ink, logit(p), key.contour_stroke())


def _label_contours(ink: Ink, field: Field) -> None:
    """Near an end, where points are fewest, or further along if another label is there."""
    taken: list[QRectF] = []
    box = QRectF(0, 0, look.px(36), look.px(20))
    for p in _CONTOURS:
        for line in field.lines(logit(p))[:4]:
            along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
            for share in (0.07, 0.93, 0.16, 0.84, 0.3, 0.7, 0.5):
                box.moveCenter(QPointF(*(float(np.interp(share * along[-1], along, each)) for each in line.T)))
                if ink.rect.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(ink.label(number(p), box.center(), size=0.86, plate=True))
                    break


def _draw_max_margin(ink: Ink, frame: Frame) -> None:
    if not frame.max_margin:
        return
    colors, field = look.colors, field_of(frame.scene.problem.model(frame.max_margin.theta), ink.axes)
    field.draw_lines(ink, 0, key.max_margin_stroke())
    for side in (-1, 1):
        field.draw_lines(ink, side, Stroke(colors.accent, 1.2, "dot"))
    for x, y in zip(*positions(frame.scene.data, frame.support_points[:60]), strict=True):
        ink.dot(ink.axes.point(x, y), blend(colors.paper, colors.accent, 0.55), 12)


def _draw_trail(ink: Ink, frame: Frame) -> None:
    """Earlier boundaries, evenly spaced in the logarithm of the step, as the line's travel is."""
    offset = frame.iterate.offset
    growth = max(1.35, (offset + 1) ** (1 / (2 * _TRAIL)))
    earlier = sorted({0, *(int(1.35**k) for k in range(0, 64, round(math.log(growth, 1.35))))})
    steps = [step for step in earlier if step < offset][-2 * _TRAIL :]
    for age, step in enumerate(steps):
        model = frame.model_at(step)
        shade = blend(look.colors.paper, look.colors.text, round(0.25 + 0.4 * (age + 1) / len(steps), 2))
        field_of(model, ink.axes, 3).draw_lines(ink, frame.cut, Stroke(shade, 1.0))


def _draw_band(ink: Ink, frame: Frame) -> None:
    """The best fit's 95% interval for p."""
    if "band" in frame.scene.view.overlays and (optimum := frame.shown_optimum) and optimum.uncertainty:
        x = np.linspace(ink.axes.x.low, ink.axes.x.high, 200)
        low, high = optimum.band(x[:, None])
        ink.area(np.append(x, x[::-1]), np.append(low, high[::-1]), look.colors.accent, key.BAND_ALPHA)


def _label_cutoffs(ink: Ink, frame: Frame) -> None:
    """Each on the side that is called class 1, at a height that the curve and the observed shares leave free there."""
    span, name = ink.axes.x, shortened(feature_names(frame.scene.data)[0], 16)
    in_view = [cutoff for cutoff in frame.cutoffs() if span.low < cutoff[0] < span.high]
    shares, margin = frame.scene.data.shares, QMarginsF(*[5 * look.stroke] * 4)
    squares = map(ink.axes.point, shares.mean, shares.shares)
    taken = [QRectF(at, at) + margin for at in squares]
    for value, above in in_view:
        words = f"{name} {'≥' if above else '≤'} {grouped(value, span.length / 300)}"
        width, height = text_width(words, look.font(0.93, bold=True)) + look.px(8), look.px(19)
        left = ink.axes.px(value) + (6 if above else -6 - width)
        boxes = [QRectF(left, py - height / 2, width, height) for py in ink.axes.py(_clear_of_the_curve(frame))]
        box = next((box for box in boxes if not any(map(box.intersects, taken))), boxes[0])
        taken.append(ink.label(words, box.center(), bold=True, plate=True))


def _clear_of_the_curve(frame: Frame) -> Floats:
    """Heights for the label of a cut, the best first."""
    threshold = frame.scene.threshold if frame.has.probabilities else 0.5
    return np.arange(threshold - 0.12, 0.1, -0.04) if threshold > 0.35 else np.arange(0.42, 0.9, 0.04)


def _draw_s_curve(ink: Ink, frame: Frame) -> None:
    x = np.linspace(ink.axes.x.low, ink.axes.x.high, int(ink.rect.width()))
    z = frame.model.scores(x[:, None])
    if frame.has.probabilities:
        ink.level(frame.scene.threshold, Stroke(look.colors.muted, 1.2, "dot"))
    heights = sigmoid(z) if frame.has.probabilities else frame.says(z).astype(float)
    ink.curve(x, heights, Stroke(look.colors.accent, 3.2))


def _draw_weight_vector(ink: Ink, frame: Frame, field: Field) -> None:
    """From the middle of the p = 0.5 line. To scale where that fits and the axes allow; else its direction."""
    model: Model = frame.model
    if not (isinstance(field, FlatField) and (lines := field.lines(0))):
        return
    way, rect = field.uphill, ink.rect
    norm, longest = model.norm, 0.42 * min(rect.width(), rect.height())
    true_length = norm * rect.width() / ink.axes.x.length
    to_scale = frame.scene.view.equal_scales and look.px(20) <= true_length <= longest
    start = QPointF(*lines[0].mean(axis=0))
    end = start + way * min(max(true_length, look.px(20) if to_scale else look.px(44)), longest)
    ink.arrow(start, end, Stroke(look.colors.accent, 3))
    name = weights_name(model.n_features)
    text = name if to_scale else tr("{name}, of length {length} (not to scale)", name=name, length=number(norm, 3))
    ink.label(text, end + way * 4, (0.5 - way.x() / 2, 0.5 - way.y() / 2), look.colors.accent, bold=True, plate=True)
