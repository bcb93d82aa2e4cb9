"""Steps through a lesson. Each card asks, then plays, then tells."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from core.scene.scene import Scene
from gui.state.document import Document
from gui.state.playback import AUTO, FASTEST, Playback
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.undo import UndoStack
from gui.words.templates import tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Card, Lesson

Phase = Literal["asking", "playing", "told", "over"]


class LessonPlayer(QObject):
    changed = Signal()
    turned = Signal()  # to another card, or out of the lesson

    def __init__(self, session: Session, playback: Playback, sweep: Sweep) -> None:
        super().__init__(session)
        self._session, self._playback, self._sweep = session, playback, sweep
        self.lesson: Lesson | None = None
        self.index = 0
        self.phase: Phase = "asking"
        self._own: tuple[Scene, UndoStack, Document, float] | None = None
        self._places: dict[Document, tuple[int, Phase]] = {}  # where Undo may come back to
        self._shown = session.document
        session.edited.connect(self._follow_undo)
        playback.changed.connect(self._check_arrival)
        sweep.stateChanged.connect(self._check_arrival)

    @property
    def card(self) -> "Card":
        assert self.lesson
        return self.lesson.cards[self.index]

    @property
    def altered(self) -> bool:
        """Whether the lecturer has edited the card, so that its numbers may no longer hold."""
        latest = next((entry for entry in reversed(self._session.stack.past) if entry.own or entry.document), None)
        return bool(latest and latest.own)

    def start(self, lesson: "Lesson", index: int = 0) -> None:
        self._session.end_gesture()
        if not self._own:
            self._own = self._session.scene, self._session.stack, self._session.document, self._playback.speed
        self.lesson, self._places = lesson, {}
        self._show(index, keeps_edits=False)

    def leave(self) -> None:
        """Give the user's own scene back, with its undo stack."""
        if self._own:
            (scene, stack, document, speed), self._own = self._own, None
            self._halt("asking")
            self._playback.set_speed(speed)
            self._session.resume(scene, stack, document)
            self.lesson, self._places = None, {}
            self.turned.emit()
            self.changed.emit()

    def advance(self) -> None:
        """What a clicker's forward key does: the next part of the lesson, or with no lesson one step."""
        if not self.lesson:
            self._playback.step(1)
        elif self.phase == "asking":
            self._reveal()
        elif self.phase == "playing":
            self._skip_to_the_end()
        elif self.phase == "over":
            self.leave()
        elif self.index + 1 < len(self.lesson.cards):
            self.turn_to(self.index + 1)
        else:  # one click too many must not drop the room out of the lesson
            self.phase = "over"
            self.changed.emit()

    def skip_to_the_answer(self) -> None:
        self._reveal()
        if self.phase == "playing":
            self._skip_to_the_end()

    def go_back(self) -> None:
        if self.lesson:
            self.turn_to(max(self.index - (self.phase == "asking"), 0))
        else:
            self._playback.step(-1)

    def turn_to(self, index: int) -> None:
        """Once a card has been edited, turning away from it can be undone."""
        self._session.end_gesture()
        stack = self._session.stack
        self._places[self._session.document] = self.index, "asking" if self.phase == "asking" else "told"
        self._show(index, any(entry.own for entry in (*stack.past, *stack.future)))

    def _halt(self, phase: Phase) -> None:
        self.phase = phase
        self._sweep.stop()
        self._playback.pause()

    def _show(self, index: int, keeps_edits: bool) -> None:
        self._halt("asking")
        self.index, self._shown = index, Document(disposable=True)
        self._places[self._shown] = index, "asking"
        self._playback.set_speed(AUTO)
        scene = self.card.scene
        if keeps_edits:
            self._session.edit(tr("Turn the card"), lambda _: scene, self._shown, own=False)
        else:
            self._session.resume(scene, UndoStack(), self._shown)
        self.turned.emit()
        self.changed.emit()

    def _follow_undo(self) -> None:
        before, self._shown = self._shown, self._session.document
        if self._shown is not before and self._shown in self._places:
            self.index, self.phase = self._places[self._shown]
            self.changed.emit()

    def _reveal(self) -> None:
        """Acts on the scene as the lecturer has left it, edits included."""
        card, then = self.card, self.card.then
        self._halt("asking")
        self._session.edit(
            tr("Lesson step"), lambda scene: replace(card.revealed(scene), threshold=scene.threshold), own=False
        )
        self._session.scheduler.catch_up()
        if then.threshold is not None:
            self._sweep.glide_to(then.threshold)
        if then.steps:
            self._playback.set_speed(card.speed)
            self._playback.play(self._session.scene.leg.first_step + self._session.trainer.offset + then.steps)
        self.phase = "playing"
        self.changed.emit()
        self._check_arrival()

    def _skip_to_the_end(self) -> None:
        if (threshold := self.card.then.threshold) is not None:
            self._sweep.stop()
            self._session.adjust(threshold=threshold)
        if self._playback.playing and self._playback.speed != FASTEST:
            self._playback.set_speed(FASTEST)
        else:  # it is already going as fast as it can, so stop here
            self._playback.pause()

    def _check_arrival(self) -> None:
        if self.phase == "playing" and not (self._playback.playing or self._sweep.running):
            self.phase = "told"
            self._playback.set_speed(AUTO)
            self.changed.emit()
