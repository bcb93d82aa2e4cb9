"""The contour plot: the landscape, the path across it, the next step and the optimum."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt

from core.arrays import Floats
from core.diagnosis.landscape import Landscape
from core.scene.frame import Frame
from core.scene.surveys import has_huge_design, is_profiled, units_of
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke, pin_stroke
from gui.plot.legend import Legend
from gui.plot.plot import Plot
from gui.theme import blend, color, look
from gui.widgets.basic import tip
from gui.words.marks import whole
from gui.words.notation import parameter_name
from gui.words.numbers import number
from gui.words.templates import tr

_SHORTEST_ARROW, _MOST_MAGNIFIED = 22, 1000
_RAVINE = 12  # with axes to one scale a ravine narrower than this would be a line, so it is stretched to this


class ContourPlot(Plot):
    takes_arrows = True

    def __init__(self) -> None:
        super().__init__("landscape_plot", tr("Contours of the objective"), left_margin=40)
        self.setToolTip(tip(tr("Click to start from here")))
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.landscape: Landscape | None = None
        self.holds_still = False
        self._framed: object = None
        self._box = np.zeros((2, 2))
        self._ground = self.add_layer(self._draw_ground, kept=True)
        self.add_layer(self._draw_run)

    def frame_view(self, frame: Frame, pair: tuple[int, int]) -> tuple[Floats, Floats]:
        """Choose the view and return its corners. It grows in jumps to hold the path and the optimum."""
        self._frame, self._pair, units = frame, list(pair), units_of(frame, pair)
        places = [self._path(), *self._pinned_paths().values()]
        if frame.shown_optimum:
            places.append(frame.shown_optimum.theta[self._pair])
        marks = np.vstack(places).clip(-1e150, 1e150)
        low, high = marks.min(axis=0), marks.max(axis=0)
        room = np.maximum(np.maximum(high - low, 3 * units), 1e-9 * np.abs(high))
        outgrown = (low - 0.04 * room < self._box[0]).any() or (high + 0.04 * room > self._box[1]).any()
        lost = (self._box[1] - self._box[0] > 8 * room).any()
        if self._framed != (frame.design_key, pair) or ((outgrown or lost) and not self.holds_still):
            self._framed, self._box = (frame.design_key, pair), (low + high) / 2 + np.outer([-0.8, 0.8], room)
        title = parameter_name(pair[0])
        if frame.scene.settings.standardize:
            title = tr("{name} (in standardized units)", name=title)
        (left, bottom), (right, top), ratio = *self._box, units[0] / units[1]
        stretch = ratio / min(max(ratio, 1 / _RAVINE), _RAVINE)
        self.show_spans(Span(left, right, title), Span(bottom, top, parameter_name(pair[1])), aspect=stretch)
        creases: Legend = [(_crease_stroke(), tr("L1's crease, at 0"))] if frame.creases[self._pair].any() else []
        passing = [(_hessian_stroke(), tr("Hessian")), (_step_stroke(), tr("next step × {factor}", factor=whole(1000)))]
        self.show_key([*creases, *self._key_entries()], [*creases, *passing])
        return np.array([self.axes.x.low, self.axes.y.low]), np.array([self.axes.x.high, self.axes.y.high])

    def show_landscape(self, landscape: Landscape | None) -> None:
        self.landscape = landscape
        self._ground.depends_on(landscape)
        self.repaint_live()

    def _pixels_a_unit(self) -> Floats:
        axes = self.axes
        return np.array([axes.rect.width() / axes.x.length, -axes.rect.height() / axes.y.length])

    def _next_step(self) -> tuple[Floats, float] | None:
        """In pixels, and how much it must be magnified to be seen. None for one too small to mean anything."""
        frame = self._frame
        if has_huge_design(frame) and (not self.landscape or self.landscape.estimated):
            return None  # it would hold up the first picture, so it comes with the exact one
        move = np.nan_to_num((frame.next_step.after.theta - frame.iterate.theta)[self._pair]).clip(-1e150, 1e150)
        step = move * self._pixels_a_unit()
        length = math.hypot(*step)
        if frame.stop_reason or length * _MOST_MAGNIFIED < _SHORTEST_ARROW:
            return None
        return step, round_up(_SHORTEST_ARROW / length, (1, 3)) if length < _SHORTEST_ARROW else 1

    def _key_entries(self) -> Legend:
        entries: Legend = [(_hessian_stroke(), tr("Hessian"))] if self._frame.scene.view.hessian else []
        if arrow := self._next_step():
            name = tr("next step × {factor}", factor=number(arrow[1])) if arrow[1] > 1 else tr("next step")
            entries.append((_step_stroke(), name))
        return entries

    def _path(self) -> Floats:
        return self._frame.history.path(self._frame.iterate)[:, self._pair]

    def _pinned_paths(self) -> dict[int, Floats]:
        """Of the pinned runs whose parameters mean the same."""
        return {
            k: pin.history.path(pin.iterate)[:, self._pair]
            for k, pin in enumerate(self._frame.scene.pins)
            if pin.history and pin.iterate and self._frame.shares_parameters_with(pin)
        }

    def _optimum_name(self, best: Floats) -> str:
        """The optimum lies in this slice only if the fixed parameters are at theirs."""
        fixed = [k for k in range(len(best)) if k not in self._pair]
        apart = np.abs(best - self._frame.iterate.theta)[fixed]
        if not fixed or is_profiled(self._frame) or apart.max() <= 0.02 * np.abs(best).max():
            return tr("optimum")
        if len(fixed) > 1:
            return tr("optimum, off this slice")
        return tr("optimum, at {name} = {value}", name=parameter_name(fixed[0]), value=number(best[fixed[0]], 3))

    def _draw_ground(self, ink: Ink) -> None:
        if not self.landscape:
            return
        colors, levels = look.colors, self.landscape.levels
        rings = [(ink.axes.px(ring[:, 0]), ink.axes.py(ring[:, 1])) for ring in _smoothed(self.landscape.contours)]
        ink.painter.fillRect(ink.rect, color(colors.paper))
        for k, ring in enumerate(rings):
            ink.pixel_area([ring], blend(colors.paper, colors.accent, round(0.03 + 0.3 * k / len(rings), 3)))
        for ring in rings:
            ink.pixel_curve(*ring, Stroke(blend(colors.paper, colors.accent, 0.62), 1.0))
        for k, draw_line in zip(self._pair, (ink.upright, ink.level), strict=True):
            if self._frame.creases[k]:
                draw_line(0, _crease_stroke())

        # Label every other contour near its top, keeping clear of the path and of the other labels.
        room, path = ink.rect.adjusted(look.px(50), look.px(14), -look.px(30), -look.px(40)), self._path()
        way = np.linspace(0, len(path) - 1, 60).astype(int)
        taken = ink.axes.px(path[way, 0]) + 1j * ink.axes.py(path[way, 1])
        if self._frame.shown_optimum:
            best = ink.axes.point(*self._frame.shown_optimum.theta[self._pair])
            taken = np.append(taken, complex(best.x(), best.y()) + look.px(50) * np.array([-1, 0, 1]))
        for level, gap, (px, py) in zip(levels[::2], np.abs(np.gradient(levels))[::2], rings[::2], strict=True):
            free = (px > room.left()) & (px < room.right()) & (py > room.top()) & (py < room.bottom())
            free &= np.abs((px + 1j * py)[:, None] - taken).min(axis=1) > look.px(44)
            if free.any():
                k = int(np.where(free, py + 0.2 * px, np.inf).argmin())
                digits = min(max(2, math.ceil(math.log10(level / max(gap, 1e-300))) + 2), 8)
                ink.label(number(level, digits), QPointF(px[k], py[k]), shade=colors.muted, size=0.8, plate=True)
                taken = np.append(taken, complex(px[k], py[k]))
        if self.landscape.estimated:
            corner = ink.rect.topRight() + QPointF(-look.px(4), look.px(4))
            ink.label(tr("estimate"), corner, (1, 0), colors.text, bold=True, plate=True)

    def _draw_run(self, ink: Ink) -> None:
        frame, colors, pair = self._frame, look.colors, self._pair
        for k, path in self._pinned_paths().items():
            ink.curve(path[:, 0], path[:, 1], pin_stroke(k)._replace(width=1.8, dash="solid"))
            ink.dot(ink.axes.point(*path[-1]), pin_stroke(k).color, 4.5)
        path = self._path()
        ink.curve(path[:, 0], path[:, 1], Stroke(colors.text, 2.0))
        here = ink.axes.point(*path[-1])
        if frame.shown_optimum:
            best, arm = ink.axes.point(*frame.shown_optimum.theta[pair]), 6 * look.stroke
            for lean in (-arm, arm):
                ink.line(best - QPointF(arm, lean), best + QPointF(arm, lean), Stroke(colors.good, 3))
        if frame.scene.view.hessian and self.landscape and self.landscape.hessian.any():
            outline = self.landscape.ellipse * self._pixels_a_unit()
            outline *= 0.17 * min(ink.rect.width(), ink.rect.height()) / np.hypot(*outline.T).max()
            ink.pixel_curve(here.x() + outline[:, 0], here.y() + outline[:, 1], _hessian_stroke())
        ink.dot(here, colors.text)
        if arrow := self._next_step():
            (step, magnified), length = arrow, math.hypot(*arrow[0])
            ink.arrow(here, here + QPointF(*step / length) * min(length * magnified, 5000), _step_stroke())
        if frame.shown_optimum:
            above = here.y() > best.y() + 3  # on the side away from the current point
            at, name = best + QPointF(0, 1.6 * (-arm if above else arm)), self._optimum_name(frame.shown_optimum.theta)
            ink.label(name, at, (0.5, above), colors.good, 0.86, plate=True)


def _hessian_stroke() -> Stroke:
    return Stroke(look.colors.classes[1], 1.8, "dash")


def _crease_stroke() -> Stroke:
    return Stroke(look.colors.muted, 1.4, "dot")


def _step_stroke() -> Stroke:
    return Stroke(look.colors.bad, 2.6)


def _smoothed(contours: Floats) -> Floats:
    """Closed, with each corner cut once (Chaikin's rule)."""
    following = np.roll(contours, -1, axis=1)
    cut = np.stack([0.75 * contours + 0.25 * following, 0.25 * contours + 0.75 * following], axis=2).reshape(
        len(contours), -1, 2
    )
    return np.concatenate([cut, cut[:, :1]], axis=1)
