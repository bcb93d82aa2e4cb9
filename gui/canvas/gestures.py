"""What a press on the canvas turns into. Each gesture is told where the pointer goes, in pixels, and when it lifts."""

import cmath
import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from core.arrays import Bools, Floats, Ints
from core.model.dataset import Dataset
from core.model.polynomial import Coordinates, Model
from core.scene import edits
from core.scene.frame import Frame
from core.scene.surface import Surface
from gui.canvas.field import FlatField
from gui.canvas.marks import positions
from gui.plot.axes import Axes
from gui.state.session import Session
from gui.theme import look
from gui.words.templates import tr


def brush_radius(tool: str) -> float:
    return look.stroke * (42 if tool == "spray" else 18)


def distances(data: Dataset, axes: Axes, pixel: QPointF, radius: float) -> tuple[Ints, Floats]:
    """The points within `radius` pixels, and how far each is."""
    x, y = positions(data)
    (left, top), (right, bottom) = (axes.data_at(pixel + QPointF(side, side)) for side in (-radius, radius))
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    apart = np.hypot(axes.px(x[near]) - pixel.x(), axes.py(y[near]) - pixel.y())
    return near[apart <= radius], apart[apart <= radius]


def point_under(data: Dataset, axes: Axes, pixel: QPointF) -> int | None:
    near, apart = distances(data, axes, pixel, 11 * look.stroke)
    return int(near[len(apart) - 1 - apart[::-1].argmin()]) if len(near) else None  # of equals, the one on top


def coordinates(axes: Axes, pixel: QPointF, data: Dataset) -> list[float]:
    """The place under a pixel, with no more digits than a pixel can tell: short enough to check by hand."""
    steps = axes.x.length / axes.rect.width(), axes.y.length / axes.rect.height()
    place = np.clip(axes.data_at(pixel), 0, 1).tolist() if data.is_scores else axes.data_at(pixel)
    return [
        float(place[j] > 0.5) if data.words_of(j) else round(place[j], -math.floor(math.log10(steps[j])))
        for j in range(data.n_features)
    ]


def boundary_segment(frame: Frame, axes: Axes) -> QLineF | None:
    """The visible part of a straight boundary."""
    lines = FlatField(frame.model, axes).lines(frame.cut) if frame.model.is_flat and frame.shows("boundary") else []
    return QLineF(*lines[0][0], *lines[0][-1]) if lines and (lines[0][0] != lines[0][-1]).any() else None


def grip_on(segment: QLineF | None, pixel: QPointF) -> float | None:
    """How far along the segment the pointer is, from 0 to 1, if it is on it."""
    if segment is None:
        return None
    offset = pixel - segment.p1()
    place = complex(offset.x(), offset.y()) / complex(segment.dx(), segment.dy())
    return place.real if abs(place.imag) * segment.length() <= 9 * look.stroke else None


class Gesture:
    lifted: int | None = None  # the point being carried

    def __init__(self, session: Session, axes: Axes, start: QPointF) -> None:
        self.session, self.axes, self.start = session, axes, start
        session.begin_gesture()

    def follow(self, pixel: QPointF) -> None:
        self.session.drag(lambda: self.move(pixel))

    def move(self, pixel: QPointF) -> None:
        raise NotImplementedError


class Pan(Gesture):
    def move(self, pixel: QPointF) -> None:
        (x0, y0), (x1, y1) = self.axes.data_at(self.start), self.axes.data_at(pixel)
        x, y = self.axes.x, self.axes.y
        self.session.adjust_view(bounds=(x.low + x0 - x1, x.high + x0 - x1, y.low + y0 - y1, y.high + y0 - y1))


class Carry(Gesture):
    def __init__(self, session: Session, axes: Axes, start: QPointF, point: int) -> None:
        super().__init__(session, axes, start)
        self.lifted = self._point = point
        x, y = positions(session.scene.data, slice(point, point + 1))
        self._grip = axes.point(x[0], y[0]) - start

    def move(self, pixel: QPointF) -> None:
        inside = _within(self.axes, pixel + self._grip)
        self.session.edit_points(
            tr("Move point"), lambda data: data.moved(self._point, coordinates(self.axes, inside, data))
        )


