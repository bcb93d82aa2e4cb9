"""Unsaved work, kept where the next launch can find it.

Each window writes a file of its own and holds a lock on it. A file whose lock is free belongs to a window that has
gone, by a crash or a quit, and can be recovered.
"""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from core.scene import Scene

_KEPT = 20


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = folder
        self._writer = ThreadPoolExecutor(1)  # one thread, so that writes and deletions happen in order
        self._last: Future[None] | None = None
        self._own: tuple[Path, QLockFile] | None = None
        self._pending: Scene | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)

    def keep(self, scene: Scene) -> None:
        """Write this scene soon. An empty one is not worth the place of the last."""
        if len(scene.data):
            self._pending = scene
            if not self._timer.isActive():
                self._timer.start(1000 + len(scene.data) // 100)

    def flush(self) -> None:
        self._timer.stop()
        if self._last and self._last.done() and (error := self._last.exception()) and not self._warned:
            self._warned = True
            self.failed.emit(f"Autosave is not working, so save your work yourself. {error}")
        scene, self._pending = self._pending, None
        if scene:
            from gui.files.scene_file import save_scene

            self._last = self._writer.submit(save_scene, scene, self._claim())

    def set_aside(self) -> None:
        """Leave the work so far to be recovered, and use a new file for whatever comes next."""
        self.flush()
        self._release(delete=False)

    def discard(self) -> None:
        """The work is safe elsewhere."""
        self._pending = None
        self._release(delete=True)

    def wait(self) -> None:
        self._writer.submit(int).result()

    def recoverable(self) -> list[Path]:
        """Newest first."""
        found = []
        for path in self._folder.glob("*.logit"):
            lock = _lock_for(path)
            if lock.tryLock(0):
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
                lock.unlock()
        paths = [path for _, path in sorted(found, reverse=True)]
        for path in paths[_KEPT:]:
            path.unlink(missing_ok=True)
        return paths[:_KEPT]

    def take_over(self, path: Path) -> None:
        """Go on writing to a recovered file, unless another window got there first."""
        self.set_aside()
        if (lock := _lock_for(path)).tryLock(0):
            self._own = path, lock

    def _claim(self) -> Path:
        if not self._own:
            with suppress(OSError):  # the write will fail too, and be reported
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = self._folder / f"{secrets.token_hex(8)}.logit"
            self._own = path, _lock_for(path)
            self._own[1].tryLock(0)
        return self._own[0]

    def _release(self, delete: bool) -> None:
        if self._own:
            (path, lock), self._own = self._own, None
            if delete:
                self._writer.submit(path.unlink, missing_ok=True)
            self._writer.submit(lock.unlock)


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only a dead process frees a lock, never its age
    return lock
