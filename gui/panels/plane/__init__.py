"""The canvas under its equation."""

from core.scene.frame import Frame
from gui.canvas.canvas import Canvas
from gui.panels.plane.equation import Equation
from gui.panels.plane.weight_bars import WeightBars
from gui.plot.points import MOST_MARKERS
from gui.state.document import Document
from gui.state.session import Session
from gui.state.tools import Tools
from gui.theme import look
from gui.widgets.basic import column, group, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.numbers import counted


class PlanePanel(Panel):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session)
        self.canvas = Canvas(session, tools)
        self.equation = Equation(session)
        self.tally = Readout("Points classified correctly", shade="muted", right=True, room_for="0")
        self.facts = Readout("About the data", 0.86, "muted")
        self._facts_row = group(row((self.facts, 1), margins=(4, 0)))
        self.bars = WeightBars()
        picture = group(column(self._facts_row, (self.bars, 2), (self.canvas, 11), gap=0))
        self.setLayout(column(Figure("Canvas", picture, (self.equation, 1), self.tally)))
        self.canvas.resized.connect(self.refresh)

    def show_frame(self, frame: Frame) -> None:
        scene, trained = frame.scene, len(frame.run.design.y)
        self.equation.show_frame(frame)
        self.canvas.with_symbols = self.equation.names != scene.data.feature_names
        self.canvas.show_frame(frame)
        self.tally.make_room_for(_correct(trained, trained))
        self.tally.set_text(_correct(frame.correct(), trained) if trained else "")
        facts = _facts(frame, self.session.document)
        self.facts.make_lines(2 if len(facts) > 2 or (len(facts) == 2 and self.width() < look.px(560)) else 1)
        self.facts.set_text("  ·  ".join(facts))
        self._facts_row.setVisible(bool(self.facts.text()))
        self.bars.setVisible(scene.settings.degree > 1)
        if scene.settings.degree > 1:
            self.bars.show_frame(frame)
        self.canvas.setAccessibleDescription(
            f"{counted(len(scene.data), 'point')}; {self.equation.text()}; {self.tally.text()}"
        )


def _correct(right: int, among: int) -> str:
    return f"{right:,} of {among:,} correct"


def _facts(frame: Frame, document: Document) -> list[str]:
    scene, held = frame.scene, len(frame.run.design.held_out_y)
    extra = len(scene.data) - document.rows if document.rows else 0
    facts = {
        "Standardized; equation in original units": scene.settings.standardize,
        f"{counted(scene.data.skipped, 'incomplete row')} left out": scene.data.skipped,
        f"{counted(abs(extra), 'point')} {'more' if extra > 0 else 'fewer'} than the table": extra,
        f"Held out (hollow): {_correct(frame.correct(held_out=True), held) if held else ''}": held,
        "Too few points to hold any out": scene.settings.held_out and not held,
        "Drawn as a density": len(scene.data) > MOST_MARKERS,
    }
    return [fact for fact, holds in facts.items() if holds]
