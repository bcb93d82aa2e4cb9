"""Save and Save as."""

from functools import partial
from pathlib import Path

from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.files.sources import SCENE_SUFFIXES
from gui.state.document import stamp_of
from gui.state.session import Session
from gui.widgets.toast import Toast
from gui.words.templates import tr


class Saver:
    def __init__(self, session: Session, autosave: Autosave, toast: Toast, chooser: FileChooser) -> None:
        self._session, self._autosave, self._toast, self._chooser = session, autosave, toast, chooser
        self.writer = toast.worker()

    def save(self) -> None:
        self.writer.finish()
        document = self._session.document
        if not (document.source and document.stamp):
            self.ask()
        elif stamp_of(document.source) in (document.stamp, None):
            self.save_to(document.source)
        else:
            self._toast.say(
                tr("{name} has changed since it was opened here, so choose where to save.", name=document.source.name)
            )
            self.ask()

    def ask(self) -> None:
        self._chooser.ask_to_save("Save scene", SCENE_SUFFIXES[:1], self.save_to)

    def save_to(self, path: Path) -> None:
        from gui.files.scene_file import save_scene

        def saved(_: None) -> None:
            document.source, document.stamp = path.absolute(), stamp_of(path)
            document.saved_changes, document.disposable = changes, False
            if not document.unsaved:
                self._autosave.discard(document)
            self._chooser.remember(path)
            self._session.adjusted.emit()
            self._toast.say(tr("Saved {name}.", name=path.name))

        self.writer.finish()
        self._session.end_gesture()
        document, changes = self._session.document, self._session.document.changes
        self._toast.watch(
            self.writer, tr("Saving {name}", name=path.name), partial(save_scene, self._session.scene, path), saved
        )
