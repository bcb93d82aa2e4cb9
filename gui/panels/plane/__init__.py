"""The canvas under its equation."""

import numpy as np
from PySide6.QtCore import QRectF

from core.frame import Frame
from gui.canvas.canvas import Canvas
from gui.plot.axes import Span, round_up
from gui.plot.ink import Ink, Stroke
from gui.plot.plot import Plot
from gui.plot.points import MOST_MARKERS
from gui.state.session import Session
from gui.state.tools import Tools
from gui.text import counted, equation, number
from gui.theme import color, look
from gui.widgets.basic import column, group, row, tip
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout


class PlanePanel(Panel):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session)
        self.canvas = Canvas(session, tools)
        self.equation = Readout("Equation", 1.25, whole=lambda: tip(self._equation(session.frame, most=99, digits=10)))
        self.tally = Readout("Points classified correctly", shade="muted", right=True, room_for="0")
        self.facts = Readout("About the data", 0.86, "muted")
        self._facts_row = group(row((self.facts, 1), margins=(4, 0)))
        self.bars = WeightBars()
        picture = group(column(self._facts_row, (self.bars, 2), (self.canvas, 11), gap=0))
        self.setLayout(column(Figure("Canvas", picture, (self.equation, 1), self.tally)))

    def show_frame(self, frame: Frame) -> None:
        scene, trained = frame.scene, len(frame.run.design.y)
        self.canvas.show_frame(frame)
        self.equation.set_text(self._equation(frame))
        self.tally.make_room_for(_correct(trained, trained))
        self.tally.set_text(_correct(frame.correct(), trained) if trained else "")
        self.facts.set_text("  ·  ".join(_facts(frame)))
        self._facts_row.setVisible(bool(self.facts.text()))
        self.bars.setVisible(scene.settings.degree > 1)
        if scene.settings.degree > 1:
            self.bars.show_frame(frame)
        self.canvas.setAccessibleDescription(
            f"{counted(len(scene.data), 'point')}; {self.equation.text()}; {self.tally.text()}"
        )

    def _equation(self, frame: Frame, most: int = 3, digits: int | None = None) -> str:
        return equation(frame.moment.model, frame.scene.data, frame.scene.settings.probabilistic, most, digits)


class WeightBars(Plot):
    """Every weight of a curved model, as descent sees it."""

    def __init__(self) -> None:
        super().__init__("weight_bars", "Weights as bars", grid=False, left_margin=26)
        self._weights = np.zeros(0)
        self.add_layer(self._draw)

    def show_frame(self, frame: Frame) -> None:
        self._weights = frame.position.theta[1:]
        top, terms = round_up(max(np.abs(self._weights).max(), 1e-9), (1, 2, 5)), frame.run.design.features.terms[1:]
        if len(terms) <= 9:
            names = dict(enumerate(frame.scene.problem.term_names))
        else:
            degrees = np.array([len(term) for term in terms])
            names = {np.flatnonzero(degrees == d).mean(): "degree 1" if d == 1 else str(d) for d in np.unique(degrees)}
        heights = Span(-top, top, ticks=((-top, number(-top)), (top, number(top))))
        self.show_spans(Span(-0.6, len(terms) - 0.4, ticks=tuple(names.items())), heights)
        self.setAccessibleDescription(f"{len(terms)} weights, none larger than {number(top)} in size")

    def _draw(self, ink: Ink) -> None:
        for k, weight in enumerate(self._weights.tolist()):
            bar = QRectF(ink.axes.point(k - 0.38, 0), ink.axes.point(k + 0.38, weight)).normalized()
            ink.painter.fillRect(bar, color(look.colors.classes[weight > 0]))
        ink.level(0, Stroke(look.colors.muted, 1))


def _correct(right: int, among: int) -> str:
    return f"{right:,} of {among:,} correct"


def _facts(frame: Frame) -> list[str]:
    data, held = frame.scene.data, len(frame.run.design.held_y)
    facts = {
        "Standardized (the equation is in the data's units)": frame.scene.settings.standardize,
        f"{counted(data.skipped, 'row')} left out for missing values": data.skipped,
        f"Held out (hollow): {_correct(frame.correct(held_out=True), held) if held else ''}": held,
        "Drawn as a density": len(data) > MOST_MARKERS,
    }
    return [fact for fact, holds in facts.items() if holds]
