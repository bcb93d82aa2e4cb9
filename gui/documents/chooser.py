"""Asking for a path, without stopping the window behind; and the paths used lately."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.documents.exports import EXPORTS
from gui.state.session import Session
from gui.words.templates import tr

_RECENT = 8


class FileChooser:
    def __init__(self, owner: QWidget, preferences: QSettings, session: Session) -> None:
        """Dialogs open over the window that `owner` is in."""
        self._owner, self._preferences, self._session = owner, preferences, session

    @property
    def recent(self) -> list[Path]:
        names = cast(list[object], self._preferences.value("recent", [], list))
        return [Path(name) for name in names if isinstance(name, str)]

    def remember(self, path: Path) -> None:
        self._preferences.setValue("recent", [*map(str, dict.fromkeys([path.absolute(), *self.recent]))][:_RECENT])

    def ask_to_open(self, suffixes: Iterable[str], chosen: Callable[[Path], object]) -> None:
        dialog = self._dialog("Open", chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters(
            [
                tr("Scenes, tables and lessons ({endings})", endings=" ".join("*" + suffix for suffix in suffixes)),
                "All files (*)",
            ]
        )
        dialog.open()

    def ask_to_save(
        self, title: str, suffixes: Sequence[str], chosen: Callable[[Path], object], remark: str = ""
    ) -> None:
        """`remark` is added to the suggested name."""
        filters = {f"{EXPORTS[suffix].title} (*{suffix})": suffix for suffix in suffixes}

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
        dialog.selectFile(f"{source.stem if source else 'logit-lab'}{remark}")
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
