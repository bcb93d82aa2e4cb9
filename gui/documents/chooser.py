"""Asking for a path, without stopping the window behind; and the paths used lately."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from core.phrases import Phrase
from gui.documents.exports import EXPORTS
from gui.documents.sources import kind_of
from gui.files.sources import LESSON_SUFFIX
from gui.state.session import Session
from gui.words.templates import tr

_RECENT = 8
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]')


class FileChooser:
    def __init__(self, owner: QWidget, preferences: QSettings, session: Session) -> None:
        """Dialogs open over the window that `owner` is in."""
        self._owner, self._preferences, self._session = owner, preferences, session

    @property
    def recent(self) -> list[Path]:
        return self._listed("recent")

    @property
    def recent_lessons(self) -> list[Path]:
        """Kept apart, so that a week of tables does not push them out."""
        return self._listed("lessons")

    def remember(self, path: Path) -> None:
        for key in ("recent", "lessons") if kind_of(path) == "lesson" else ("recent",):
            self._preferences.setValue(key, [*map(str, dict.fromkeys([path.absolute(), *self._listed(key)]))][:_RECENT])

    def _listed(self, key: str) -> list[Path]:
        names = cast(list[object], self._preferences.value(key, [], list))
        return [Path(name) for name in names if isinstance(name, str)]

    def ask_to_open(self, suffixes: Iterable[str], chosen: Callable[[Path], object]) -> None:
        dialog = self._dialog(tr("Open"), chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters(
            [
                tr("Scenes, tables and lessons ({endings})", endings=" ".join("*" + suffix for suffix in suffixes)),
                tr("All files (*)"),
            ]
        )
        dialog.open()

    def ask_to_save(
        self, title: str, suffixes: Sequence[str], chosen: Callable[[Path], object], remark: str = "", name: str = ""
    ) -> None:
        """The name suggested is `name`, or else that of the scene's file, and then `remark`."""
        titles = {suffix: export.title for suffix, export in EXPORTS.items()} | {
            LESSON_SUFFIX: Phrase("Logit Lab lesson")
        }
        filters = {f"{tr(titles[suffix])} (*{suffix})": suffix for suffix in suffixes}

        def accept(path: Path) -> None:
            if path.suffix.lower() in suffixes:
                chosen(path)
                return
            # The dialog has not asked about overwriting under the full name, so never do.
            suffix, copy = filters.get(dialog.selectedNameFilter(), suffixes[0]), 1
            named = path.with_name(path.name + suffix)
            while named.exists():
                named = path.with_name(f"{path.name} ({(copy := copy + 1)}){suffix}")
            chosen(named)

        dialog = self._dialog(title, accept)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(filters))
        dialog.setDefaultSuffix(suffixes[0])
        source = self._session.document.source
        name = " ".join(_NOT_IN_A_NAME.sub(" ", name).split())[:80] or (source.stem if source else "logit-lab")
        dialog.selectFile(name + remark + suffixes[0] * ("." in name))  # or Qt would take "Week 3.1" for complete
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
        dialog.open()

    def _dialog(self, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
        def accept(name: str) -> None:
            self._preferences.setValue("folder", str(Path(name).parent))
            chosen(Path(name))

        dialog = QFileDialog(self._owner.window(), title, str(self._preferences.value("folder", "")))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(accept)
        return dialog
