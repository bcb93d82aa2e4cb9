"""Stock widgets, each with its accessible name and tooltip, and layouts in one call."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QComboBox, QLabel, QLayout, QPushButton, QWidget

from gui.guard import guarded
from gui.theme import look
from gui.words.templates import shown

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Item = QWidget | QLayout | None  # None is stretching space


def tip(text: str) -> str:
    """Qt reads a tooltip as markup if it looks like it, so say that it is, and escape it."""
    return f"<qt>{escape(text)}</qt>"


def without_mnemonic(text: str) -> str:
    """&File gives File, and 文件(&F) gives 文件."""
    return re.sub(r"\(&.\)|&", "", text)


def named(widget: W, name: str, hint: str = "", role: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tip(hint or name))
    if role:
        widget.setProperty("role", role)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def button(text: str, hint: str, clicked: Callable[[], object], role: str = "", checkable: bool = False) -> QPushButton:
    widget = named(QPushButton(text), text or hint, hint, role)
    widget.setCheckable(checkable)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must not take Space away from Play
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(lambda: clicked())
    return widget


def set_caption(widget: QPushButton, text: str) -> None:
    widget.setText(text.replace("&", "&&"))
    widget.setAccessibleName(text)


@guarded
class Choice(QComboBox, Generic[T]):
    def __init__(
        self, name: str, hint: str, options: Mapping[T, str], chosen: Callable[[T], object], role: str = ""
    ) -> None:
        super().__init__()
        named(self, name, hint, role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(20)
        self._options: dict[T, str] = {}
        self.currentIndexChanged.connect(self._make_room)
        self.offer(options)
        self.activated.connect(lambda index: chosen(list(self._options)[index]))

    def _make_room(self) -> None:
        self.updateGeometry()
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + look.px(30))

    def offer(self, options: Mapping[T, str]) -> None:
        if options != self._options:
            self._options = dict(options)
            self.clear()
            self.addItems(list(map(shown, options.values())))

    def show_value(self, value: T) -> None:
        self.setCurrentIndex(list(self._options).index(value))

    def sizeHint(self) -> QSize:
        """One in a heading hugs its words; Qt would leave room for the longest option and then some."""
        hint = super().sizeHint()
        if self.property("role"):
            hint.setWidth(self.fontMetrics().horizontalAdvance(self.currentText()) + look.px(32))
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item | tuple[Item, int], ...], gap: int, margins: tuple[int, int]
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(*margins, *margins)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            box.addStretch(stretch or 1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def row(*items: Item | tuple[Item, int], gap: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    """An item may come with its stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margins)


def column(*items: Item | tuple[Item, int], gap: int = 4, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margins)


def group(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget
