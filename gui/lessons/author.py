"""What a lecturer does between the scene on screen and the lesson that is being written."""

from PySide6.QtCore import QObject, Signal

from core.scene.scene import Scene
from gui.lessons.player import LessonPlayer
from gui.state.document import Document
from gui.state.manuscript import Manuscript
from gui.state.playback import Playback
from gui.state.session import Session
from gui.words import notation
from gui.words.templates import tr


class Author(QObject):
    typing_wanted = Signal(str)  # in this field

    def __init__(self, manuscript: Manuscript, session: Session, playback: Playback, player: LessonPlayer) -> None:
        super().__init__(manuscript)
        self.manuscript, self._session, self._playback, self._player = manuscript, session, playback, player
        manuscript.begun.connect(self.show_card)

    def new_lesson(self) -> None:
        self._player.leave()
        self.manuscript.begin()

    def add_card(self) -> None:
        """From inside another lesson too, which is then left."""
        scene, was_in_a_lesson = self._still_scene(), self._player.lesson is not None
        self._player.leave()
        self.manuscript.add(scene)
        if was_in_a_lesson:
            self.show_card(self.manuscript.row)
        elif self.manuscript.card and self.manuscript.card.scene is scene:
            self.manuscript.note_capture(self._session.document, as_reveal=False)
        self.typing_wanted.emit("ask")

    def recapture(self) -> None:
        self.manuscript.recapture(scene := self._still_scene())
        if self.manuscript.card and self.manuscript.card.scene is scene:
            self.manuscript.note_capture(self._session.document, as_reveal=False)

    def capture_reveal(self) -> None:
        self.manuscript.capture_reveal(self._still_scene())
        self.manuscript.note_capture(self._session.document, as_reveal=True)
        self.typing_wanted.emit("tell")

    def move_card(self, direction: int) -> None:
        self.manuscript.move(self.manuscript.row, self.manuscript.row + direction)

    def show_card(self, row: int) -> None:
        self.manuscript.take(row)
        if card := self.manuscript.card:
            self._session.edit(tr("Show a card"), lambda _: card.scene, Document(disposable=True))

    def try_out(self) -> None:
        if self.manuscript.lesson and self.manuscript.card:
            self._player.start(self.manuscript.lesson, self.manuscript.row)

    def fix_notation(self, fixed: bool) -> None:
        preset, rate = notation.in_use() if fixed else (None, None)
        self.manuscript.edit(tr("Keep this notation"), notation=preset, rate_symbol=rate)

    def _still_scene(self) -> Scene:
        self._playback.pause()
        self._session.end_gesture()
        return self._session.scene
