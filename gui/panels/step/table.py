"""A row for each training point. Only the rows in view are ever formatted."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.scene.frame import Frame
from gui.guard import guarded
from gui.state.session import Session
from gui.theme import color, look
from gui.words.marks import with_local_marks
from gui.words.numbers import number
from gui.words.step_columns import step_columns
from gui.words.templates import tr

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
_BACKGROUND = Qt.ItemDataRole.BackgroundRole.value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_BATCH = 24
_PADDING = 10
_STYLE = "QTableView, QHeaderView { font-size: %dpx; }"
_SHARE = "gradient"  # how the ids of the gradient's columns begin; they end with the parameter's place in θ


def _fitting(ids: list[str], widths: list[int], room: int) -> set[int]:
    """The columns to show: the error and the gradient's, and then whichever others there is room for."""

    def named(*starts: str) -> list[int]:
        return [k for k, each in enumerate(ids) if each.startswith(starts)]

    shown = named("point", "error")

    def add(columns: list[int]) -> bool:
        if fits := sum(widths[k] for k in shown + columns) <= room:
            shown.extend(columns)
        return fits

    for k in named(_SHARE):
        if not add([k]):
            break
    for start in ("label", "x", "probability", "guess", "score", "loss", "likelihood"):
        add(named(start))
    return set(shown)


def _breadth(written: str) -> int:
    """Ranks numbers by width without measuring each: a minus is wider than a digit, and a point narrower."""
    return 3 * len(written) + written.count("−") - written.count(".") - written.count(",")


@guarded
class _Rows(QAbstractTableModel):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame, self._count = frame, 0
        self.ids: list[str] = []
        self.names: list[str] = []
        self.lit: set[int] = set()  # the rows that a batch has drawn
        self._batches: dict[int, list[list[str]]] = {}

    def show_frame(self, frame: Frame) -> None:
        columns = step_columns(frame, range(0))
        shape = frame.n_training, [column.id for column in columns]
        self.frame, self._batches = frame, {}
        drawn = frame.next_step.rows
        self.lit = set() if drawn is None or len(drawn) == 1 else set(drawn.tolist())
        if shape != (self._count, self.ids):
            self.beginResetModel()
            (self._count, self.ids), self.names = shape, [column.brief or column.heading for column in columns]
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return {_DISPLAY: self.names[section], _ALIGNMENT: _RIGHT}.get(role)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _BACKGROUND and index.row() in self.lit:
            light = QColor(color(look.colors.accent))
            light.setAlphaF(0.25)
            return light
        if role != _DISPLAY:
            return _RIGHT if role == _ALIGNMENT else None
        batch, row = divmod(index.row(), _BATCH)
        return self.texts(batch)[index.column()][row]

    def texts(self, batch: int) -> list[list[str]]:
        if batch not in self._batches:
            columns = step_columns(self.frame, range(self._count)[batch * _BATCH : (batch + 1) * _BATCH])
            write = _brief if self.frame.shows("numbers") else lambda value: "?"
            self._batches[batch] = [[write(value) for value in column.values.tolist()] for column in columns]
        return self._batches[batch]


def _brief(value: float) -> str:
    """Three figures, in few characters: the copied table has them all."""
    if isinstance(value, int):
        return str(value)
    if not math.isfinite(value):
        return number(value)
    if 0 < abs(value) < 1e-3:
        written = f"{value:.1e}".replace("e-0", "e-")
    else:
        written = f"{value:.{3 if abs(value) >= 0.1 else 2}g}"
    return with_local_marks(written).replace("-", "−")


@guarded
class PointTable(QTableView):
    laid_out = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(tr("Each point's part in the next update"))
        self._session, self._rows, self._syncing = session, _Rows(session.frame), False
        self._fitted: object = None
        self._widths: list[int] = []  # what each column needs
        self._every_column = False
        self.too_many: list[str] = []  # the names of the columns that there is no room for
        self.setProperty("role", "dense")
        self.horizontalHeader().setMinimumSectionSize(8)
        self.setModel(self._rows)
        self._rows.modelAboutToBeReset.connect(self._forget_fit)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.verticalScrollBar().valueChanged.connect(self._refit)

    def show_frame(self, frame: Frame) -> None:
        self._syncing, was_lit = True, self._rows.lit
        self._rows.show_frame(frame)
        self._fit_columns()
        point = frame.point if frame.point is not None or self._rows.lit else frame.point_in_use
        row = frame.next_step.row_of(point)
        if row is None:
            self.selectionModel().clear()
            if self._rows.lit and self._rows.lit != was_lit:
                self._show_some_of(self._rows.lit)
        elif row != self.currentIndex().row():
            self.setCurrentIndex(self._rows.index(row, max(self.columnAt(0), 0)))
        self._syncing = False
        self.viewport().update()

    def _show_some_of(self, rows: set[int]) -> None:
        """Scroll to the first of them, unless one is in view."""
        if not any(
            0 <= self.rowViewportPosition(row) <= self.viewport().height() - self.rowHeight(row) for row in rows
        ):
            self.scrollTo(self._rows.index(min(rows), max(self.columnAt(0), 0)), self.ScrollHint.PositionAtTop)

    def show_every_column(self, wanted: bool) -> None:
        """Even if the table must then scroll sideways."""
        self._every_column = wanted
        self._lay_out()

    def _fit_columns(self) -> None:
        """The type grows with the room. Columns only grow, so that they hold still while the numbers change."""
        count = self._rows.columnCount()
        key = self._rows.frame.design_key, self.width(), look.version
        afresh, self._fitted = self._fitted != key, key
        font = look.font(min(max(self.width() / look.px(62) / count, 0.86), 1.4))
        metrics = QFontMetrics(font)
        if afresh:
            # First, since a new style resizes the table, which comes back here.
            self._widths = [metrics.horizontalAdvance(name) + _PADDING for name in self._rows.names]
            # A font that is set directly is lost when the application's style sheet changes.
            if (style := _STYLE % font.pixelSize()) != self.styleSheet():
                self.setStyleSheet(style)
            self.verticalHeader().setDefaultSectionSize(round(1.9 * font.pixelSize()))
        widths, top = self._widths, max(self.rowAt(0), 0)
        bottom = top + self.viewport().height() // self.verticalHeader().defaultSectionSize()
        for batch in range(top // _BATCH, bottom // _BATCH + 1):
            widest = (max(texts, key=_breadth, default="") for texts in self._rows.texts(batch))
            widths = [
                max(old, metrics.horizontalAdvance(text) + _PADDING) for old, text in zip(widths, widest, strict=True)
            ]
        if afresh or widths != self._widths:
            self._widths = widths
            self._lay_out()

    def _lay_out(self) -> None:
        room = self.width() - 2 * self.frameWidth() - self.verticalScrollBar().sizeHint().width()
        every = range(len(self._widths))
        fitting = _fitting(self._rows.ids, self._widths, room)
        shown = set(every) if self._every_column else fitting
        spare = max(room - sum(self._widths[k] for k in shown), 0) // max(len(shown), 1)
        for k in every:
            self.setColumnHidden(k, k not in shown)
            self.setColumnWidth(k, self._widths[k] + spare)
        self.too_many = [self._rows.names[k] for k in every if k not in fitting]
        self.laid_out.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()

    def _refit(self) -> None:
        if self._rows.columnCount():
            self._fit_columns()

    def _forget_fit(self) -> None:
        self._fitted = None

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and not self._syncing:
            self._session.adjust_view(point=self._rows.frame.next_step.point_of(current.row()))
