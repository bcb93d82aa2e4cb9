"""What can be opened: a scene, a lesson or a table, told apart by the file's ending."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from core.limits import require
from core.scene.scene import Scene
from gui.files.sources import LESSON_SUFFIX, SCENE_SUFFIXES, file_scene
from gui.files.table_request import Request

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson

Kind = Literal["scene", "lesson", "table"]


def kind_of(path: Path) -> Kind:
    """Any ending that is not a scene's or a lesson's may be a table's."""
    if path.suffix.lower() in SCENE_SUFFIXES:
        return "scene"
    return "lesson" if path.suffix.lower() == LESSON_SUFFIX else "table"


def first_scene(path: Path, request: Request) -> Scene:
    """What a file shows when it opens."""
    return lesson_with_cards(path).cards[0].scene if kind_of(path) == "lesson" else file_scene(path, request)


def lesson_with_cards(path: Path) -> "Lesson":
    from gui.files.lessons.reader import open_lesson  # msgspec is slow to import

    lesson = open_lesson(path)
    require(lesson.cards, "{name} has no cards yet.", name=path.name)
    return lesson


def require_a_run(scene: Scene) -> None:
    require(len(scene.data), "There are no points, so there is no run to film.")
