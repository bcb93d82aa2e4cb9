"""A piece of work: which file it belongs to, and whether it has changes that the file lacks."""

import os
from dataclasses import dataclass, field
from pathlib import Path


def new_draft_name() -> str:
    return os.urandom(8).hex()


@dataclass(eq=False)
class Document:
    """It stays with its scene through undo, redo and lessons, so Save never writes one scene over another's file."""

    source: Path | None = None  # the scene or table that it came from, or was last saved to
    stamp: tuple[int, int] | None = None  # the time and size of that file, if Save may write to it
    rows: int = 0  # the points that came from a table, so that a stray click does not pass for data
    disposable: bool = False  # an example or a lesson's card: not missed until its points or pins change
    example: str = ""  # the name of the example that it began as, if any
    changes: int = 0
    saved_changes: int = 0
    draft: str = field(default_factory=new_draft_name)  # the name of its autosave

    @property
    def unsaved(self) -> bool:
        return self.changes > self.saved_changes

    def note_change(self, precious: bool) -> None:
        if precious or not self.disposable:
            self.changes, self.disposable = self.changes + 1, False


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        return (status := path.stat()).st_mtime_ns, status.st_size
    except OSError:
        return None
