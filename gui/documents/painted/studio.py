"""Where exports are painted: plots on no screen, with a look and a size of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from core.scene.scene import Scene
from gui.documents.painted.jobs import Job, within
from gui.documents.painted.pictures import hidden_stage, lay_out
from gui.panels.stage import Stage
from gui.plot.plot import Plot
from gui.theme import Colors, look
from gui.widgets.panel import Panel

T = TypeVar("T")


def in_colors(colors: Colors, job: Job[T]) -> Job[T]:
    """Any job that opens a studio must run in this, or it would take the window's theme and text size."""
    return within(partial(look.borrowed, colors), job)


@contextmanager
def open_studio(scene: Scene, width: float, height: float) -> Iterator["Studio"]:
    with hidden_stage(scene, round(width), round(height), look.style_sheet()) as stage:
        stage.window().setUpdatesEnabled(False)  # or Qt paints every change too, for nobody
        studio = Studio(stage)
        studio.resize(width, height, stacked=height >= width)
        yield studio


class Studio:
    """Once `show`, `go_to` or `settle` has ended, the stage may be painted in that same turn."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.session = stage, stage.session

    def resize(self, width: float, height: float, stacked: bool = False) -> None:
        """`stacked` puts the canvas above the tab."""
        layout, way = self.stage.layout(), QBoxLayout.Direction
        assert isinstance(layout, QBoxLayout)
        layout.setDirection(way.TopToBottom if stacked else way.LeftToRight)
        self.stage.setFixedSize(round(width), round(height))

    def show(self, scene: Scene) -> Job[None]:
        self.session.resume(scene, self.session.stack, self.session.document)
        yield from self.settle()

    def go_to(self, offset: int) -> Job[None]:
        """Or to the end of the run, if that comes first."""
        trainer = self.session.trainer
        self.session.go_to(offset)
        while trainer.offset < min(offset, trainer.end):
            yield None
            self.session.go_to(offset)
        yield from self.settle()

    def settle(self) -> Job[None]:
        self._restyle()
        while not self.stage.settled:
            yield None
            self._restyle()

    def _restyle(self) -> None:
        """Between turns, the widgets have answered their own events in the window's look. Undo that."""
        for widget in self.stage.findChildren(QWidget):
            widget.updateGeometry()
        for _ in range(2):  # what a panel shows depends on its size, and the other way round
            lay_out(self.stage)
            for plot in filter(QWidget.isVisible, self.stage.findChildren(Plot)):
                QApplication.sendEvent(plot, QEvent(QEvent.Type.StyleChange))
            for panel in self.stage.findChildren(Panel):
                panel.refresh()
        lay_out(self.stage)
