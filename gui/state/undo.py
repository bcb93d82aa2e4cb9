"""A bounded stack of scenes, each holding only how its points differ from its neighbour's."""

from dataclasses import dataclass, field, replace
from itertools import count

from core.model.dataset import Dataset
from core.model.difference import Difference
from core.scene.problem import Problem
from core.scene.scene import Scene
from gui.state.document import Document

MAX_ENTRIES = 1000
MAX_BYTES = 64_000_000
_NO_POINTS = Dataset.empty()
moment = count().__next__  # puts the entries of several stacks in one order


@dataclass(frozen=True)
class UndoEntry:
    label: str
    scene: Scene  # as it was before; on the stack, without its points
    document: Document | None  # if the change replaced the whole scene. Its threshold and view then come back too.
    points: Difference | None = None
    own: bool = True  # made by the user, and not by a lesson
    when: int = field(default_factory=moment)

    @property
    def nbytes(self) -> int:
        histories = [self.scene.history, *(pin.history for pin in self.scene.pins)]
        return sum(part.nbytes for part in (self.points, *histories) if part)


class UndoStack:
    def __init__(self) -> None:
        self.past: list[UndoEntry] = []
        self.future: list[UndoEntry] = []

    def push(self, entry: UndoEntry, after: Scene) -> None:
        self.future.clear()
        self.past.append(_lightened(entry, after))
        del self.past[:-MAX_ENTRIES]
        excess = sum(entry.nbytes for entry in self.past) - MAX_BYTES
        while excess > 0 and len(self.past) > 1:
            excess -= self.past.pop(0).nbytes

    def travel(self, current: Scene, document: Document, back: bool) -> tuple[Scene, Document]:
        source, target = (self.past, self.future) if back else (self.future, self.past)
        entry = source.pop()
        scene = _with_data(entry.scene, entry.points.applied_to(current.data) if entry.points else current.data)
        reverse = replace(entry, scene=current, document=entry.document and document, when=moment())
        target.append(_lightened(reverse, scene))
        if entry.document:
            return scene, entry.document
        decisions = {name: getattr(current, name) for name in ("threshold", "costs", "prevalence", "view")}
        return replace(scene, **decisions), document


def _lightened(entry: UndoEntry, neighbour: Scene) -> UndoEntry:
    data = entry.scene.data
    points = None if data is neighbour.data else Difference.between(neighbour.data, data)
    no_points = replace(_NO_POINTS, feature_names=data.feature_names)
    return replace(entry, scene=_with_data(entry.scene, no_points), points=points)


def _with_data(scene: Scene, data: Dataset) -> Scene:
    return replace(scene, leg=replace(scene.leg, problem=Problem(data, scene.settings)))
