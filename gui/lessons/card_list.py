"""The cards of the lesson that is being written, each with its picture and its question."""

from PySide6.QtCore import QEvent, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget

from gui.guard import guarded
from gui.lessons.thumbnails import HEIGHT, WIDTH, thumbnail
from gui.state.manuscript import Manuscript
from gui.theme import look
from gui.widgets.basic import named
from gui.words.templates import tr


@guarded
class CardList(QListWidget):
    chosen = Signal(int)  # by the user

    def __init__(self, manuscript: Manuscript) -> None:
        super().__init__()
        named(self, tr("Cards"), tr("Click a card to show it, or drag it to another place"))
        self._manuscript = manuscript
        self._shown: list[object] = []  # what each row is of
        self.setWordWrap(True)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.clicked.connect(lambda index: self.chosen.emit(index.row()))
        self.model().rowsMoved.connect(self._moved)

    def refresh(self) -> None:
        cards = self._manuscript.cards
        while self.count() > len(cards):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(cards) - self.count()))
        self.setIconSize(QSize(look.px(WIDTH), look.px(HEIGHT)))
        subjects: list[object] = [(card, look.version) for card in cards]
        for k, card in enumerate(cards):
            if subjects[k : k + 1] != self._shown[k : k + 1]:
                item = self.item(k)
                item.setText(f"{k + 1}. " + (" ".join(card.ask.split())[:150] or tr("(no question yet)")))
                item.setIcon(thumbnail(card.scene, look.version))
                item.setSizeHint(QSize(0, look.px(HEIGHT + 8)))
        self._shown = subjects
        self.setCurrentRow(self._manuscript.row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._manuscript.delete()
            return
        super().keyPressEvent(event)
        if self.count() and self.currentRow() != self._manuscript.row:
            self.chosen.emit(self.currentRow())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.count():
            self.refresh()

    def _moved(self, _: QModelIndex, row: int, last: int, __: QModelIndex, before: int) -> None:
        self._shown = []
        self._manuscript.move(row, before - (before > row))
