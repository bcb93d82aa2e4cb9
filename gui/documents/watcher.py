"""Reloads the lesson in use, on the same card, when its file is changed by another program."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from gui.documents.opener import Opener
from gui.files.disk import Stamp, stamp_of
from gui.lessons.player import LessonPlayer
from gui.state.manuscript import Manuscript
from gui.state.worker import Worker
from gui.widgets.toast import Toast
from gui.words.templates import tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


class LessonWatcher(QObject):
    """It polls, since editors replace a file in ways that notifications miss, and network folders send none."""

    def __init__(self, player: LessonPlayer, manuscript: Manuscript, opener: Opener, saving: Worker, toast: Toast):
        super().__init__(toast)
        self._player, self._manuscript, self._opener, self._saving = player, manuscript, opener, saving
        self._toast = toast
        self._tried: object = None  # so that a mistake in the file is reported once
        self._timer = QTimer(self, interval=700)
        self._timer.timeout.connect(self.check)
        player.changed.connect(self._follow)
        manuscript.changed.connect(self._follow)

    def check(self) -> None:
        from gui.files.lessons.reader import open_lesson

        known = self._known()
        found = {path: stamp_of(path) for path in known}
        if found in (known, self._tried) or not all(found.values()) or self._opener.reader.busy or self._saving.busy:
            return
        self._tried, path = found, next(iter(known))
        caption, reloaded = tr("Reloading {name}", name=path.name), partial(self._reloaded, known)
        changes = self._manuscript.document.changes

        def reload() -> None:
            self._toast.watch(self._opener.reader, caption, partial(open_lesson, path), partial(reloaded, changes))

        if self._manuscript.is_open and self._manuscript.document.unsaved:
            message = tr("{name} has changed outside. Your unsaved version stays here.", name=path.name)
            self._toast.say(message, tr("Load the other"), reload)
        else:
            reload()

    def _known(self) -> dict[Path, Stamp | None]:
        """The files of the lesson in use, as they were last read or written."""
        lesson, document = self._player.lesson, self._manuscript.document
        if self._manuscript.is_open:
            return {document.source: document.stamp} if document.source else {}
        return dict(zip(lesson.files, lesson.stamps, strict=True)) if lesson and not lesson.is_built_in else {}

    def _follow(self) -> None:
        if not self._known():
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _reloaded(self, known: object, changes: int, lesson: "Lesson") -> None:
        manuscript = self._manuscript
        if known != self._known() or changes != manuscript.document.changes:
            return  # the user has moved on meanwhile
        self._toast.hide()  # it may tell of a mistake that has now been mended
        was_told = self._player.phase == "told"
        if manuscript.is_open:
            self._opener.edit_lesson(lesson, manuscript.row)
        if self._player.lesson and lesson.cards:
            self._player.start(lesson, min(self._player.index, len(lesson.cards) - 1))
            if was_told:
                self._player.skip_to_the_answer()
