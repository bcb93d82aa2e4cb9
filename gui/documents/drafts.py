"""The folder of unsaved work, which all windows share.

A draft is called OWNER-NAME.logit or .toml, and NAME.json says which file it came from. Each window is one owner: it
writes only its own drafts, and holds OWNER.lock while it lives. To recover a draft is to rename it, which only one
window can do.
"""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QSysInfo

from core.limits import InputError
from gui.documents.sources import kind_of
from gui.documents.work import Work
from gui.files.disk import Stamp, patiently, stamp_of, write_bytes
from gui.state.document import Document, random_name
from gui.words.excuses import cause_of
from gui.words.names import feature_names
from gui.words.templates import tr, trn

_MOST_FILES = 100  # of the user's own work, and as many again of touched examples
_MOST_BYTES = 1_000_000_000
_QUICK_TO_READ = 2_000_000  # bytes
_EARLIEST = 86_400  # seconds. A copied file may have lost its date, and Windows has no local time before 1970.


class Draft(NamedTuple):
    path: Path
    stamp: Stamp
    document: Document

    @property
    def description(self) -> str:
        """When it was written and, if it is quick to read, what is in it."""
        seconds = max(self.stamp[0] / 1e9, _EARLIEST)
        when = f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"
        what = tr("{size:.0f} MB", size=self.stamp[1] / 1e6)
        if self.stamp[1] < _QUICK_TO_READ:
            with suppress(InputError, OSError, ValueError):
                what = _title(self.path) if kind_of(self.path) == "lesson" else _points(self.path)
        if self.document.source:
            return tr("{when}: {what}, from {name}", when=when, what=what, name=self.document.source.name)
        return tr(
            "{when}: an example with {what}" if self.document.borrowed else "{when}: {what}", when=when, what=what
        )


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder, self._owner = folder, random_name()
        self._lock = _lock_at(folder / f"{self._owner}.lock")

    def write(self, work: Work) -> None:
        document = work.document
        with suppress(OSError):  # the write will fail too, and say why
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._hold_lock()
        about = [document.source and str(document.source), document.stamp, document.rows]
        about += [document.borrowed, document.has_comments]
        write_bytes(self._about(document), json.dumps(about).encode())
        work.write(self._path(document, work.suffix))

    def discard(self, document: Document) -> None:
        for suffix in (".logit", ".toml"):
            self._delete(self._path(document, suffix), document)

    def close(self) -> None:
        self._lock.unlock()

    def claim(self, draft: Draft) -> Path:
        """Make it this window's, and return where it is now."""
        self._hold_lock()
        path = self._path(draft.document, draft.path.suffix)
        try:
            patiently(lambda: draft.path.replace(path))
        except FileNotFoundError:
            raise InputError("That work has just been restored in another window.") from None
        except OSError as error:
            raise InputError("Cannot restore that work: {cause}.", cause=cause_of(error)) from None
        return path

    def recoverable(self) -> list[Draft]:
        """Those of no other open window: own work first, and the newest first. Any past the limits are deleted."""
        others = {lock.stem for lock in self._folder.glob("*.lock") if lock.stem != self._owner and _is_held(lock)}
        paths = [*self._folder.glob("*.logit"), *self._folder.glob("*.toml")]
        found = [
            Draft(path, stamp, self._document(path.stem.split("-")[-1]))
            for path in paths
            if path.stem.split("-")[0] not in others and (stamp := stamp_of(path))
        ]
        kept: list[Draft] = []
        for draft in sorted(found, key=lambda draft: (draft.document.borrowed, -draft.stamp[0])):
            alike = sum(other.document.borrowed == draft.document.borrowed for other in kept)
            if alike < _MOST_FILES and sum(each.stamp[1] for each in (*kept, draft)) <= _MOST_BYTES:
                kept.append(draft)
            else:
                self._delete(draft.path, draft.document)
        return kept

    def _hold_lock(self) -> None:
        if not self._lock.isLocked() and os.access(self._folder, os.W_OK) and self._folder.is_dir():
            self._lock.tryLock(0)  # with no folder to put it in, Qt on Windows would print a warning

    def _path(self, document: Document, suffix: str) -> Path:
        return self._folder / f"{self._owner}-{document.draft}{suffix}"

    def _about(self, document: Document) -> Path:
        return self._folder / f"{document.draft}.json"

    def _delete(self, path: Path, document: Document) -> None:
        with suppress(OSError):
            patiently(path.unlink)
            patiently(self._about(document).unlink)

    def _document(self, name: str) -> Document:
        """A draft that says nothing of itself counts as the user's own."""
        document = Document(changes=1, draft=name)
        with suppress(OSError, ValueError, TypeError):
            source, stamp, rows, borrowed, has_comments = json.loads(self._about(document).read_bytes())
            document.source, document.stamp = source and Path(source), stamp and tuple(stamp)
            document.rows, document.borrowed, document.has_comments = int(rows), bool(borrowed), bool(has_comments)
        return document


def _lock_at(path: Path) -> QLockFile:
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)  # only a dead process frees a lock, never its age
    return lock


def _is_held(path: Path) -> bool:
    """By a window on this computer. Nothing can be known of another's, and to take its draft would lose nothing."""
    lock = _lock_at(path)
    if lock.tryLock(0):
        lock.unlock()
        return False
    process, host, _ = lock.getLockInfo()
    # On Windows Qt signs a lock with COMPUTERNAME, which is the host's name cut to 15 characters.
    names = QSysInfo.machineHostName(), os.environ.get("COMPUTERNAME")
    return bool(process) and any(name and name.casefold() == host.casefold() for name in names)


def _points(path: Path) -> str:
    from gui.files.scene_file import open_scene

    data = open_scene(path).data
    names = feature_names(data)
    features = tr("{first} and {second}", first=names[0], second=names[-1]) if len(names) > 1 else names[0]
    return trn("{n:,} point of {features}", "{n:,} points of {features}", len(data), features=features[:40])


def _title(path: Path) -> str:
    import tomllib

    keys = tomllib.loads(path.read_text("utf-8"))
    count, title = len(keys.get("card", [])), str(keys.get("title"))[:40]
    return trn("the lesson “{title}”, {n} card", "the lesson “{title}”, {n} cards", count, title=title)
