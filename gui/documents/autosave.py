"""Unsaved work, kept where the next launch can find it.

Each document has a file of its own, which is locked while a window shows it. A file whose lock is free was left by a
crash, a quit or a change of scene, and can be recovered.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.limits import InputError
from core.scene.scene import Scene
from gui.state.document import Document, new_draft_name, stamp_of
from gui.state.session import Session
from gui.words.templates import tr, trn

_MOST_FILES, _MOST_BYTES = 100, 1_000_000_000


class Autosave(QObject):
    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__(session)
        self._session, self._folder = session, folder
        self._writer = ThreadPoolExecutor(1)  # one thread, so that writes and deletions happen in order
        self._write: Future[None] | None = None
        self._document: Document = session.document
        self._lock: QLockFile | None = None
        self._pending: Scene | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        self._check = QTimer(self, singleShot=True, interval=500)
        self._check.timeout.connect(self._report_failure)
        session.changed.connect(self._follow)

    def flush(self) -> None:
        self._timer.stop()
        scene, self._pending = self._pending, None
        if scene:
            from gui.files.scene_file import save_scene

            self._write = self._writer.submit(save_scene, scene, self._claim())
            self._check.start()

    def finish(self) -> bool:
        """Write now, and wait. Returns whether the work is safe."""
        self.flush()
        self._writer.submit(int).result()
        return not (self._document.unsaved and self._write and self._write.exception())

    def close(self) -> None:
        self._release()
        self.finish()

    def discard(self, document: Document) -> None:
        """Its work is safe in a file of the user's."""
        if document is self._document:
            self._pending = None
        self._writer.submit(self._path(document).unlink, missing_ok=True)

    def recoverable(self) -> list[Path]:
        """Newest first. The oldest are deleted once there are too many."""
        found = []
        for path in self._folder.glob("*.logit"):
            if lock := _locked(path):
                with suppress(OSError):
                    found.append(((status := path.stat()).st_mtime_ns, status.st_size, path))
                lock.unlock()
        found.sort(reverse=True)
        kept = min(sum(total <= _MOST_BYTES for total in accumulate(size for _, size, _ in found)), _MOST_FILES)
        for _, _, path in found[kept:]:
            with suppress(OSError):
                path.unlink()
        return [path for _, _, path in found[:kept]]

    def _follow(self) -> None:
        scene = self._session.scene
        if self._session.document is not self._document:
            self._release()
            self._document = self._session.document
        if self._document.unsaved and len(scene.data):  # an empty scene is not worth the place of the last
            self._pending = scene
            if not self._timer.isActive():
                self._timer.start(1000 + len(scene.data) // 100)

    def _path(self, document: Document) -> Path:
        return self._folder / f"{document.draft}.logit"

    def _claim(self) -> Path:
        if not self._lock:
            with suppress(OSError):  # the write will fail too, and be reported
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = _locked(self._path(self._document))
        if not self._lock:  # another window has recovered it
            self._document.draft = new_draft_name()
            self._lock = _locked(self._path(self._document))
        return self._path(self._document)

    def _release(self) -> None:
        self.flush()
        if self._lock:
            self._writer.submit(self._lock.unlock)
            self._lock = None

    def _report_failure(self) -> None:
        if self._write and not self._write.done():
            self._check.start()
        elif self._write and (error := self._write.exception()) and not self._warned:
            self._warned = True
            self._session.noticed.emit(tr("Autosave is not working, so save your work yourself. {cause}", cause=error))


def describe_draft(path: Path) -> str:
    """When it was written and, if it is quick to read, what is in it."""
    from gui.files.scene_file import open_scene

    nanoseconds, size = stamp_of(path) or (0, 0)
    when = f"{datetime.fromtimestamp(nanoseconds / 1e9):%a %d %b, %H:%M}"
    with suppress(InputError):
        if size < 2_000_000:
            data = open_scene(path).data
            names = data.feature_names
            features = tr("{first} and {second}", first=names[0], second=names[-1]) if len(names) > 1 else names[0]
            one, many = "{when}: {n:,} point of {features}", "{when}: {n:,} points of {features}"
            return trn(one, many, len(data), when=when, features=features[:40])
    return tr("{when}: {size:.0f} MB", when=when, size=size / 1e6)


def _locked(path: Path) -> QLockFile | None:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only a dead process frees a lock, never its age
    return lock if lock.tryLock(0) else None
