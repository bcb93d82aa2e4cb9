"""Above the plots: the drawing tools, two sliders and More."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal

from core.phrases import Phrase
from core.scene.frame import Frame
from core.settings import SETTINGS
from gui.guard import guarded
from gui.keys import with_key
from gui.shell.bar import Bar
from gui.shell.more import ON_THE_TOOLBAR, More
from gui.shell.setting_controls import dial_for, show_setting
from gui.state.session import Session
from gui.state.tools import Tool, Tools
from gui.widgets.basic import button, row, set_caption, tip
from gui.widgets.icons import set_icon
from gui.words.names import class_names
from gui.words.numbers import number
from gui.words.templates import tr

_TOOLS: dict[Tool, tuple[str, str]] = {
    "spray": (Phrase("Spray"), Phrase("Drag to spray points of the chosen class")),
    "erase": (Phrase("Erase"), Phrase("Click or drag over points to remove them")),
    "flip": (Phrase("Flip"), Phrase("Click a point to change its class, as a click with Shift always does")),
}


@guarded
class Toolbar(Bar):
    naming_wanted = Signal(str, int)  # as the canvas's

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__(session, every_step=False)
        self._tools = tools
        self.classes = [
            button(
                tr("Class {k}", k=k),
                with_key(tr("Add points of class {k}", k=k), ("class 0", "class 1")[k]),
                partial(tools.choose_class, bool(k)),
                checkable=True,
            )
            for k in range(2)
        ]
        self.tools = {
            tool: button(tr(title), with_key(tr(hint), tool), partial(tools.toggle, tool), checkable=True)
            for tool, (title, hint) in _TOOLS.items()
        }
        self.clear = button(tr("Clear"), tr("Remove all the points; Undo brings them back"), session.clear)
        self.rate, self.penalty = self._dials = [dial_for(session, name) for name in ON_THE_TOOLBAR]
        self.more = button(
            tr("More…"),
            with_key(tr("Method, start, degree, L1, held-out points and conventions"), "more"),
            self.show_more,
        )
        self._popup: More | None = None
        self.fill(
            row(*self.classes, *self.tools.values(), self.clear, None),
            row((self.rate, 1), (self.penalty, 1), self.more, gap=4),
            (1, 2),
        )
        tools.changed.connect(self.refresh)
        for widget in self.classes:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_double := event.type() == QEvent.Type.MouseButtonDblClick:
            self.naming_wanted.emit("class", int(watched is self.classes[1]))
        return is_double

    @property
    def popup(self) -> More:
        self._popup = self._popup or More(self.session, self)
        return self._popup

    def show_more(self) -> None:
        self.popup.drop_from(self.more if self.isVisible() else self.window())

    def restyle(self) -> None:
        for k, widget in enumerate(self.classes):
            set_icon(widget, str(k))

    def show_frame(self, frame: Frame) -> None:
        settings = frame.scene.settings
        for k, (widget, name) in enumerate(zip(self.classes, class_names(frame.scene.data), strict=True)):
            set_caption(widget, name if len(name) <= 11 else name[:10] + "…")
            widget.setChecked(self._tools.label == k and self._tools.tool in ("point", "spray"))
        for tool, widget in self.tools.items():
            widget.setChecked(self._tools.tool == tool)
        for name, dial in zip(ON_THE_TOOLBAR, self._dials, strict=True):
            show_setting(dial, settings, name)
        safe = frame.diagnosis.safe_rate if frame.diagnosis and frame.has.safe_rate and frame.shows("optimum") else None
        self.rate.slider.show_mark(None if safe is None else self.rate.scale.fraction_of(safe))
        hint = tr(SETTINGS["learning_rate"].hint)
        if safe:
            hint = tr("{hint}. Below the mark at {rate}, every step goes downhill.", hint=hint, rate=number(safe, 3))
        self.rate.slider.setToolTip(tip(hint))
