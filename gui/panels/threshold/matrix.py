"""The confusion matrix, whose cells light up their points, and the metrics made from it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from core.decisions.confusion import Confusion
from core.decisions.prevalence import at_prevalence
from core.phrases import Phrase
from core.scene.frame import Frame
from core.scene.scene import Cell
from gui.guard import guarded
from gui.panels.threshold.curves import metric_stroke
from gui.plot.ink import Stroke, text_width
from gui.state.session import Session
from gui.theme import color, look
from gui.widgets.basic import column, named, row, tip
from gui.widgets.readout import Readout
from gui.words.marks import whole, with_local_marks
from gui.words.metrics import METRIC_HINTS, METRIC_NAMES
from gui.words.names import class_names
from gui.words.numbers import ratio
from gui.words.templates import tr

_CELLS: dict[Cell, tuple[int, int, str]] = {
    "tn": (0, 0, Phrase("True negatives")),
    "fp": (0, 1, Phrase("False alarms")),
    "fn": (1, 0, Phrase("Misses")),
    "tp": (1, 1, Phrase("True positives")),
}

_LETTERS = {"tn": Phrase("TN"), "fp": Phrase("FP"), "fn": Phrase("FN"), "tp": Phrase("TP")}


@guarded
class CellButton(QAbstractButton):
    def __init__(self, session: Session, cell: Cell) -> None:
        super().__init__()
        self._session, self._cell = session, cell
        self._chosen: Cell | None = None  # what stays lit once the pointer leaves
        self.count, self.lit = "", False
        named(
            self,
            tr(_CELLS[cell][2]),
            tr("{name} ({letters}): click to keep these points lit", name=_CELLS[cell][2], letters=_LETTERS[cell]),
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
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self.hasFocus() or self.lit:
                painter.setPen(QPen(color(colors.text if self.hasFocus() else colors.accent), 2))
            painter.setBrush(color(colors.good_wash if self._cell[0] == "t" else colors.bad_wash))
            painter.drawRoundedRect(box, look.px(6), look.px(6))
            if self._cell in ("fp", "fn"):
                box = self._paint_name(painter, box)
            across = 0.92 * box.width() / max(text_width(self.count, look.font()), 1)
            size = min(1.6, across, self.height() / look.px(28), box.height() / look.px(14))
            painter.setPen(color(colors.text))
            painter.setFont(look.font(max(size, 0.5)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.count)

    def _paint_name(self, painter: QPainter, box: QRectF) -> QRectF:
        """Of a kind of mistake, under its count if there is room. Returns the room that is left."""
        name, is_tall = self.accessibleName().lower(), box.height() >= look.px(30)
        font = look.font(0.76 if is_tall else 0.68)
        if text_width(name, font) >= box.width() - 2 or box.height() < look.px(23):
            return box
        painter.setFont(font)
        painter.setPen(color(look.colors.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, name)
        return box.adjusted(0, 0, 0, -look.px(10))


class Matrix(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cells = {cell: CellButton(session, cell) for cell in _CELLS}
        self.says = [Readout(tr("Predicted class {k}", k=k), 0.86, f"class_{k}", centred=True) for k in range(2)]
        self.truths = [Readout(tr("True class {k}", k=k), 0.86, f"class_{k}", right=True) for k in range(2)]
        self.true_totals = [Readout(tr("All of class {k}", k=k), 0.93, "muted", centred=True) for k in range(2)]
        self.said_totals = [Readout(tr("All called class {k}", k=k), 0.93, "muted", centred=True) for k in range(2)]
        self.total, self.whose = (
            Readout(tr("All"), 0.93, "muted", centred=True),
            Readout(tr("Of whom"), 0.86, "muted", right=True),
        )
        for name in (*self.says, *self.truths):
            name.is_a_name = True
        corner = Readout(tr("Rows are what a point is, columns what the model says"), 0.86, "muted", right=True)
        corner.set_text(tr("true ↓ said →"))
        cells = QGridLayout()
        cells.setSpacing(2)
        for k in range(2):
            cells.addWidget(self.says[k], 0, k + 1)
            cells.addWidget(self.said_totals[k], 3, k + 1)
            cells.addWidget(self.truths[k], k + 1, 0)
            cells.addWidget(self.true_totals[k], k + 1, 3)
        for cell, (truth, said, _) in _CELLS.items():
            cells.addWidget(self.cells[cell], truth + 1, said + 1)
        cells.addWidget(corner, 0, 0)
        cells.addWidget(self.whose, 3, 0)
        cells.addWidget(self.total, 3, 3)
        for k, stretch in enumerate((5, 5, 5, 3)):
            cells.setColumnStretch(k, stretch)
        cells.setColumnMinimumWidth(0, corner.least_width())
        self.metrics = [MetricLine(partial(self._hint, k)) for k in range(5)]
        self.setLayout(row((cells, 13), (column(*self.metrics, gap=0), 7), gap=10, margins=(4, 0)))

    def show_frame(self, frame: Frame) -> None:
        view, counts, shares = frame.scene.view, _counts(frame), _shares(frame)
        rows = [counts.tn + counts.fp, counts.fn + counts.tp]
        columns = [counts.tn + counts.fn, counts.fp + counts.tp]
        for k, name in enumerate(class_names(frame.scene.data)):
            self.says[k].set_text(name)
            self.truths[k].set_text(name)
            self.true_totals[k].set_text(whole(int(rows[k])))
            self.said_totals[k].set_text(whole(int(columns[k])))
        self.total.set_text(whole(int(counts.total)))
        whose = Phrase("held out") if frame.scores_held_out else Phrase("all")
        self.whose.set_text(tr("the crowd" if _is_of_the_crowd(frame) else whose))
        for cell, widget in self.cells.items():
            widget.show_count(whole(int(getattr(counts, cell))) if frame.shows("numbers") else "?", view.cell == cell)
        is_key = (view.threshold_page, view.curve) == ("curves", "metrics")
        for k, (metric, name) in enumerate(METRIC_NAMES[view.vocabulary].items()):
            self.metrics[k].show_metric(
                tr(name), ratio(float(shares.ratio(metric))), metric_stroke(k) if is_key else None
            )

    def _hint(self, index: int) -> str:
        frame = self._session.frame
        metric = list(METRIC_NAMES[frame.scene.view.vocabulary])[index]
        scale = frame.n_people if _is_of_the_crowd(frame) else 1
        top, bottom = (f"{float(part) * scale:,.2f}".removesuffix(".00") for part in _shares(frame).fraction(metric))
        return tip(f"{tr(METRIC_HINTS[metric])} = {with_local_marks(top)} / {with_local_marks(bottom)}")


@guarded
class MetricLine(Readout):
    """A metric's name and value, and its stroke while the Metrics curves are shown."""

    def __init__(self, hint: Callable[[], str]) -> None:
        super().__init__(tr("Metric"), whole=hint)
        self.stroke: Stroke | None = None

    def show_metric(self, name: str, value: str, stroke: Stroke | None) -> None:
        if name != self.accessibleName() or stroke != self.stroke:
            self.setAccessibleName(name)
            self.stroke, self.indent = stroke, look.px(30) if stroke else 0
            self.update()
        self.set_text(f"{name} {value}")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.stroke:
            with QPainter(self) as painter:
                painter.setPen(self.stroke.pen)
                painter.drawLine(1, self.height() // 2, self.indent - 5, self.height() // 2)


def _is_of_the_crowd(frame: Frame) -> bool:
    return frame.scene.view.threshold_page == "prevalence" and frame.ranking.has_both


def _counts(frame: Frame) -> Confusion:
    return frame.crowd if _is_of_the_crowd(frame) else frame.counts


def _shares(frame: Frame) -> Confusion:
    """The metrics of a crowd are exact, and not those of its counts, which are rounded to whole people."""
    return at_prevalence(frame.counts, frame.prevalence) if _is_of_the_crowd(frame) else frame.counts
