"""Runs an experiment without holding up the window: steps within a time budget, large work in a thread."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from core.diagnosis.diagnosis import Diagnosis
from core.limits import InputError
from core.scene.run import Run
from core.scene.scene import Scene
from core.scene.trainer import Experiment
from gui.state.worker import Worker

MANY_POINTS = 150_000
_SLICE = 25_000_000  # numbers touched between looks at the clock, since some steps cost far more than the last
_AT_ONCE = 30_000  # a design matrix of up to this many numbers is diagnosed within a frame


class Driver(QObject):
    diagnosed = Signal()  # in the background
    refused = Signal(str)

    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self.experiment = experiment
        self.walked = 0.0  # seconds that the last move of the playhead spent on new steps
        self._pace = 1.0  # seconds a step
        self._worker = Worker(self)
        # Waits out a burst of edits, with which a thread would only compete.
        self._lull = QTimer(self, singleShot=True, interval=40)
        self._lull.timeout.connect(self._diagnose_in_background)
        self._builder = Worker(self)
        self._builder.refused.connect(self.refused)
        self._take(experiment)

    @property
    def switching(self) -> bool:
        return self._builder.busy

    @property
    def waiting(self) -> bool:
        """Whether no step can be taken yet."""
        return self.switching or bool(self.experiment.undiagnosed)

    def switch_to(self, make: Callable[[], Scene], then: Callable[[], None]) -> None:
        """Done on return, unless the design matrix is so large that the old scene must stay up while it is built."""
        like, overtaking = self.experiment, self.switching

        def done(experiment: Experiment) -> None:
            self._take(experiment)
            then()

        if len(like.frame.scene.data) > MANY_POINTS:
            self._builder.start(lambda: Experiment(make(), like), done)
            self._builder.finish(0 if overtaking else 0.04)
            return
        try:
            experiment = Experiment(make(), like)
        except InputError as error:
            self.refused.emit(str(error))
        else:
            done(experiment)

    def catch_up(self) -> None:
        self._builder.finish()

    def _take(self, experiment: Experiment) -> None:
        self.stop()
        self.experiment, self._pace = experiment, 1.0
        if all(run.design.X.size <= _AT_ONCE for run in experiment.runs):
            experiment.diagnose()
        elif experiment.undiagnosed:
            self._lull.start()

    def stop(self) -> None:
        self._lull.stop()
        self._worker.cancel()
        self._builder.cancel()

    def go_to(self, offset: int, seconds: float) -> bool:
        """Take the steps that are missing, in slices sized by the pace so far. Returns whether the playhead moved."""
        if self.switching:
            return False
        experiment, started = self.experiment, time.perf_counter()
        longest = _SLICE // max(experiment.run.design.X.size, 1)
        while experiment.reached < min(offset, experiment.end) and not experiment.undiagnosed:
            began, first = time.perf_counter(), experiment.reached
            count = max(1, min(offset - first, int((started + seconds - began) / self._pace), longest))
            for run in experiment.runs:
                run.reach(first + count)
            ended = time.perf_counter()
            self._pace = max((ended - began) / count, self._pace / 8 if count > 1 else 0)
            if started + seconds - ended < max(self._pace, seconds / 10):
                break
        self.walked, offset = time.perf_counter() - started, min(max(offset, 0), experiment.reached)
        if moved := offset != experiment.offset:
            experiment.go_to(offset)
        return moved

    def _diagnose_in_background(self) -> None:
        experiment = self.experiment

        def work() -> dict[Run, Diagnosis]:
            for run in experiment.undiagnosed:
                run.walk(run.history.last, 1)  # a method's first step prepares its arrays
            return experiment.diagnoses()

        def adopt(found: dict[Run, Diagnosis]) -> None:
            experiment.adopt(found)
            self.diagnosed.emit()

        self._worker.start(work, adopt)