class CarryCase(Gesture):
    def move(self, pixel: QPointF) -> None:
        scene = self.session.scene
        case = tuple(coordinates(self.axes, _within(self.axes, pixel), scene.data))
        self.session.adjust_view(case=case, bounds=scene.bounds)  # the view must not follow it


def _within(axes: Axes, at: QPointF) -> QPointF:
    rect = axes.rect
    return QPointF(min(max(at.x(), rect.left()), rect.right()), min(max(at.y(), rect.top()), rect.bottom()))


class Spray(Gesture):
    def __init__(self, session: Session, axes: Axes, start: QPointF, label: bool) -> None:
        super().__init__(session, axes, start)
        self._label, self._data = label, session.scene.data
        self._random = np.random.default_rng([session.scene.settings.seed, len(session.scene.data)])
        self._drops: list[list[float]] = []
        self._last: QPointF | None = None
        self._pointer = start

    def move(self, pixel: QPointF) -> None:
        """A drop for every few pixels of travel, and one each time it is told of the same place."""
        stirred, self._pointer = pixel != self._pointer, pixel
        if stirred and self._last is not None and QLineF(self._last, pixel).length() < 9:
            return
        for dx, dy in self._random.normal(scale=brush_radius("spray") / 2, size=(5 if self._last is None else 1, 2)):
            if self.axes.rect.contains(drop := pixel + QPointF(dx, dy)):
                self._drops.append(coordinates(self.axes, drop, self._data))
        self._last = pixel
        if self._drops:
            self.session.edit_points(
                tr("Spray"), lambda data: data.added(self._drops, [self._label] * len(self._drops))
            )


class Erase(Gesture):
    def __init__(self, session: Session, axes: Axes, start: QPointF) -> None:
        super().__init__(session, axes, start)
        self._data, self._last = session.scene.data, start
        self._keep: Bools = np.ones(len(self._data), dtype=bool)

    def move(self, pixel: QPointF) -> None:
        path, radius, before = QLineF(self._last, pixel), brush_radius("erase"), self._keep.sum()
        for fraction in np.linspace(
            1, 0, int(path.length() / radius) + 1, endpoint=False
        ):  # a fast stroke leaves no gaps
            self._keep[distances(self._data, self.axes, path.pointAt(fraction), radius)[0]] = False
        self._last = pixel
        if self._keep.sum() < before:
            self.session.edit_points(tr("Erase points"), lambda data: data.keeping(self._keep))


class MoveLine(Gesture):
    """Slides the boundary by its middle, or turns it by an end. Training then starts from it."""

    def __init__(self, session: Session, axes: Axes, start: QPointF, segment: QLineF, grip: float) -> None:
        super().__init__(session, axes, start)
        self._model, self._cut = session.frame.model, session.frame.cut
        self._pivot, self._turns = segment.center(), abs(grip - 0.5) > 1 / 6 and session.scene.data.n_features > 1

    def move(self, pixel: QPointF) -> None:
        axes, (_, *weights) = self.axes, self._model.coefficients
        per_pixel = axes.x.length / axes.rect.width(), -axes.y.length / axes.rect.height()
        slope = complex(*(weight * unit for weight, unit in zip(weights, per_pixel, strict=False)))
        through = self._pivot
        if self._turns:
            slope *= cmath.rect(1, -math.radians(QLineF(through, self.start).angleTo(QLineF(through, pixel))))
        else:
            through = through + pixel - self.start
        turned = np.array([slope.real / per_pixel[0], slope.imag / per_pixel[1]])[: len(weights)]
        about_the_pivot = Coordinates(np.array(axes.data_at(through)[: len(weights)]), np.ones(len(weights)))
        line = Model(self._model.terms, np.append(self._cut, turned), about_the_pivot)
        self.session.edit(
            tr("Move the line"), lambda scene: edits.restarted(scene, restart=edits.start_on(line, scene.problem))
        )


class Turn(Gesture):
    """Turns the surface, from wherever it is seen now."""

    def __init__(self, session: Session, axes: Axes, start: QPointF) -> None:
        super().__init__(session, axes, start)
        self._from = Surface(session.frame)

    def follow(self, pixel: QPointF) -> None:
        degrees = (pixel - self.start) * 0.4
        turn, tilt = self._from.turn - degrees.x(), self._from.tilt + degrees.y()
        self.session.adjust_view(turn=(turn + 180) % 360 - 180, tilt=min(max(tilt, 0.0), 90.0), edge_on=False)
