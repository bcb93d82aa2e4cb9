"""Every weight of a curved or sparse model, as descent sees it."""

import numpy as np
from PySide6.QtCore import QRectF

from core.model.dataset import symbols
from core.model.polynomial import term_name
from core.scene.frame import Frame
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.plot import Plot
from gui.theme import color, look
from gui.words.numbers import number
from gui.words.templates import tr


class WeightBars(Plot):
    def __init__(self) -> None:
        super().__init__("weight_bars", tr("Weights as bars"), grid=False, left_margin=26)
        self._weights = np.zeros(0)
        self._zeros: list[int] = []  # the weights that an L1 penalty has made exactly 0
        self.add_layer(self._draw)

    def show_frame(self, frame: Frame) -> None:
        self._weights = frame.iterate.theta[1:]
        is_sparse = frame.scene.settings.l1_in_force and frame.shows("numbers")
        self._zeros = np.flatnonzero(self._weights == 0).tolist() if is_sparse else []
        top, terms = round_up(np.abs(self._weights).max() or 1), frame.model.terms[1:]
        if len(terms) <= 9:
            names = {k: term_name(term, symbols(frame.scene.data.n_features)) for k, term in enumerate(terms)}
        else:
            degrees = np.array([len(term) for term in terms])
            names = {
                np.flatnonzero(degrees == d).mean(): tr("degree {n}", n=d) if d == degrees[-1] else str(d)
                for d in np.unique(degrees)
            }
        heights = Span(-top, top, ticks=((-top, number(-top)), (top, number(top))))
        self.show_spans(Span(-0.6, len(terms) - 0.4, ticks=tuple(names.items())), heights)
        self.setAccessibleDescription(tr("{n} weights, none larger than {top} in size", n=len(terms), top=number(top)))

    def _draw(self, ink: Ink) -> None:
        for k, weight in enumerate(self._weights.tolist()):
            bar = QRectF(ink.axes.point(k - 0.38, 0), ink.axes.point(k + 0.38, weight)).normalized()
            ink.painter.fillRect(bar, color(look.colors.classes[weight > 0]))
        ink.level(0, Stroke(look.colors.muted, 1))
        for k in self._zeros:
            ink.ring(ink.axes.point(k, 0), 3 * look.stroke, Stroke(look.colors.accent, 1.5))
