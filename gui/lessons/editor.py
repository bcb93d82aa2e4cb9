"""The panel in which a lesson is written: its cards, and the words of the one in hand."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSize, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy

from gui.guard import guarded
from gui.keys import with_key
from gui.lessons.author import Author
from gui.lessons.card_list import CardList
from gui.lessons.text_field import TextField
from gui.theme import look
from gui.widgets.basic import button, column, group, label, named, row
from gui.widgets.readout import Readout
from gui.words.reveals import reveal_summary
from gui.words.templates import tr


@guarded
class LessonEditor(QFrame):
    saving_wanted = Signal()

    def __init__(self, author: Author) -> None:
        super().__init__()
        self.setProperty("role", "pane")
        self.setAccessibleName(tr("Lesson editor"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._manuscript = manuscript = author.manuscript
        names = {"title": tr("Title"), "ask": tr("Question"), "tell": tr("Answer"), "notes": tr("Notes for yourself")}
        self.fields = {
            field: TextField(names[field], lines, partial(manuscript.type, field))
            for field, lines in (("title", 1), ("ask", 5), ("tell", 3), ("notes", 2))
        }
        self.cards = CardList(manuscript)
        self.cards.chosen.connect(author.show_card)
        self.advice = label(tr("Arrange the scene that the room is to see, and add it as a card."), "muted", wrap=True)
        self.summary = Readout(tr("What the reveal does"), 0.86, "muted")
        self.keeps_notation = named(QCheckBox(tr("Keep this notation")), tr("Keep this notation"))
        self.keeps_notation.setToolTip(tr("The lesson is always shown in the notation that is in use now"))
        self.keeps_notation.clicked.connect(author.fix_notation)
        self.buttons = buttons = {
            "close": button("×", tr("Put the editor away"), partial(manuscript.set_open, False), "chip"),
            "add": button(
                tr("Add as a card"),
                with_key(tr("The scene on screen becomes a question"), "add a card"),
                author.add_card,
                "small",
            ),
            "try": button(tr("Try from here"), tr("Play the lesson from this card"), author.try_out, "small"),
            "up": button("↑", tr("Move this card up"), partial(author.move_card, -1), "chip"),
            "down": button("↓", tr("Move this card down"), partial(author.move_card, 1), "chip"),
            "recapture": button(tr("Recapture"), tr("Give this card the scene on screen"), author.recapture, "chip"),
            "duplicate": button(tr("Copy"), tr("Duplicate this card"), manuscript.duplicate, "chip"),
            "delete": button(tr("Delete"), tr("Delete this card"), manuscript.delete, "chip"),
            "reveal": button(
                tr("Capture the reveal"),
                with_key(
                    tr("Change things or play on. The reveal will end on the scene on screen"), "capture the reveal"
                ),
                author.capture_reveal,
                "small",
            ),
            "save": button(tr("Save"), tr("Save the lesson, with its points inside"), self.saving_wanted.emit, "small"),
        }
        tools = row(*(buttons[name] for name in ("up", "down", "recapture", "duplicate", "delete")), gap=3)
        self._card_part = group(
            column(
                tools, self.fields["ask"], buttons["reveal"], self.summary, self.fields["tell"], self.fields["notes"]
            )
        )
        self.setLayout(
            column(
                row((self.fields["title"], 1), buttons["close"]),
                row(buttons["add"], buttons["try"]),
                self.advice,
                (self.cards, 1),
                self._card_part,
                row(self.keeps_notation, (buttons["save"], 1)),
                gap=6,
                margins=(8, 8),
            )
        )
        manuscript.changed.connect(self.refresh)
        author.typing_wanted.connect(self._focus)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(look.px(290), 0)

    def showEvent(self, event: QShowEvent) -> None:
        if handle := self.window().windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click elsewhere ends the typing. Buttons and tabs take no focus, so Space and G would go into the text."""
        is_a_click = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress
        if is_a_click and not self.rect().contains(
            self.mapFromGlobal(cast(QMouseEvent, event).globalPosition().toPoint())
        ):
            for field in self.fields.values():
                field.clearFocus()
        return False

    def refresh(self) -> None:
        lesson, card = self._manuscript.lesson, self._manuscript.card
        if not lesson:
            return
        self.cards.refresh()
        self.fields["title"].show_text(lesson.title)
        self.keeps_notation.setChecked(bool(lesson.notation))
        self.advice.setVisible(not card)
        self._card_part.setVisible(bool(card))
        self.buttons["try"].setEnabled(bool(card))
        if card:
            for field in ("ask", "tell", "notes"):
                self.fields[field].show_text(getattr(card, field))
            self.summary.set_text(reveal_summary(card.reveal_keys, card.then.steps))

    def _focus(self, field: str) -> None:
        self.fields[field].setFocus()
