"""A line that floats over the top of the canvas: a message, an offer, or progress. It never takes the keys."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gui.state.worker import Worker
from gui.theme import look
from gui.widgets.basic import button, label, named, row, set_caption
from gui.words.templates import tr

T = TypeVar("T")


class Toast(QFrame):
    footnote = ""  # follows any progress

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "strip")
        self.over, self._label = parent, label(wrap=True)
        self._act: Callable[[], object] | None = None
        self.action = button("", "", self._take_action, "link")
        self.dismiss = button("", "", self.hide, "chip")
        self.setLayout(row((self._label, 1), self.action, self.dismiss, margins=(12, 6)))
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)
        self._in_progress = False
        self._captions: dict[Worker, str] = {}
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def say(self, message: str, action: str = "", act: Callable[[], object] | None = None) -> None:
        """It stays for as long as it takes to read, or to answer."""
        self._act, self._in_progress = act, False
        self._label.setText(message if len(message) < 400 else message[:400] + "…")
        self.setAccessibleDescription(message)
        self.action.setVisible(act is not None)
        self.setAccessibleName(tr("Message"))
        set_caption(named(self.action, action), action)
        set_caption(named(self.dismiss, "", tr("Close this message")), tr("Close"))  # the language may have changed
        self._fade.start(15_000 if act else 3000 + 80 * len(self._label.text()))
        self.place()
        self.show()
        self.raise_()

    def show_progress(self, caption: str, fraction: float | None, cancel: Callable[[], object]) -> None:
        progress = caption + "…" if fraction is None else tr("{name}: {share:.0%}", name=caption, share=fraction)
        if (message := f"{progress}  {self.footnote}".strip()) != self.text():
            self.say(message, tr("Cancel"), cancel)
            self._in_progress = True

    def withdraw(self) -> None:
        """A plain message, whose scene has gone. An offer or progress still holds."""
        if not self._act:
            self.hide()

    def end_progress(self) -> None:
        if self._in_progress:
            self.hide()

    def worker(self) -> Worker:
        """One whose progress and refusals are shown here."""
        worker = Worker(self)
        worker.progressed.connect(lambda fraction: self.show_progress(self._captions[worker], fraction, worker.cancel))
        worker.finished.connect(self.end_progress)
        worker.refused.connect(self.say)
        return worker

    def watch(self, worker: Worker, caption: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        self._captions[worker] = caption
        worker.start(work, done)

    def place(self) -> None:
        """Where it covers no control or number. With the canvas out of sight, it goes to the foot of the plots."""
        parent, layout = self.parentWidget(), self.layout()
        assert parent and layout
        over = self.over if self.over.isVisibleTo(parent) else parent
        area = QRect(over.mapTo(parent, QPoint()), over.size())
        wanted = self._label.fontMetrics().horizontalAdvance(self._label.text()) + look.px(50)
        wanted += sum(each.sizeHint().width() for each in (self.action, self.dismiss) if not each.isHidden())
        width = min(wanted, area.width() - 20)
        height = layout.totalHeightForWidth(width)
        top = area.top() + look.px(4) if over is self.over else area.bottom() - height - look.px(60)
        self.setGeometry(area.center().x() - width // 2, top, width, height)

    def _take_action(self) -> None:
        self.hide()
        if self._act:
            self._act()
