"""The two shapes that the window's content comes in."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.scene.frame import Frame
from gui.guard import guarded
from gui.state.session import Session
from gui.widgets.basic import Item, column, group, label, row


@guarded
class Panel(QFrame):
    """Shows each new frame while it is visible, and does nothing while it is hidden."""

    panel_id = ""  # of one that can fill the window

    def __init__(self, session: Session, every_step: bool = True) -> None:
        super().__init__()
        self.session = session
        session.adjusted.connect(self.refresh)
        if every_step:
            session.stepped.connect(self._follow_step)

    @property
    def settled(self) -> bool:
        """False while some of what it should show is still being worked out."""
        return True

    def figures(self) -> "list[Figure]":
        """Those that it shows now."""
        return list(self.findChildren(Figure))

    def refresh(self) -> None:
        if self.isVisible():
            self.show_frame(self.session.frame)

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def show_step(self, frame: Frame) -> None:
        """For a frame that differs from the last only in its step. A panel may then skip all that cannot change."""
        self.show_frame(frame)

    def _follow_step(self) -> None:
        if self.isVisible():
            self.show_step(self.session.frame)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_frame(self.session.frame)


class Figure(QWidget):
    """A picture under its heading: what can be enlarged, exported or copied by itself."""

    def __init__(self, panel_id: str, name: str, picture: QWidget, *heading: Item | tuple[Item, int]) -> None:
        """Scenes and lessons know it by `panel_id`; `name` is what the user reads."""
        super().__init__()
        self.panel_id = panel_id
        self.setAccessibleName(name)
        self.setLayout(
            column(group(row(*(heading or (label(name, "title"),)), gap=4, margins=(4, 0))), (picture, 1), gap=0)
        )
