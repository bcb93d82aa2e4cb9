"""An export that paints, as a generator that does a little each turn.

Widgets can be painted only on the window's thread, so a job hands that thread back after every picture. It yields

    a number      the fraction done
    None          nothing to do until some background work ends
    a function    slow work that needs no widgets: run it in any thread, and send back its result
"""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing
from typing import Any, TypeAlias, TypeVar, cast

from PySide6.QtCore import QObject, QThread, QTimer, Signal
from PySide6.QtWidgets import QApplication

from core.limits import InputError
from gui.state.worker import Worker
from gui.words.templates import message_of

T = TypeVar("T")
Job: TypeAlias = Generator[float | Callable[[], object] | None, Any, T]
_WAIT = 10  # milliseconds


def aside(work: Callable[[], T]) -> Job[T]:
    """`yield from aside(work)` is `work()`, away from the window's thread."""
    return cast(T, (yield work))


def within(setting: Callable[[], AbstractContextManager[object]], job: Job[T]) -> Job[T]:
    """The setting holds during each of the job's turns, and never between them, when the window has its own."""
    result = None
    with closing(job):
        while True:
            with setting():
                try:
                    step = job.send(result)
                except StopIteration as end:
                    return cast(T, end.value)
            result = yield step


def finish(job: Job[object]) -> None:
    """All at once, where there is no window to keep alive."""
    result = None
    with closing(job):
        while True:
            try:
                step = job.send(result)
            except StopIteration:
                return
            result = step() if callable(step) else None
            if step is None:
                QThread.msleep(_WAIT)
            QApplication.processEvents()


class Runner(QObject):
    """Gives one job its turns, between the window's own events."""

    progressed = Signal(float)
    refused = Signal(str)
    finished = Signal()  # however it ended

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Job[Any], Callable[[Any], object]] | None = None
        self._fraction = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._take_turn)
        self._worker = Worker(self)
        self._worker.refused.connect(self._refuse)
        self._worker.finished.connect(lambda: self._timer.start(_WAIT))  # see _take_turn
        self._awaits_work = False

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Job[T], done: Callable[[T], object]) -> None:
        self._job, self._fraction, self._awaits_work = (job, done), 0.0, False
        self._timer.start(0)

    def cancel(self) -> None:
        self._worker.cancel()
        self._timer.stop()
        if self._job:
            (job, _), self._job = self._job, None
            job.close()
            self.finished.emit()

    def _refuse(self, reason: str) -> None:
        self.cancel()
        self.refused.emit(reason)

    def _deliver(self, result: object) -> None:
        self._awaits_work = False
        self._timer.stop()
        self._take_turn(result)

    def _take_turn(self, result: object = None) -> None:
        if not self._job or self._awaits_work:  # the work ended in a bug, which the exception hook has told of
            self.cancel()
            return
        job, done = self._job
        try:
            step = job.send(result)
        except StopIteration as end:
            self.cancel()
            done(end.value)
        except InputError as error:
            self._refuse(message_of(error))
        except Exception:
            self.cancel()  # or no other export could ever start
            raise
        else:
            if callable(step):
                self._awaits_work = True
                self._worker.start(step, self._deliver)
            else:
                self._fraction = step or self._fraction
                self._timer.start(_WAIT if step is None else 1)
            self.progressed.emit(self._fraction)
