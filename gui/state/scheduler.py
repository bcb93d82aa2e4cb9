"""Runs a trainer without holding up the window: steps within a time budget, large work in a thread."""

import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from core.diagnosis.diagnosis import Diagnosis
from core.limits import InputError
from core.scene.history import Iterates
from core.scene.run import Run
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from gui.state.worker import Worker
from gui.words.templates import message_of

MANY_POINTS = 150_000
SLOW_STEP = 12_000_000  # numbers touched by a step that would take half a frame
_SLICE = 25_000_000  # numbers touched between looks at the clock, since some steps cost far more than the last
_AT_ONCE = 30_000  # a design matrix of up to this many numbers is diagnosed within a frame


class Scheduler(QObject):
    diagnosed = Signal()  # in the background
    refused = Signal(str)

    def __init__(self, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self.trainer = trainer
        self.walked = 0.0  # seconds that the last move of the playhead spent on new steps
        self._pace = 1.0  # seconds a step
        self._worker, self._stepper = Worker(self), Worker(self)
        # Waits out a burst of edits, with which a thread would only compete.
        self._lull = QTimer(self, singleShot=True, interval=40)
        self._lull.timeout.connect(self._diagnose_in_background)
        self._builder = Worker(self)
        self._builder.refused.connect(self.refused)
        self._builder.delivered.connect(self._carry_on)
        self._queue: deque[Callable[[], None]] = deque()
        self._behind = False  # whether an edit has had to queue, so that the next is not worth a moment's wait
        self._take(trainer)

    @property
    def switching(self) -> bool:
        return self._builder.busy

    @property
    def waiting(self) -> bool:
        """Whether no step can be taken yet."""
        return self.switching or bool(self.trainer.undiagnosed)

    @property
    def has_slow_steps(self) -> bool:
        going = (run for run in self.trainer.runs if run.end > self.trainer.offset)
        return sum(run.design.X.size * run.method.passes for run in going) > SLOW_STEP

    def look_ahead(self) -> bool:
        """Keep a thread taking steps before they are due. Returns whether the next can be shown without waiting."""
        self._stepper.finish(0)
        runs, needed = self.trainer.runs, self.trainer.offset + 2  # the next, and the one that its Step tab shows
        if not self._stepper.busy and (behind := [run for run in runs if not run.knows(needed + 1)]):
            self._stepper.start(lambda: {run: run.one_further() for run in behind}, _foresee)
        return all(run.knows(needed) for run in runs)

    def switch_to(self, make: Callable[[], Scene], then: Callable[[], None]) -> None:
        """Done on return, unless the design matrix is so large that the old scene must stay up while it is built."""
        like, overtaking = self.trainer, self.switching

        def done(trainer: Trainer) -> None:
            self._take(trainer)
            then()

        if len(like.frame.scene.data) > MANY_POINTS:
            self._stop_working()  # it would only compete, for a scene that is on its way out
            for run in like.runs:
                run.method.rest()  # two design matrices are about to be held at once
            self._builder.start(lambda: Trainer(make(), like), done)
            self._builder.finish(0 if overtaking or self._behind else 0.04)
            return
        try:
            trainer = Trainer(make(), like)
        except InputError as error:
            self.refused.emit(message_of(error))
        else:
            done(trainer)

    def in_turn(self, act: Callable[[], None]) -> None:
        """Now, or else once the switch under way is done, and all that was asked for before this."""
        if self.switching:
            self._queue.append(act)
        else:
            act()

    def catch_up(self) -> None:
        while self.switching:
            self._builder.finish()

    def _carry_on(self) -> None:
        """After a switch, whether it was made or refused."""
        self._behind = True
        try:
            while self._queue and not self.switching:
                self._queue.popleft()()
        finally:
            self._behind = False
        if self.trainer.undiagnosed and not (self.switching or self._worker.busy):
            self._lull.start()

    def _take(self, trainer: Trainer) -> None:
        self._stop_working()
        self._builder.cancel()
        self.trainer, self._pace = trainer, 1.0
        if all(run.design.X.size <= _AT_ONCE for run in trainer.runs):
            trainer.diagnose()
        elif trainer.undiagnosed:
            self._lull.start()

    def stop(self) -> None:
        self._queue.clear()
        self._stop_working()
        self._builder.cancel()

    def _stop_working(self) -> None:
        self._lull.stop()
        self._worker.cancel()
        self._stepper.cancel()

    def go_to(self, offset: int, seconds: float) -> bool:
        """Take the steps that are missing, in slices sized by the pace so far. Returns whether there is a new frame."""
        if self.switching:
            return False
        trainer, started = self.trainer, time.perf_counter()
        longest = _SLICE // max(trainer.run.design.X.size, 1)
        while trainer.reached < min(offset, trainer.end) and not trainer.undiagnosed:
            began, first = time.perf_counter(), trainer.reached
            count = max(1, min(offset - first, int((started + seconds - began) / self._pace), longest))
            for run in trainer.runs:
                run.reach(first + count)
            ended = time.perf_counter()
            self._pace = max((ended - began) / count, self._pace / 8 if count > 1 else 0)
            if started + seconds - ended < max(self._pace, seconds / 10):
                break
        self.walked, offset = time.perf_counter() - started, min(max(offset, 0), trainer.reached)
        # A step that diverges is never shown, but the frame must then say why there is none.
        if is_new := offset != trainer.offset or trainer.frame.history.stop != trainer.run.history.stop:
            trainer.go_to(offset)
        return is_new

    def _diagnose_in_background(self) -> None:
        trainer = self.trainer

        def work() -> dict[Run, Diagnosis]:
            for run in trainer.undiagnosed:
                run.walk(run.history.last, 1)  # a method's first step prepares its arrays
            return trainer.diagnoses()

        def adopt(found: dict[Run, Diagnosis]) -> None:
            trainer.adopt(found)
            self.diagnosed.emit()

        self._worker.start(work, adopt)


def _foresee(walks: dict[Run, Iterates]) -> None:
    for run, walk in walks.items():
        run.foresee(walk)
