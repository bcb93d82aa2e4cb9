"""Keeps a draft of each piece of unsaved work that the window has shown, where the next launch can find it."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from gui.documents.drafts import Draft, Drafts
from gui.documents.work import Work
from gui.state.document import Document
from gui.state.manuscript import Manuscript
from gui.state.session import Session
from gui.words.templates import tr


class Autosave(QObject):
    def __init__(self, session: Session, manuscript: Manuscript, folder: Path) -> None:
        super().__init__(session)
        self._session, self._manuscript, self._drafts = session, manuscript, Drafts(folder)
        self._writer = ThreadPoolExecutor(1)  # one thread, so that writes and deletions happen in order
        self._pending: dict[Document, Work] = {}
        self._writes: dict[Document, tuple[Work, Future[None]]] = {}  # until they are known to have succeeded
        self._documents: dict[str, Document] = {}  # by the name of the draft
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        self._check = QTimer(self, singleShot=True, interval=500)
        self._check.timeout.connect(self._check_writes)
        session.changed.connect(self._follow_scene)
        manuscript.changed.connect(self._follow_lesson)

    def flush(self) -> None:
        self._timer.stop()
        while self._pending:
            document, work = self._pending.popitem()
            self._documents[document.draft] = document
            self._writes[document] = work, self._writer.submit(self._drafts.write, work)
            self._check.start()

    def finish(self) -> list[Work]:
        """Write now, and wait. Returns whatever could not be kept, the user's own work first."""
        self._pending = {work.document: work for work in self._failed()} | self._pending
        self.flush()
        return sorted(self._failed(), key=lambda work: work.document.borrowed)

    def close(self) -> None:
        self.finish()
        self._drafts.close()

    def discard(self, document: Document) -> None:
        """Its work is safe in a file of the user's."""
        self._pending.pop(document, None)
        self._writes.pop(document, None)
        self._writer.submit(self._drafts.discard, document)

    def recoverable(self) -> list[Draft]:
        """With this window's own, which it has put aside."""
        shown = self._session.document.draft, self._manuscript.is_open and self._manuscript.document.draft
        return [draft for draft in self._drafts.recoverable() if draft.document.draft not in shown]

    def claim(self, draft: Draft) -> tuple[Path, Document]:
        """Work that Undo can still reach keeps its document, so that the draft has only one."""
        self.finish()
        return self._drafts.claim(draft), self._documents.setdefault(draft.document.draft, draft.document)

    def _follow_scene(self) -> None:
        self._keep(Work(self._session.document, self._session.scene))

    def _follow_lesson(self) -> None:
        if self._manuscript.lesson:
            self._keep(Work(self._manuscript.document, self._manuscript.lesson))

    def _keep(self, work: Work) -> None:
        if work.document.unsaved and not work.is_empty:  # an empty one is not worth the place of the last
            self._pending[work.document] = work
            if not self._timer.isActive():
                self._timer.start(1000 + work.n_points // 100)

    def _failed(self) -> list[Work]:
        """Waits for those that are being written."""
        return [work for work, write in self._writes.values() if write.exception() and work.document.unsaved]

    def _check_writes(self) -> None:
        if not all(write.done() for _, write in self._writes.values()):
            self._check.start()
            return
        self._writes = {work.document: self._writes[work.document] for work in self._failed()}
        if self._writes and not self._warned:
            self._warned, cause = True, next(iter(self._writes.values()))[1].exception()
            self._session.noticed.emit(tr("Autosave is not working, so save your work yourself. {cause}", cause=cause))
