"""Remakes the pictures in this folder from the real window: ./run pictures"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
sys.path.insert(0, str(Path(__file__).parents[1]))

from PySide6.QtCore import Qt

from core.scene import edits
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from gui.application import application
from gui.documents.painted.offscreen import export_picture
from gui.files.lessons.reader import open_lesson
from gui.files.places import lesson_path
from gui.files.sources import configured, example_scene
from gui.shell.window import Window
from gui.state.playback import FASTEST

FOLDER = Path(__file__).parent / "pictures"


def after(scene: Scene, steps: int, **view: object) -> Scene:
    trainer = Trainer(edits.with_view(scene, **view))
    trainer.go_to(steps)
    return trainer.frame.scene


def main() -> None:
    app = application()
    FOLDER.mkdir(exist_ok=True)
    separable, overlapping = example_scene("separable"), example_scene("overlapping")
    export_picture(after(separable, 20_000), FOLDER / "learning.gif")
    with tempfile.TemporaryDirectory() as home:
        window = Window(separable, Path(home))
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        window.show()

        def shoot(name: str, scene: Scene | None = None) -> None:
            if scene:
                window.workspace.session.load("Picture", scene)
            for _ in range(10):
                app.processEvents()
            window.grab().save(str(FOLDER / f"{name}.png"))

        shoot("training", after(separable, 20_000, overlays=frozenset({"trail"})))
        shoot("threshold", after(replace(overlapping, threshold=0.2, costs=(1, 4)), 300, tab="threshold"))
        shoot("step", after(overlapping, 12, tab="step", page="chain", point=3))
        shoot(
            "landscape",
            after(configured(example_scene("ring"), {"degree": 2, "l2": 0.01}), 60, tab="landscape", axes=(3, 5)),
        )
        window.appearance.set_theme("dark")
        window.workspace.lessons.start(open_lesson(lesson_path("overfitting")))
        while (window.workspace.lessons.index, window.workspace.lessons.phase) != (1, "told"):
            if window.workspace.playback.speed != FASTEST:
                window.workspace.lessons.advance()
            app.processEvents()
        shoot("lesson")
        window.close()


if __name__ == "__main__":
    main()
