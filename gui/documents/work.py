"""What can be saved: a scene or a lesson, with its document."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.scene.scene import Scene
from gui.files.sources import LESSON_SUFFIX, SCENE_SUFFIXES
from gui.state.document import Document

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


class Work(NamedTuple):
    document: Document
    content: "Scene | Lesson"

    @property
    def suffix(self) -> str:
        return SCENE_SUFFIXES[0] if isinstance(self.content, Scene) else LESSON_SUFFIX

    @property
    def n_points(self) -> int:
        content = self.content
        return len(content.data) if isinstance(content, Scene) else sum(len(card.scene.data) for card in content.cards)

    @property
    def is_empty(self) -> bool:
        return not len(self.content.data if isinstance(self.content, Scene) else self.content.cards)

    def write(self, path: Path) -> None:
        """Any thread may call this."""
        if isinstance(self.content, Scene):
            from gui.files.scene_file import save_scene

            save_scene(self.content, path)
        else:
            from gui.files.lessons.writer import save_lesson

            save_lesson(self.content, path)
