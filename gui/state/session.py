"""The one current scene. Every gesture ends here, and every panel listens here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.limits import InputError
from core.model.dataset import Dataset
from core.scene import edits
from core.scene.frame import Frame
from core.scene.scene import Overlay, Scene, Tab
from core.scene.trainer import Trainer
from gui.state.document import Document
from gui.state.scheduler import Scheduler
from gui.state.undo import UndoEntry, UndoStack
from gui.words.templates import message_of, tr


@dataclass
class GestureEdits:
    """A drag. Each move edits the scene as it was before the first, so the whole is one leg and one undo step."""

    moving: bool = False
    first_edit: UndoEntry | None = None


class Session(QObject):
    changed = Signal()  # there is a new frame
    stepped = Signal()  # ... and only because of a step
    adjusted = Signal()  # ... and not merely because of a step
    edited = Signal(bool)  # ... and the run is a different one; True if it carries on from the last
    noticed = Signal(str)  # something to tell the user quietly

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.stack, self.document = UndoStack(), Document(disposable=len(scene.data) > 0)
        self._gesture: GestureEdits | None = None
        self.scheduler = Scheduler(Trainer(scene), self)
        self._jump_waits = False
        self.scheduler.diagnosed.connect(self._after_diagnosis)
        self.scheduler.refused.connect(self.refuse)

    @property
    def trainer(self) -> Trainer:
        return self.scheduler.trainer

    @property
    def frame(self) -> Frame:
        return self.trainer.frame

    @property
    def scene(self) -> Scene:
        return self.trainer.frame.scene

    def edit(
        self, label: str, change: Callable[[Scene], Scene], document: Document | None = None, own: bool = True
    ) -> None:
        """An undoable change. A refused one is explained and changes nothing.

        With a `document`, the result is another piece of work. A change that is not the user's `own` is not work.
        While a slow edit is being made, this one waits its turn, and the window does not.
        """
        gesture = self._gesture if self._gesture and self._gesture.moving else None
        if gesture:
            self._make(label, change, document, own, gesture)
            return
        if self._gesture:
            self.end_gesture()
        self.scheduler.in_turn(lambda: self._make(label, change, document, own, None))

    def _make(
        self,
        label: str,
        change: Callable[[Scene], Scene],
        document: Document | None,
        own: bool,
        gesture: GestureEdits | None,
    ) -> None:
        current, first = self.scene, gesture.first_edit if gesture else None
        before = replace(first.scene, threshold=current.threshold, view=current.view) if first else current
        steps_so_far = self.trainer.offset if first else 0

        def record() -> None:
            after, entry = self.scene, UndoEntry(label, before, self.document if document else None, own=own)
            if gesture:
                gesture.first_edit = first or entry
            else:
                self.stack.push(entry, after)
            if document:
                self.document = document
            elif own:
                self.document.note_change(after.data is not before.data or len(after.pins) != len(before.pins))
            if steps_so_far:
                self.scheduler.go_to(steps_so_far, 0.003)
            self._announce_edit(continued=not document and after.step > 0)

        self.scheduler.switch_to(lambda: change(before), record)

    def edit_points(self, label: str, change: Callable[[Dataset], Dataset]) -> None:
        self.edit(label, lambda scene: edits.with_points(scene, change(scene.data)))

    def edit_settings(self, label: str, **changes: Any) -> None:
        if self.scheduler.switching or any(
            getattr(self.scene.settings, name) != value for name, value in changes.items()
        ):
            self.edit(label, lambda scene: edits.with_settings(scene, **changes))

    def swap_classes(self) -> None:
        self.edit(tr("Swap the classes"), edits.swapped)

    def go_to_best_fit(self) -> None:
        """If a large problem is still being diagnosed, this follows once it has been."""
        self.end_gesture()
        self._jump_waits = bool(self.trainer.undiagnosed)
        frame = self.frame
        if not self._jump_waits and frame.stop_reason != "converged":
            self.edit(tr("Go to the best fit"), lambda scene: edits.jumped(scene, frame.best_weights()))

    def pin(self) -> None:
        self.edit(tr("Pin run"), edits.pinned)

    def unpin(self) -> None:
        self.edit(tr("Clear pins"), edits.unpinned)

    def clear(self) -> None:
        """What is drawn next is new work, and must not be saved or autosaved over the old."""
        if len(self.scene.data):
            self.edit(tr("Clear"), edits.cleared, Document())

    def load(self, label: str, scene: Scene) -> None:
        self.edit(label, lambda _: scene, Document(disposable=True))

    def adjust(self, **changes: Any) -> None:
        """Change the threshold, the costs or the view, which the run does not feel."""
        self.scheduler.catch_up()
        try:
            self.trainer.restate(replace(self.scene, **changes))
        except InputError as error:
            self.refuse(message_of(error))
            return
        if "view" not in changes:
            self.document.note_change(precious=False)
        self._announce()

    def adjust_view(self, **changes: Any) -> None:
        self.scheduler.catch_up()
        if any(getattr(self.scene.view, name) != value for name, value in changes.items()):
            self.adjust(view=replace(self.scene.view, **changes))

    def show_tab(self, tab: Tab) -> None:
        if tab != self.scene.view.tab:
            self.adjust_view(tab=tab, enlarged="")

    def toggle_view(self, name: str) -> None:
        self.adjust_view(**{name: not getattr(self.scene.view, name)})

    def toggle_overlay(self, overlay: Overlay) -> None:
        self.adjust_view(overlays=self.scene.view.overlays ^ {overlay})

    def refuse(self, reason: str) -> None:
        self.noticed.emit(reason)
        self._announce()  # a control that holds the refused value goes back

    def begin_gesture(self) -> None:
        self.end_gesture()
        self._gesture = GestureEdits()

    def drag(self, move: Callable[[], object]) -> None:
        """Edits that `move` makes belong to the gesture under way. Any other edit ends it."""
        gesture = self._gesture or GestureEdits()
        gesture.moving = True
        try:
            move()
        finally:
            gesture.moving = False

    def end_gesture(self) -> None:
        """And wait for any edit that is still being made, so that what comes next builds on it."""
        self.scheduler.catch_up()
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.first_edit:
            self.stack.push(gesture.first_edit, self.scene)
            self._announce()

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def travel(self, back: bool) -> None:
        """Undo or redo."""
        self.end_gesture()
        if self.stack.past if back else self.stack.future:
            scene, document = self.stack.travel(self.scene, self.document, back)
            if document is self.document:
                document.note_change(precious=False)
            self.resume(scene, self.stack, document)

    def resume(self, scene: Scene, stack: UndoStack, document: Document) -> None:
        """Swap in a scene together with its undo stack."""

        def swap() -> None:
            self.stack, self.document = stack, document
            self._announce_edit(continued=False)

        self.end_gesture()
        self.scheduler.switch_to(lambda: scene, swap)

    def go_to(self, offset: int, seconds: float = 0.05) -> None:
        """Move the playhead to `offset` steps into the leg, or as far towards it as that much time allows."""
        if self.scheduler.go_to(offset, seconds):
            self.stepped.emit()
            self.changed.emit()

    def _after_diagnosis(self) -> None:
        self._announce()
        if self._jump_waits:
            self.go_to_best_fit()

    def _announce_edit(self, continued: bool) -> None:
        self._jump_waits = False
        self.edited.emit(continued)
        self._announce()

    def _announce(self) -> None:
        self.adjusted.emit()
        self.changed.emit()
