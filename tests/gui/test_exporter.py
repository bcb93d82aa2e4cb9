"""Exports from the window owe nothing to how it looks, and leave it as it was."""

import numpy as np
import pytest
from lecturer import Lecturer, pixels
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QLineEdit

from core.scene import edits
from gui.dialogs.figure_format import FormatDialog
from gui.documents.exporter import Exporter
from gui.documents.exports import hand_out
from gui.documents.shapes import Format
from gui.files.lessons.changes import Reveal
from gui.files.lessons.lesson import Card, Lesson
from gui.files.sources import example_scene
from gui.theme import DARK, look
from gui.words import notation

SCENE = example_scene("overlapping", 20)
LESSON = Lesson("Mine", (Card(SCENE, "Why?", "So.", then=Reveal(steps=3)),))


def choose_file(user, path):
    dialog = next(dialog for dialog in user.window.findChildren(QFileDialog) if dialog.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    user.focus()
    user.settle()


def written(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


def test_each_handout_asks_for_its_path(user, tmp_path):
    exporter = user.documents.exporter
    for ask, name in ((exporter.slides, "s"), (exporter.web_page, "p"), (exporter.worksheet, "w")):
        ask(LESSON)
        choose_file(user, tmp_path / name)
    assert written(tmp_path) == ["p.html", "s.pdf", "w-key.pdf", "w.pdf"]
    assert user.message == "Saved w.pdf and w-key.pdf." and len(PdfReader(tmp_path / "s.pdf").pages) == 2
    exporter.slides(Lesson())
    assert "no cards" in user.message


def test_a_handout_is_the_same_from_a_dark_window_with_large_text_which_it_leaves_alone(qapp, qtbot, tmp_path):
    views = [{"tab": "threshold"}, {"tab": "step", "page": "points"}, {"overlays": frozenset({"fit-table"})}]
    scenes = [edits.with_view(SCENE, **view) for view in views]
    scenes.append(edits.with_view(example_scene("overlapping", 20_000), tab="landscape"))  # surveyed between turns
    lesson = Lesson("Mine", tuple(Card(scene) for scene in scenes))
    hand_out(lesson, tmp_path / "plain.html")
    user = Lecturer(tmp_path / "home", SCENE, (1500, 950))
    try:
        user.window.appearance.set_theme("dark")
        for _ in range(4):
            user.window.appearance.change_text_size(1)
        user.settle()
        before = pixels(user.stage)
        user.documents.exporter.save_web_page(lesson, tmp_path / "dark.html")
        user.wait_until(lambda: (look.colors, look.scale) != (DARK, 1.5) or not user.documents.busy)
        user.workspace.toast.hide()
        assert (look.colors, look.scale) == (DARK, 1.5) and np.array_equal(pixels(user.stage), before)
    finally:
        user.close()
    plain, dark = ((tmp_path / name).read_text("utf-8").split("<img") for name in ("plain.html", "dark.html"))
    assert [k for k, (one, other) in enumerate(zip(plain, dark, strict=True)) if one != other] == []


def test_a_lessons_notation_holds_only_while_it_is_painted(user, tmp_path):
    seen = set()

    class Watched(Lesson):
        def worded(self, text):
            seen.add(notation.in_use().preset)
            return text

    user.documents.exporter.save_slides(Watched("Mine", LESSON.cards, "beta"), tmp_path / "a.pdf")
    user.settle()
    assert seen == {"beta"} and notation.in_use().preset == "w"


@pytest.mark.parametrize("kind", ["slides", "worksheet", "web_page"])
def test_a_long_reveal_shows_progress_and_can_be_cancelled(user, tmp_path, kind):
    endless = Card(example_scene("separable"), then=Reveal(steps=100_000_000))
    getattr(user.documents.exporter, f"save_{kind}")(Lesson("Mine", (*LESSON.cards, endless)), tmp_path / "a")
    user.wait_until(lambda: any(share in user.message for share in ("25%", "50%")))
    user.press(user.workspace.toast.action)
    assert not user.documents.busy and not user.message and not written(tmp_path)
    user.documents.exporter.save_slides(LESSON, tmp_path / "b.pdf")
    user.settle()
    assert written(tmp_path) == ["b.pdf"]


def test_a_lessons_own_file_is_not_overwritten(user, tmp_path):
    (path := tmp_path / "data.html").write_text("mine")
    user.documents.exporter.save_web_page(Lesson("Mine", LESSON.cards, files=(tmp_path / "l.toml", path)), path)
    user.settle()
    assert "overwrite" in user.message and path.read_text() == "mine"


def test_the_shape_and_text_size_are_asked_for_and_remembered(user, tmp_path):
    def exporter():
        return Exporter(user.session, user.workspace.toast, user.documents.chooser, preferences, tuple)

    preferences = QSettings(str(tmp_path / "p.ini"), QSettings.Format.IniFormat)
    preferences.setValue("figure_shape", "nonsense")
    user.load("overlapping", 5)
    user.documents.exporter = exporter()
    user.documents.exporter.picture(next(each for each in user.stage.figures() if each.panel_id == "loss"))
    dialog = user.window.findChild(FormatDialog)
    user.choose(dialog.shape, "Square")
    user.choose(dialog.text_size, "Large")
    user.press(dialog.export)
    choose_file(user, tmp_path / "loss.png")
    with Image.open(tmp_path / "loss.png") as picture:
        assert picture.size == (2240, 2240)
    assert exporter().format == Format("square", "large") and not user.scene.view.enlarged


def test_frames_from_the_menu_overwrite_none(user, tmp_path):
    (tmp_path / "run-1.png").write_text("mine")
    user.load("overlapping", 2)
    user.documents.exporter.frames()
    user.press(user.window.findChild(FormatDialog).export)
    choose_file(user, tmp_path / "run.png")
    assert written(tmp_path) == ["run-1.png", "run2-0.png", "run2-1.png", "run2-2.png"]
    assert user.message == "Saved run2-0.png to run2-2.png."
