"""Boxes for typed values."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy

from core.limits import InputError
from gui.guard import guarded
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import named
from gui.words.numbers import fitted, parse_number
from gui.words.templates import message_of, tr


@guarded
class TextBox(QLineEdit):
    """Shows a value, and hands over what is typed in its place. If that is refused, the value comes back."""

    def __init__(
        self, session: Session, name: str, hint: str, typed: Callable[[str], object], room_for: str, role: str = ""
    ) -> None:
        super().__init__()
        named(self, name, hint, role)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._session, self._typed, self._room_for, self._shown = session, typed, room_for, ""
        self.editingFinished.connect(self._commit)

    def show_text(self, text: str) -> None:
        """The box keeps its width, since a control beside it may be under the pointer."""
        self._shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def show_number(self, value: float) -> None:
        self.show_text(fitted(value, len(self._room_for)))

    def sizeHint(self) -> QSize:
        return QSize(
            QFontMetrics(self.font()).horizontalAdvance(self._room_for) + look.px(16), super().sizeHint().height()
        )

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # after the click, so that typing replaces the number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.clearFocus()  # so that Space plays again

    def _commit(self) -> None:
        if self.isModified():
            typed = self.text()
            self.setText(self._shown)
            try:
                self._typed(typed)
            except InputError as error:
                self._session.refuse(message_of(error))


def commit_typing() -> None:
    """As if Enter had been pressed in the box that is being typed in."""
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and box.isModified():
        box.clearFocus()


def number_box(
    session: Session, name: str, hint: str, chosen: Callable[[float], object], room_for: str = "0.0001", role: str = ""
) -> TextBox:
    def typed(text: str) -> None:
        chosen(0.0 if text.strip().lower() in ("off", tr("off")) else parse_number(text, name))

    return TextBox(session, name, hint, typed, room_for, role)
