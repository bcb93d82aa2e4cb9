"""What the Threshold tab's plots share: dragging in one, or its arrow keys, moves the threshold."""

from PySide6.QtCore import QPointF, Qt

from core.scene.frame import Frame
from gui.plot.ink import Ink
from gui.plot.plot import Plot
from gui.state.session import Session
from gui.state.sweep import nudged
from gui.theme import look
from gui.widgets.basic import tip
from gui.words.templates import tr


class HandlePlot(Plot):
    takes_arrows = True

    def __init__(self, session: Session, name: str, title: str, left_margin: float = 30) -> None:
        super().__init__(name, title, left_margin=left_margin)
        self.session = session
        self.frame: Frame = session.frame
        self.setToolTip(tip(tr("Drag to move the threshold")))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.dragged.connect(lambda x, y: self._move_to(self.threshold_at(x, y)))
        self.nudged.connect(lambda right, up: self._move_to(nudged(session.scene.threshold, right + up)))

    def threshold_at(self, x: float, y: float) -> float:
        """For a plot with the threshold, from 0 to 1, along its foot."""
        return round(min(max(x, 0.0), 1.0), 2 if 0.02 < x < 0.98 else 3)

    def shows_an_estimate(self) -> bool:
        return self.frame.ranking.estimated

    def draw_caveat(self, ink: Ink) -> None:
        """In the plot itself, so that it is there when the plot is enlarged or copied."""
        if self.shows_an_estimate():
            at = QPointF(ink.rect.right() - 2, ink.rect.center().y() + ink.rect.height() / 5)
            ink.label(tr("estimate"), at, (1, 0.5), look.colors.muted, 0.86, plate=True)

    def _move_to(self, threshold: float) -> None:
        if self.frame.has.probabilities:
            self.session.adjust(threshold=threshold)
