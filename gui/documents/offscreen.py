"""A picture or an animation of a scene, with no window and no display."""

import os
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from core.scene.scene import Scene
from gui.application import application
from gui.documents.animation import film, save_film
from gui.documents.pictures import hidden_stage, picture_writer
from gui.theme import LIGHT, look


def export_picture(scene: Scene, path: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    look.apply(LIGHT, 1.0, 1.0)
    if path.suffix.lower() == ".gif":
        pictures = []
        for picture, _ in film(scene):
            pictures += [picture] if picture else []
            QApplication.processEvents()
        save_film(pictures, path)
        return
    with hidden_stage(scene, 1280, 620) as stage:
        while not stage.settled:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        picture_writer(stage, path)()
