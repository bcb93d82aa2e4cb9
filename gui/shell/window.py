"""The main window: a workspace under its menus, with a title and a size."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from core.scene.scene import Scene
from gui import keys
from gui.application import application
from gui.guard import guarded
from gui.plot.plot import ARROWS
from gui.shell.actions import menus
from gui.shell.appearance import SMALLEST, Appearance
from gui.shell.lesson_actions import show_cards
from gui.shell.menus import Menus
from gui.shell.wording import Wording
from gui.shell.workspace import Workspace
from gui.theme import look
from gui.words.templates import tr

_USUAL_SIZE = QSize(1280, 720)
_FRAME = QSize(8, 40)  # room for the title bar, whose size is not known until it is shown


@guarded
class Window(QMainWindow):
    def __init__(self, scene: Scene, home: Path, overrides: Mapping[str, str] | None = None) -> None:
        """`home` is the folder for preferences and autosaves. `overrides` are preferences from the command line."""
        super().__init__()
        self.preferences = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat, self)
        self._take_size()
        self.appearance = Appearance(self, self.preferences)
        wording = Wording(self, self.preferences, overrides or {})
        wording.language_changed.connect(self.appearance.apply)
        with look.building():
            self.appearance.apply()
            self.workspace = workspace = Workspace(scene, self.appearance, wording, self.preferences, home)
            self.setCentralWidget(workspace)
            self.menus = Menus(self, menus(workspace))
        self.appearance.changed.connect(self._show_menu_bar)
        self.appearance.changed.connect(self._refresh)
        workspace.tools.changed.connect(self._refresh)
        workspace.session.adjusted.connect(self._refresh)
        workspace.lessons.changed.connect(self._refresh)
        workspace.manuscript.changed.connect(self._refresh)
        workspace.rebuilt.connect(self._rebuild_menus)
        workspace.cards_wanted.connect(lambda: show_cards(workspace))
        application().file_offered.connect(self._open)
        self._refresh()
        self.setAcceptDrops(True)
        workspace.stage.plane.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The crosshair's keys work wherever the focus is, and bring it to the canvas."""
        if event.key() in ARROWS and event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            canvas = self.workspace.stage.plane.canvas
            canvas.setFocus()
            canvas.keyPressEvent(event)
        elif meant := keys.meant_by(event):
            self.menus.trigger(meant)

    def changeEvent(self, event: QEvent) -> None:
        """On a Mac, the green button presents."""
        is_new_state = keys.IS_MAC and event.type() == QEvent.Type.WindowStateChange and self.isVisible()
        if is_new_state and self.isFullScreen() != self.appearance.presenting:
            self.appearance.toggle_presenting()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.apply()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.workspace.documents.opener.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.workspace.stop():
            event.ignore()
            return
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.sync()

    def _rebuild_menus(self) -> None:
        self.menus.show(menus(self.workspace))
        self._refresh()

    def _refresh(self) -> None:
        self.menus.refresh()
        manuscript = self.workspace.manuscript
        document = manuscript.document if manuscript.is_open else self.workspace.session.document
        name = document.source.name if document.source else ""
        if manuscript.is_open and manuscript.lesson:
            name = name or " ".join(manuscript.lesson.title.split())
        name = name.replace("[*]", "")  # Qt reads that as a placeholder
        self.setWindowTitle(tr("{name} – Logit Lab", name=name + " •" * document.unsaved) if name else "Logit Lab")

    def _open(self, path: Path) -> None:
        self.workspace.documents.opener.open(path)

    def _show_menu_bar(self) -> None:
        self.menuBar().setVisible(not self.appearance.presenting)

    def _take_size(self) -> None:
        self.setMinimumSize(int(SMALLEST[0] * 0.85), int(SMALLEST[1] * 0.85))
        room, saved = self.screen().availableSize() - _FRAME, self.preferences.value("geometry")
        self.resize(_USUAL_SIZE.boundedTo(room))
        if isinstance(saved, QByteArray) and self.restoreGeometry(saved):
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        elif self.size() != _USUAL_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
