"""A window's dealings with files, from the offer to recover at launch to the last autosave at closing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer

from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.documents.exporter import Exporter
from gui.documents.opener import Opener
from gui.documents.saver import Saver
from gui.lessons.player import LessonPlayer
from gui.state.document import stamp_of
from gui.state.session import Session
from gui.widgets.toast import Toast


class Documents:
    def __init__(self, session: Session, lessons: LessonPlayer, toast: Toast, preferences: QSettings, home: Path):
        self._session, self._toast, self._preferences = session, toast, preferences
        self.chooser = FileChooser(toast, preferences, session)
        self.autosave = Autosave(session, home / "autosave")
        self.opener = Opener(session, lessons, toast, self.chooser)
        self.saver = Saver(session, self.autosave, toast, self.chooser)
        self.exporter = Exporter(session, toast, self.chooser)
        self._warned = False
        QTimer.singleShot(100, toast, partial(self._offer_recovery, self.autosave.recoverable()))

    @property
    def busy(self) -> bool:
        return self.opener.reader.busy or self.saver.writer.busy or self.exporter.busy

    def close(self) -> bool:
        """Asks nothing, since unsaved work is offered at the next launch. If it could not be kept, refuses once."""
        self._session.end_gesture()
        self.saver.writer.finish()
        if not (self.autosave.finish() or self._warned):
            self._warned = True
            message = "Your work could not be autosaved. Save it, or close again to lose it."
            self._toast.say(message, "Save…", self.saver.ask)
            return False
        self.exporter.cancel()
        self.opener.reader.cancel()
        self.autosave.close()
        return True

    def _offer_recovery(self, found: list[Path]) -> None:
        """The newest unsaved work is offered once, and stays under File > Recover."""
        if found and (mark := f"{found[0].name} {stamp_of(found[0])}") != self._preferences.value("offered"):
            self._preferences.setValue("offered", mark)
            restore = partial(self.opener.recover, found[0])
            self._toast.say("You have unsaved work from last time.", "Restore it", restore)
