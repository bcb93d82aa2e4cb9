"""What can be opened: a scene, a lesson or a table, told apart by the file's ending."""

from pathlib import Path
from typing import Literal

from core.limits import require
from core.scene.scene import Scene
from gui.files.sources import LESSON_SUFFIX, SCENE_SUFFIXES, file_scene
from gui.files.table_request import Request

Kind = Literal["scene", "lesson", "table"]


def kind_of(path: Path) -> Kind:
    """Any ending that is not a scene's or a lesson's may be a table's."""
    if path.suffix.lower() in SCENE_SUFFIXES:
        return "scene"
    return "lesson" if path.suffix.lower() == LESSON_SUFFIX else "table"


def first_scene(path: Path, request: Request) -> Scene:
    """What a file shows when it opens."""
    if kind_of(path) != "lesson":
        return file_scene(path, request)
    from gui.files.lessons.reader import open_lesson  # msgspec is slow to import

    cards = open_lesson(path).cards
    require(cards, "{name} has no cards yet.", name=path.name)
    return cards[0].scene
