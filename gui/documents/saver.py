"""Save and Save as: of the lesson while its editor is in use, and otherwise of the scene."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.phrases import Phrase
from core.scene.scene import Scene
from gui.documents.autosave import Autosave
from gui.documents.chooser import FileChooser
from gui.documents.work import Work
from gui.files.disk import stamp_of
from gui.state.manuscript import Manuscript
from gui.state.session import Session
from gui.widgets.toast import Toast
from gui.words.templates import tr


class Saver:
    def __init__(
        self, session: Session, manuscript: Manuscript, autosave: Autosave, toast: Toast, chooser: FileChooser
    ) -> None:
        self._session, self._manuscript = session, manuscript
        self._autosave, self._toast, self._chooser = autosave, toast, chooser
        self.writer = toast.worker()

    def scene(self) -> Work:
        self._session.end_gesture()
        return Work(self._session.document, self._session.scene)

    def current(self) -> Work:
        manuscript = self._manuscript
        return (
            Work(manuscript.document, manuscript.lesson) if manuscript.is_open and manuscript.lesson else self.scene()
        )

    def save(self) -> None:
        self.writer.finish()
        document = self.current().document
        if not (document.source and document.stamp):
            self.ask()
        elif stamp_of(document.source) not in (document.stamp, None):
            template = Phrase("{name} has changed since it was opened here, so choose where to save.")
            self.ask(reason=tr(template, name=document.source.name))
        elif document.has_comments:
            self.ask(reason=tr("Saving would drop the comments in {name}, so choose where.", name=document.source.name))
        else:
            self.save_to(document.source)

    def ask(self, get_work: Callable[[], Work] | None = None, reason: str = "") -> None:
        """The work is taken once the path is chosen, since a run may play on behind the dialog."""
        get_work = get_work or self.current
        work = get_work()
        name = work.document.source.stem if work.document.source else ""
        if isinstance(work.content, Scene):
            title = tr("Save scene")
        else:
            title, name = tr("Save lesson"), name or work.content.title
        if reason:
            self._toast.say(title := reason)  # the dialog may cover the message
        self._chooser.ask_to_save(title, [work.suffix], lambda path: self.save_to(path, get_work()), name=name)

    def save_to(self, path: Path, work: Work | None = None) -> None:
        self.writer.finish()
        work = work or self.current()
        document, changes = work.document, work.document.changes

        def saved(_: None) -> None:
            document.note_saved(path, stamp_of(path), changes)
            if not document.unsaved:
                self._autosave.discard(document)
            for drawing in [] if isinstance(work.content, Scene) else self._manuscript.drawings_in(work.content):
                drawing.saved_changes = drawing.changes
                self._autosave.discard(drawing)
            self._chooser.remember(path)
            self._session.adjusted.emit()
            self._manuscript.changed.emit()
            self._toast.say(tr("Saved {name}.", name=path.name))

        self._toast.watch(self.writer, tr("Saving {name}", name=path.name), partial(work.write, path), saved)
