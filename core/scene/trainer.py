"""Trains a scene: its own run, and the pinned runs that race it."""

from dataclasses import replace

from ..diagnosis.diagnosis import Diagnosis
from .frame import Frame
from .history import Iterate
from .problem import Problem
from .run import Leg, Run
from .scene import Pin, Scene


class Trainer:
    """`frame` is the scene at the playhead."""

    def __init__(self, scene: Scene, like: "Trainer | None" = None) -> None:
        """`like` lends whatever it has already worked out about the same points."""
        self.run: Run = Run(scene.leg, scene.history, like.run if like else None)
        self._racers = [self._racer(scene, pin) if pin.racing else None for pin in scene.pins]
        self._show(scene, scene.iterate or self.run.at(0), scene.pins)
        if any(pin.racing and not pin.iterate for pin in scene.pins):
            self._show(scene, self.frame.iterate, self._pins_at(0))

    @property
    def runs(self) -> list[Run]:
        return [self.run, *filter(None, self._racers)]

    @property
    def undiagnosed(self) -> list[Run]:
        return [run for run in self.runs if run.trainable and not run.diagnosis]

    @property
    def offset(self) -> int:
        """Steps into the leg. Racers go on after the current run has stopped, so this can be past its end."""
        scene = self.frame.scene
        return max([scene.offset, *(pin.iterate.offset for pin in scene.pins if pin.racing and pin.iterate)])

    @property
    def reached(self) -> int:
        """The furthest offset that any run has been to."""
        return max(run.history.last.offset for run in self.runs)

    @property
    def end(self) -> int:
        return max(run.end if run.trainable else 0 for run in self.runs)

    @property
    def finished(self) -> bool:
        return self.offset >= self.end

    def diagnose(self) -> None:
        self.adopt(self.diagnoses())

    def diagnoses(self) -> dict[Run, Diagnosis]:
        """Of the runs that lack one. Changes nothing, so another thread may call it."""
        found: dict[Run, Diagnosis] = {}
        for run in self.undiagnosed:
            shared = next((known.geometry for other, known in found.items() if other.design is run.design), None)
            found[run] = run.diagnose(shared)
        return found

    def adopt(self, diagnoses: dict[Run, Diagnosis]) -> None:
        for run, diagnosis in diagnoses.items():
            run.adopt(diagnosis)
        self.restate(self.frame.scene)

    def go_to(self, offset: int) -> None:
        """Move the playhead, taking any steps that are missing."""
        offset = max(offset, 0)
        self._show(self.frame.scene, self.run.at(self.run.reach(offset)), self._pins_at(offset))

    def restate(self, scene: Scene) -> None:
        """Take a scene that differs in threshold, costs or view alone."""
        self._show(scene, self.frame.iterate, scene.pins, self.frame)

    def _racer(self, scene: Scene, pin: Pin) -> Run:
        problem = Problem(scene.data, pin.settings)
        return Run(Leg(problem, pin.restart.theta(problem)), pin.history, self.run)

    def _pins_at(self, offset: int) -> tuple[Pin, ...]:
        def moved(pin: Pin, run: Run) -> Pin:
            iterate = run.at(run.reach(offset))
            return replace(pin, history=run.history, iterate=iterate, model=run.leg.problem.model(iterate.theta))

        return tuple(
            moved(pin, run) if run else pin for pin, run in zip(self.frame.scene.pins, self._racers, strict=True)
        )

    def _show(self, scene: Scene, iterate: Iterate, pins: tuple[Pin, ...], previous: Frame | None = None) -> None:
        scene = replace(scene, history=self.run.history, iterate=iterate, pins=pins)
        self.frame: Frame = Frame(scene, self.run, iterate, previous)
