"""The exports that need no picture, by the file's ending."""

from collections.abc import Callable
from pathlib import Path

from core.scene.frame import Frame
from gui.files.scene_file import save_scene
from gui.files.script import save_script
from gui.files.spreadsheets import save_history

WRITERS: dict[str, Callable[[Frame, Path], None]] = {
    ".csv": save_history,
    ".py": save_script,
    ".logit": lambda frame, path: save_scene(frame.scene, path),
}
