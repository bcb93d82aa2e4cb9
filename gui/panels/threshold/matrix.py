"""The confusion matrix, whose cells light up their points, and the metrics made from it."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from core.decisions.threshold import Metric
from core.scene.frame import Frame
from core.scene.scene import Cell
from gui.guard import guarded
from gui.plot.ink import text_width
from gui.state.session import Session
from gui.theme import color, look
from gui.widgets.basic import column, named, tip
from gui.widgets.readout import Readout
from gui.words.metrics import METRIC_FORMULAS, METRIC_NAMES
from gui.words.numbers import DASH
from gui.words.templates import tr

_CELLS: dict[Cell, tuple[int, int, str]] = {
    "tn": (0, 0, "True negatives"),
    "fp": (0, 1, "False alarms"),
    "fn": (1, 0, "Misses"),
    "tp": (1, 1, "True positives"),
}


@guarded
class CellButton(QAbstractButton):
    def __init__(self, session: Session, cell: Cell) -> None:
        super().__init__()
        self._session, self._cell = session, cell
        self._chosen: Cell | None = None  # what stays lit once the pointer leaves
        self.count, self.lit = "", False
        named(
            self,
            _CELLS[cell][2],
            tr("{name} ({letters}): click to keep these points lit", name=_CELLS[cell][2], letters=cell.upper()),
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.clicked.connect(self._choose)

    def show_count(self, count: str, lit: bool) -> None:
        if (count, lit) != (self.count, self.lit):
            self.count, self.lit = count, lit
            self.setAccessibleDescription(count)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(40), look.px(24))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._chosen = self._session.scene.view.cell
        self._session.adjust_view(cell=self._cell)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.adjust_view(cell=self._chosen)

    def _choose(self) -> None:
        kept = self._chosen if self.underMouse() else self._session.scene.view.cell
        self._chosen = None if kept == self._cell else self._cell
        self._session.adjust_view(cell=self._chosen)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, box = look.colors, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        size = min(1.6, 0.92 * box.width() / max(text_width(self.count, look.font()), 1), box.height() / look.px(18))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self.hasFocus() or self.lit:
                painter.setPen(QPen(color(colors.text if self.hasFocus() else colors.accent), 2))
            painter.setBrush(color(colors.good_wash if self._cell[0] == "t" else colors.bad_wash))
            painter.drawRoundedRect(box, look.px(6), look.px(6))
            name = _CELLS[self._cell][2].lower()
            if (
                self._cell[0] == "f"
                and text_width(name, look.font(0.76)) < box.width() - 2
                and box.height() > look.px(44)
            ):
                painter.setFont(look.font(0.76))
                painter.setPen(color(colors.muted))
                painter.drawText(
                    box.adjusted(0, 0, 0, -2), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, name
                )
            painter.setPen(color(colors.text))
            painter.setFont(look.font(max(size, 0.5)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.count)


class Matrix(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cells = {cell: CellButton(session, cell) for cell in _CELLS}
        self.says = [Readout(tr("Predicted class {k}", k=k), 0.86, f"class_{k}", centred=True) for k in range(2)]
        self.truths = [Readout(tr("True class {k}", k=k), 0.86, f"class_{k}", right=True) for k in range(2)]
        self.metrics = {
            metric: Readout(METRIC_NAMES[metric], 0.93, whole=partial(self._fraction, metric))
            for metric in get_args(Metric)
        }
        cells, metrics = QGridLayout(), QGridLayout()
        cells.setSpacing(3)
        metrics.setVerticalSpacing(0)
        metrics.setHorizontalSpacing(12)
        for k in range(2):
            cells.addWidget(self.says[k], 0, k + 1)
            cells.addWidget(self.truths[k], k + 1, 0)
        for cell, (truth, said, _) in _CELLS.items():
            cells.addWidget(self.cells[cell], truth + 1, said + 1)
        cells.addWidget(
            corner := Readout("Rows are what a point is, columns what the model says", 0.86, "muted", right=True), 0, 0
        )
        corner.set_text("true ↓ said →")
        for k in range(3):
            cells.setColumnStretch(k, 1)
        for k, metric in enumerate(("precision", "recall", "accuracy", "specificity", "f1")):
            metrics.addWidget(self.metrics[metric], k // 2, k % 2)
        self.setLayout(column((cells, 1), metrics, margins=(4, 0)))

    def show_frame(self, frame: Frame) -> None:
        counts = frame.counts
        for k, name in enumerate(frame.scene.data.class_names):
            self.says[k].set_text(name)
            self.truths[k].set_text(name)
        for cell, widget in self.cells.items():
            widget.show_count(f"{int(getattr(counts, cell)):,}", frame.scene.view.cell == cell)
        for metric, readout in self.metrics.items():
            top, bottom = counts.fraction(metric)
            readout.set_text(f"{METRIC_NAMES[metric]} {_ratio(int(top), int(bottom))}")

    def _fraction(self, metric: Metric) -> str:
        frame = self._session.frame
        top, bottom = frame.counts.fraction(metric)
        return tip(f"{METRIC_NAMES[metric]} = {METRIC_FORMULAS[metric]} = {int(top):,} / {int(bottom):,}")


def _ratio(top: int, bottom: int) -> str:
    """Two decimals, or as many as it takes not to pass for 0 or 1."""
    if not bottom:
        return DASH
    places = next(k for k in range(2, 9) if top in (0, bottom) or 0 < round(top / bottom, k) < 1)
    return f"{top / bottom:.{places}f}"
