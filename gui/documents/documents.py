"""A window's dealings with files, from the offer to recover at launch to the last autosave at closing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer

from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.documents.exporter import Exporter
from gui.documents.opener import Opener
from gui.documents.saver import Saver
from gui.documents.watcher import LessonWatcher
from gui.documents.work import Work
from gui.lessons.player import LessonPlayer
from gui.state.manuscript import Manuscript
from gui.state.session import Session
from gui.widgets.text_box import commit_typing
from gui.widgets.toast import Toast
from gui.words.templates import tr


class Documents:
    def __init__(
        self,
        session: Session,
        lessons: LessonPlayer,
        manuscript: Manuscript,
        toast: Toast,
        preferences: QSettings,
        home: Path,
    ) -> None:
        self._session, self._toast, self._preferences = session, toast, preferences
        self.chooser = FileChooser(toast, preferences, session)
        self.autosave = Autosave(session, manuscript, home / "autosave")
        self.opener = Opener(session, lessons, manuscript, self.autosave, toast, self.chooser)
        self.saver = Saver(session, manuscript, self.autosave, toast, self.chooser)
        self.exporter = Exporter(
            session, toast, self.chooser, preferences, lambda: lessons.lesson.files if lessons.lesson else ()
        )
        self.watcher = LessonWatcher(lessons, manuscript, self.opener, self.saver.writer, toast)
        self._warned_of: object = None
        self._closer = QTimer(session, interval=100)  # runs while closing waits for an export
        self._closer.timeout.connect(self._close_when_free)
        self.exporter.refused.connect(lambda: self._wait_to_close(False))
        QTimer.singleShot(100, toast, self._offer_recovery)

    @property
    def busy(self) -> bool:
        return self.opener.reader.busy or self.saver.writer.busy or self.exporter.busy

    def keep(self) -> list[Work]:
        """Put all work on disk now, down to a half-typed number. Returns what could not be."""
        commit_typing()
        self._session.end_gesture()
        self.saver.writer.finish()
        return self.autosave.finish()

    def close(self) -> bool:
        """Asks nothing, since unsaved work is offered at the next launch. If something would be lost, refuses once."""
        at_risk = self.keep()
        if at_risk and self._warned_of != (state := [(work.document, work.document.changes) for work in at_risk]):
            self._warned_of = state
            message = tr("Your work could not be autosaved. Save it, or close again to lose it.")
            self._toast.say(message, tr("Save…"), partial(self.saver.ask, lambda: at_risk[0]))
            return False
        if self.exporter.busy and not self._closer.isActive():
            self._wait_to_close(True)
            return False
        self._wait_to_close(False)
        self.exporter.cancel()
        self.opener.reader.cancel()
        self.autosave.close()
        return True

    def _wait_to_close(self, waits: bool) -> None:
        self._toast.footnote = tr("The window will close when this is done.") if waits else ""
        self._closer.start() if waits else self._closer.stop()

    def _close_when_free(self) -> None:
        if not self.exporter.busy:
            self._wait_to_close(False)
            self._toast.window().close()

    def _offer_recovery(self) -> None:
        """Each piece of unsaved work has one chance to be offered, and stays under File > Recover."""
        found = {f"{draft.document.draft}-{draft.stamp[0]}": draft for draft in self.autosave.recoverable()}
        offered = str(self._preferences.value("offered")).split()
        self._preferences.setValue("offered", " ".join(found))
        if draft := next((draft for mark, draft in found.items() if mark not in offered), None):
            restore = partial(self.opener.recover, draft)
            self._toast.say(tr("You have unsaved work from {what}.", what=draft.description), tr("Restore it"), restore)
