"""Work on large arrays, away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import Context
from threading import Lock
from typing import Any, TypeVar

from PySide6.QtCore import QMetaMethod, QObject, QTimer, Signal

from core.limits import InputError
from core.progress import Watch, current_watch, report_progress
from gui.words.excuses import NO_MEMORY
from gui.words.templates import message_of, tr

T = TypeVar("T")
_POOL = ThreadPoolExecutor(16)  # shared, since each thread holds on to the memory that its jobs have freed


class Worker(QObject):
    """Runs one job at a time. A new job cancels the last, whose answer is then never delivered.

    The answer is fetched by a timer, so the thread touches no Qt object and may safely outlive the window.
    """

    progressed = Signal(object)  # the fraction done, or None while it is unknown
    refused = Signal(str)  # the job raised an InputError, or ran out of memory
    finished = Signal()  # however it ended
    delivered = Signal()  # ... and its answer or its error has been dealt with

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._turn = Lock()  # a cancelled job ends before the next begins
        self._job: tuple[Future[Any], Watch, Callable[[Any], object]] | None = None
        self._timer = QTimer(self, interval=8)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        self.cancel()
        watch, context = Watch(), Context()
        context.run(current_watch.set, watch)

        def run(turn: "Lock" = self._turn) -> T:
            with turn:
                report_progress()
                return work()

        self._job = _POOL.submit(context.run, run), watch, done
        self._timer.start()

    def cancel(self) -> None:
        if self._job:
            future, watch, _ = self._job
            watch.cancelled = True
            future.cancel()
            self._end()

    def finish(self, seconds: float | None = None) -> None:
        """Wait for the job, at most that long, and deliver its answer."""
        if self._job:
            wait([self._job[0]], seconds)
            self._poll()

    def _end(self) -> None:
        self._job = None
        self._timer.stop()
        self.finished.emit()

    def _poll(self) -> None:
        if not self._job:
            return
        future, watch, done = self._job
        if not future.done():
            self.progressed.emit(watch.fraction)
            return
        self._end()
        try:
            done(future.result())
        except InputError as error:
            self.refused.emit(message_of(error))
        except MemoryError:
            if not self.isSignalConnected(QMetaMethod.fromSignal(self.refused)):
                raise  # for the exception hook to tell
            self.refused.emit(tr(NO_MEMORY))
        finally:
            self.delivered.emit()
