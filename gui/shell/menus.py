"""What a table of actions is made of, and Qt's menus and shortcuts built from one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMainWindow, QMenu, QSlider, QTabBar, QWidget

from gui.guard import guarded
from gui.keys import written
from gui.plot.plot import ARROWS, Plot
from gui.widgets.basic import without_mnemonic
from gui.widgets.text_box import commit_typing
from gui.words.templates import tr

Keys = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    text: str
    run: Callable[[], object]
    keys: Sequence[str | Keys] | Callable[[], Sequence[str]] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], object] | None = None
    detail: Callable[[], str] | None = None  # follows the text


@dataclass(frozen=True)
class Menu:
    text: str
    entries: "Sequence[Action | Menu | None]" = field(default_factory=list)  # None is a separator
    listed: Callable[[], Sequence[Action]] | None = None  # for entries that change: asked each time it opens


@guarded
class Menus(QObject):
    def __init__(self, window: QMainWindow, table: Sequence[Menu]) -> None:
        super().__init__(window)
        self._window = window
        self.actions: list[tuple[Action, QAction]] = []
        self.show(table)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def show(self, table: Sequence[Menu]) -> None:
        """In place of any that are there."""
        bar = self._window.menuBar()
        for _, item in self.actions:
            item.setShortcuts([])
            self._window.removeAction(item)
        for old in bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if old.menuAction() in bar.actions():
                old.deleteLater()
        bar.clear()
        self.actions = []
        for menu in table:
            self._fill(bar.addMenu(menu.text), menu)

    def refresh(self) -> None:
        for action, item in self.actions:
            if callable(action.keys):
                item.setShortcuts(_sequences(action))
            if action.checked:
                item.setChecked(action.checked())
            if action.enabled:
                item.setEnabled(bool(action.enabled()))
            if action.detail:
                item.setText(
                    tr("{name}: {value}", name=action.text, value=detail)
                    if (detail := action.detail())
                    else action.text
                )

    def trigger(self, keys: QKeySequence) -> None:
        if item := next((item for _, item in self.actions if keys in item.shortcuts()), None):
            item.trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A control that was reached with Tab keeps the keys that work it, though they are also shortcuts."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            takes_space = isinstance(watched, QAbstractButton | QComboBox)
            takes_arrows = isinstance(watched, QSlider | QTabBar) or (
                isinstance(watched, Plot) and watched.takes_arrows
            )
            is_arrow = event.key() in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if (takes_space and event.key() == Qt.Key.Key_Space) or (takes_arrows and is_arrow):
                event.accept()
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)

    def _fill(self, built: QMenu, menu: Menu) -> None:
        built.aboutToShow.connect(partial(_relist, built, menu) if menu.listed else self.refresh)
        for entry in menu.entries:
            if entry is None:
                built.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(built.addMenu(entry.text), entry)
            else:
                item = _add(built, entry)
                self.actions.append((entry, item))
                self._window.addAction(item)  # so that its keys still work with the menu bar hidden


def shortcuts(table: Sequence[Menu]) -> dict[str, Sequence[tuple[str, str]]]:
    """For each menu, the first key of each action that has one, and what it does."""

    return {
        without_mnemonic(menu.text): [
            (written(_sequences(a)[0]), a.text.rstrip("…")) for a in _flat(menu) if _sequences(a)
        ]
        for menu in table
    }


def _sequences(action: Action) -> list[QKeySequence]:
    return [
        each
        for key in (action.keys() if callable(action.keys) else action.keys)
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]


def _flat(menu: Menu) -> Iterator[Action]:
    for entry in menu.entries:
        if isinstance(entry, Menu):
            yield from _flat(entry)
        elif entry:
            yield entry


def _add(menu: QMenu, action: Action) -> QAction:
    item = menu.addAction(action.text.replace("&", "&&"))
    item.setShortcuts(_sequences(action))
    item.setCheckable(action.checked is not None)
    item.triggered.connect(lambda: _run(action))
    return item


def _run(action: Action) -> None:
    commit_typing()
    action.run()


def pop_up(menu: Menu, under: QWidget) -> None:
    """A listed menu by itself, as while the menu bar is hidden."""
    built = QMenu(under.window())
    built.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _relist(built, menu)
    built.setActiveAction(next((item for item in built.actions() if item.isChecked()), built.actions()[0]))
    built.popup(under.mapToGlobal(under.rect().bottomLeft()))


def _relist(built: QMenu, menu: Menu) -> None:
    built.clear()
    for action in menu.listed() if menu.listed else ():
        _add(built, action).setChecked(bool(action.checked and action.checked()))
    if built.isEmpty():
        built.addAction(tr("Nothing yet")).setEnabled(False)
