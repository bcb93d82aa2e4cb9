"""A piece of work: which file it belongs to, and whether it has changes that the file lacks."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from gui.files.disk import Stamp


def random_name() -> str:
    return os.urandom(8).hex()


@dataclass(eq=False)
class Document:
    """It stays with its scene or lesson through undo and redo, so Save never writes one over another's file."""

    source: Path | None = None  # the scene, table or lesson that it came from, or was last saved to
    stamp: Stamp | None = None  # of that file, if Save may write to it
    rows: int = 0  # the points that came from a table, so that a stray click does not pass for data
    disposable: bool = False  # an example or a lesson's card: not missed until its points or pins change
    borrowed: bool = False  # it was disposable until it was touched, and so ranks below the user's own work
    has_comments: bool = False  # its file has, so Save asks before it writes over them
    example: str = ""  # the name of the example that it began as, if any
    changes: int = 0
    saved_changes: int = 0
    draft: str = field(default_factory=random_name)  # the name of its autosave

    @property
    def unsaved(self) -> bool:
        return self.changes > self.saved_changes

    def note_change(self, precious: bool) -> None:
        if precious and self.disposable:
            self.disposable, self.borrowed = False, True
        self.changes += not self.disposable

    def note_saved(self, path: Path, stamp: Stamp | None, changes: int) -> None:
        """`changes` is how many the file holds."""
        self.source, self.stamp, self.saved_changes = path.absolute(), stamp, changes
        self.disposable = self.borrowed = self.has_comments = False
