"""A bounded stack of scenes, each holding only how its points differ from its neighbour's."""

from dataclasses import dataclass, replace

from core.dataset import Dataset
from core.difference import Difference
from core.problem import Problem
from core.scene import Scene

MAX_ENTRIES = 1000
MAX_BYTES = 64_000_000
_NO_POINTS = Dataset.empty()


@dataclass(frozen=True)
class Entry:
    label: str
    scene: Scene  # without its points
    points: Difference | None
    whole: bool  # the edit also replaced the threshold, costs and view, so they come back too

    @property
    def nbytes(self) -> int:
        histories = [self.scene.history, *(pin.history for pin in self.scene.pins)]
        return sum(part.nbytes for part in (self.points, *histories) if part)


class UndoStack:
    def __init__(self) -> None:
        self.past: list[Entry] = []
        self.future: list[Entry] = []

    def push(self, label: str, before: Scene, after: Scene, whole: bool) -> None:
        self.future.clear()
        self.past.append(_entry(label, before, after, whole))
        del self.past[:-MAX_ENTRIES]
        excess = sum(entry.nbytes for entry in self.past) - MAX_BYTES
        while excess > 0 and len(self.past) > 1:
            excess -= self.past.pop(0).nbytes

    def travel(self, current: Scene, back: bool) -> Scene:
        source, target = (self.past, self.future) if back else (self.future, self.past)
        entry = source.pop()
        scene = _with_data(entry.scene, entry.points.applied_to(current.data) if entry.points else current.data)
        target.append(_entry(entry.label, current, scene, entry.whole))
        return (
            scene
            if entry.whole
            else replace(scene, threshold=current.threshold, costs=current.costs, view=current.view)
        )


def _entry(label: str, kept: Scene, neighbour: Scene, whole: bool) -> Entry:
    points = None if kept.data is neighbour.data else Difference.between(neighbour.data, kept.data)
    return Entry(label, _with_data(kept, _NO_POINTS), points, whole)


def _with_data(scene: Scene, data: Dataset) -> Scene:
    return replace(scene, leg=replace(scene.leg, problem=Problem(data, scene.settings)))
