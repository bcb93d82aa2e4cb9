"""The lesson that is being written, with its own undo stack."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from core.limits import InputError
from core.scene.scene import Scene
from gui.state.document import Document
from gui.state.undo import MAX_ENTRIES, moment
from gui.words.templates import message_of, tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Card, Lesson


class Revision(NamedTuple):
    label: str
    when: int
    lesson: "Lesson"
    document: Document
    row: int


class Manuscript(QObject):
    """lesson: None until one is begun, so that the launch need not import the format.

    row: that of the card in hand.
    is_open: whether its editor is in use. Save then means the lesson.
    """

    changed = Signal()
    begun = Signal(int)  # on this row
    noticed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self.document, self.row, self.is_open = Document(), 0, False
        self.past: list[Revision] = []
        self.future: list[Revision] = []
        self._typing_in: object = None
        self._captures: dict[Document, tuple[int, object]] = {}  # its changes by then, and the card's part that it gave

    @property
    def cards(self) -> "list[Card]":
        return list(self.lesson.cards) if self.lesson else []

    @property
    def card(self) -> "Card | None":
        return self.cards[self.row] if self.cards else None

    def begin(self, lesson: "Lesson | None" = None, document: Document | None = None, row: int = 0) -> None:
        """With no lesson, a new one. Undo brings back the one before."""
        from gui.files.lessons.lesson import Lesson

        self._remember(tr("Open a lesson"))
        self.is_open = True
        self._show(lesson or Lesson(tr("My lesson")), document or Document(), row)
        self.begun.emit(self.row)

    def set_open(self, is_open: bool) -> None:
        if is_open and not self.lesson:
            self.begin()
        elif is_open != self.is_open:
            self.is_open = is_open
            self.changed.emit()

    def take(self, row: int) -> None:
        self.row, self._typing_in = row, None
        self.changed.emit()

    def add(self, scene: Scene) -> None:
        """After the card in hand."""
        from gui.files.lessons.lesson import Card

        self.set_open(True)
        self._insert(tr("Add a card"), Card(scene))

    def duplicate(self) -> None:
        if self.card:
            self._insert(tr("Duplicate a card"), replace(self.card))

    def delete(self) -> None:
        if cards := self.cards:
            del cards[self.row]
            self.edit(tr("Delete a card"), cards=tuple(cards))

    def move(self, row: int, to: int) -> None:
        if 0 <= to < len(cards := self.cards) and to != row:
            cards.insert(to, cards.pop(row))
            self.edit(tr("Move a card"), to, cards=tuple(cards))

    def recapture(self, scene: Scene) -> None:
        """The reveal stays, unless it cannot follow from the new scene."""
        from gui.files.lessons.lesson import Card

        if not self.card:
            return
        card = replace(self.card, scene=scene)
        try:
            card.revealed()
        except InputError:
            card = Card(scene, card.ask, card.tell, card.notes)
            self.noticed.emit(tr("The reveal does not fit this scene, so capture it again."))
        self._put(tr("Recapture a card"), card)

    def capture_reveal(self, scene: Scene) -> None:
        from gui.files.lessons.capture import with_reveal

        if self.card:
            self._put(tr("Capture the reveal"), with_reveal(self.card, scene))

    def note_capture(self, document: Document, as_reveal: bool) -> None:
        """The card in hand has just taken that document's scene."""
        if card := self.card:
            self._captures[document] = document.changes, card.then if as_reveal else card.scene

    def drawings_in(self, lesson: "Lesson") -> list[Document]:
        """Those with no file of their own, whose every change is in one of the lesson's cards."""
        parts = {id(part) for card in lesson.cards for part in (card.scene, card.then)}
        return [
            document
            for document, (changes, part) in self._captures.items()
            if id(part) in parts and changes == document.changes and not document.stamp
        ]

    def type(self, field: str, text: str) -> None:
        """Into the title, or a text of the card in hand. A run of typing is one step to undo."""
        texts: dict[str, Any] = {field: text}
        carries_on = self._typing_in == field
        if field == "title":
            self.edit(tr("Typing"), **texts)
        elif self.card:
            self._put(tr("Typing"), replace(self.card, **texts))
        if carries_on:
            self.past.pop()
        self._typing_in = field

    def edit(self, label: str, row: int | None = None, **changes: Any) -> None:
        """An undoable change to the lesson's fields. A refused one is explained and changes nothing."""
        assert self.lesson
        try:
            lesson = replace(self.lesson, **changes)
        except InputError as error:
            self.noticed.emit(message_of(error))
            return
        self._remember(label)
        self.document.note_change(precious=True)
        self._show(lesson, self.document, self.row if row is None else row)

    def travel(self, back: bool) -> None:
        """Undo or redo."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        revision = source.pop()
        target.append(self._revision(revision.label))
        if revision.document is self.document:
            self.document.note_change(precious=True)
        self._show(revision.lesson, revision.document, revision.row)

    def _insert(self, label: str, card: "Card") -> None:
        cards = self.cards
        cards.insert(row := min(self.row + 1, len(cards)), card)
        self.edit(label, row, cards=tuple(cards))

    def _put(self, label: str, card: "Card") -> None:
        cards = self.cards
        cards[self.row] = card
        self.edit(label, cards=tuple(cards))

    def _revision(self, label: str) -> Revision:
        assert self.lesson
        return Revision(label, moment(), self.lesson, self.document, self.row)

    def _remember(self, label: str) -> None:
        if self.lesson:
            self.past = [*self.past[-MAX_ENTRIES:], self._revision(label)]
            self.future = []

    def _show(self, lesson: "Lesson", document: Document, row: int) -> None:
        self.lesson, self.document = lesson, document
        self.take(max(min(row, len(lesson.cards) - 1), 0))
