"""The lesson's words, in a strip of their own above the plots."""

from unicodedata import east_asian_width

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gui.keys import key_of, with_key
from gui.lessons.player import LessonPlayer
from gui.plot.ink import text_width
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import button, column, row, set_caption
from gui.widgets.readout import Readout
from gui.words.templates import tr

_MOST_LINES = 6
_LINE = 100  # characters that are sure to fit on one


class LessonStrip(QFrame):
    cards_wanted = Signal()
    editing_wanted = Signal()

    def __init__(self, session: Session, player: LessonPlayer) -> None:
        super().__init__()
        self.setProperty("role", "strip")
        self._player = player
        self.heading = Readout(tr("Lesson and card"), 0.93, "accent", bold=True, ground="accent_wash")
        self.words = Readout(tr("Lesson text"), 1.15, ground="accent_wash", lines=2)
        self.back = button(
            tr("Back"), with_key(tr("Restore this card, or go to the one before"), "back"), player.go_back, "link"
        )
        self.next = button(tr("Show me"), with_key(tr("Go on"), "next"), player.advance, "link")
        self.leave = button(tr("Leave"), tr("Leave the lesson and get your own scene back"), player.leave, "chip")
        self.cards = button(tr("Cards"), with_key(tr("Go to any card"), "cards"), self.cards_wanted.emit, "chip")
        self.edit = button(tr("Edit"), tr("Make this lesson your own"), self.editing_wanted.emit, "chip")
        top = row((self.heading, 1), self.edit, self.cards, self.leave, self.back, self.next)
        self.setLayout(column(top, self.words, gap=0, margins=(12, 4)))
        player.changed.connect(self.refresh)
        session.adjusted.connect(self.refresh)  # an edit marks the card as altered
        self.hide()

    def refresh(self) -> None:
        player = self._player
        self.setVisible(player.lesson is not None)
        if player.lesson:
            ask, tell = player.lesson.worded(player.card.ask), player.lesson.answer_with_choices(player.card)
            end = tr(
                "Go on to get your own scene back, or press {key} for the following lesson.",
                key=key_of("following lesson"),
            )
            phases = {
                "asking": (tr("Predict"), ask, tr("Show me")),
                "playing": (tr("Watch"), ask, tr("Skip ahead")),
                "told": (tr("Why"), tell, tr("Next")),
                "over": (tr("The end"), end, tr("Finish")),
            }
            cue, words, onward = phases[player.phase]
            if player.altered:
                cue = tr("{cue} (for the card as it was set up)", cue=cue)
            place = tr("{n} of {cards}", n=player.index + 1, cards=len(player.lesson.cards))
            self.heading.set_text("  ·  ".join([player.lesson.worded(player.lesson.title), place, cue]))
            self.words.make_lines(min(max(2, _lines(ask), _lines(tell)), _MOST_LINES))
            self.words.set_text(words)
            # So that the buttons beside it hold still.
            widest = max(text_width(caption + " ›", look.font(bold=True)) for _, _, caption in phases.values())
            self.next.setMinimumWidth(round(widest) + look.px(10))
            set_caption(self.next, onward + " ›")


def _lines(text: str) -> int:
    """A Chinese or Japanese character is as wide as two letters."""
    widths = (sum(2 if east_asian_width(each) in "WF" else 1 for each in line) for line in text.splitlines())
    return sum(width // _LINE + 1 for width in widths)
