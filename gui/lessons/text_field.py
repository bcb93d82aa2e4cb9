"""A box for a few lines of a teacher's words."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QSize
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from gui.guard import guarded
from gui.theme import look
from gui.widgets.basic import named
from gui.words import language
from gui.words.templates import tr
from gui.words.typed_text import with_symbols


@guarded
class TextField(QPlainTextEdit):
    """Hands over its text at every key, so that nothing typed is ever only here. Undo is the lesson's."""

    def __init__(self, name: str, lines: int, typed: Callable[[str], object]) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=name, undoRedoEnabled=False)
        named(self, name, tr("{name}. Type {command} for θ₀.", name=name, command="\\theta_0"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lines, self._typed, self._shown = lines, typed, ""
        self.textChanged.connect(self._hand_over)

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().size(0, language.in_use().name).height() * self._lines + look.px(14))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return True  # and not accepted, so the window's shortcut takes it
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.text().isprintable() and event.text():
            self._convert_the_last_word()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(with_symbols(source.text()))

    def _convert_the_last_word(self) -> None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        head, space, word = cursor.selectedText().rpartition(" ")
        if (symbols := with_symbols(word)) != word:
            cursor.insertText(head + space + symbols)

    def _hand_over(self) -> None:
        if (text := self.toPlainText()) != self._shown and self.hasFocus():
            self._shown = text
            self._typed(text)
