import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from lecturer import PATIENCE, Lecturer, pixels
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gui.dialogs.examples import ExampleDialog
from gui.dialogs.figure_format import FormatDialog
from gui.dialogs.points import PointsDialog
from gui.dialogs.table_preview import TablePreview
from gui.files.scene_file import open_scene
from gui.theme import look


def answer_file_dialog(user, path):
    dialog = next(dialog for dialog in user.window.findChildren(QFileDialog) if dialog.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    user.focus()
    user.settle()


def test_a_saved_scene_reopens_on_the_same_picture(user, tmp_path):
    user.load("overlapping", 3000, learning_rate=0.02)
    user.key("P")
    user.click(4, 4)
    user.session.go_to(1500, 60)
    user.key("]", "Left", "+")
    user.canvas.hover = None
    user.key("Ctrl+S")
    answer_file_dialog(user, tmp_path / "sunday")
    user.workspace.toast.hide()
    other = Lecturer(tmp_path / "home")
    assert other.documents.chooser.recent == [tmp_path / "sunday.logit"]
    other.documents.opener.open(tmp_path / "sunday.logit")
    other.settle()
    assert other.scene.step == 4499
    assert (pixels(other.stage) == pixels(user.stage)).all()
    other.close()


def test_save_never_writes_another_scene_over_the_file(user, tmp_path):
    user.load("ring")
    user.documents.saver.save_to(path := tmp_path / "ring.logit")
    user.settle()
    user.menu("XOR")
    user.key("Ctrl+S")
    user.settle()
    assert any(dialog.isVisible() for dialog in user.window.findChildren(QFileDialog))
    assert len(open_scene(path).data) == 100


def test_a_dropped_table_opens_standardized_with_its_names_and_counts_what_is_left_out(user, tmp_path):
    (path := tmp_path / "exam.csv").write_text("hours;sleep;result\n1,5;700;fail\n2;;fail\n4;800;pass\n3;650;PASS\n")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    user.window.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
    )
    user.settle()
    assert user.scene.data.x.tolist() == [[1.5, 700], [4, 800], [3, 650]]
    assert (
        "Standardized" in user.stage.plane.facts.text() and "1 incomplete row left out" in user.stage.plane.facts.text()
    )
    assert (user.canvas.axes.y.title, user.workspace.toolbar.classes[0].text()) == ("sleep", "fail")
    assert all(user.canvas.axes.rect.contains(user.canvas.axes.point(*point)) for point in user.scene.data.x)


def test_pasted_cells_that_need_a_choice_get_the_preview(user):
    QApplication.clipboard().setText("x\tkind\n1\ta\n2\tb\n3\tc\n4\ta\n")
    user.key("Ctrl+V")
    user.settle()
    preview = user.window.findChild(TablePreview)
    user.wait_until(lambda: (preview.accept(), len(user.scene.data))[1])
    assert user.scene.data.feature_names == ("x",)


@pytest.mark.parametrize(
    ("name", "content"), [("a.logit", b"{"), ("a.csv", b""), ("a.toml", b"title = 3"), ("a.xlsx", b"PK\3\4\0junk")]
)
def test_a_failed_open_leaves_the_scene_alone(user, tmp_path, name, content):
    user.load("ring", 5)
    (tmp_path / name).write_bytes(content)
    user.documents.opener.open(tmp_path / name)
    user.settle()
    assert user.message and (len(user.scene.data), user.scene.step) == (100, 5)


def test_unsaved_work_of_two_windows_is_offered_back_but_not_while_they_are_open(user, tmp_path):
    second = Lecturer(tmp_path / "home")
    for count, each in enumerate((user, second), start=1):
        for k in range(count):
            each.click(k, 1)
        each.documents.autosave.finish()
    assert user.documents.autosave.recoverable() == []
    user.close()
    for path in (tmp_path / "home" / "autosave").glob("*.logit"):
        os.utime(path, (1e9, 1e9))  # so that the next to be written is the newer
    second.click(3, 3)
    second.close()
    third = Lecturer(tmp_path / "home")
    third.wait_until(lambda: "unsaved work" in third.message)
    assert [len(open_scene(draft.path).data) for draft in third.documents.autosave.recoverable()] == [3, 1]
    third.press(third.workspace.toast.action)
    third.settle()
    assert len(third.scene.data) == 3
    third.documents.saver.save_to(tmp_path / "kept.logit")
    third.close()
    assert len(list((tmp_path / "home" / "autosave").glob("*.logit"))) == 1


def test_a_drawing_is_kept_when_an_example_replaces_it(user, tmp_path):
    user.click(1, 1)
    user.menu("Ring")
    user.close()
    assert [len(open_scene(path).data) for path in (tmp_path / "home" / "autosave").glob("*.logit")] == [1]


# The system kills a process, with no chance to tidy up, at the very byte that takes a file past its size limit.
DYING_IN_MID_SAVE = """
import resource, signal, sys
from pathlib import Path
from lecturer import Lecturer
user, path = Lecturer(Path(sys.argv[1])), Path(sys.argv[1], "work.logit")
user.load("overlapping", size=2000)

def save():
    user.documents.saver.save_to(path)
    user.documents.saver.writer.finish()

def add_and(keep):
    user.session.edit_points("Add", lambda data: data.added([0, 0], [1]))
    keep()

path.parent.mkdir(exist_ok=True)
add_and(save)
add_and(user.documents.autosave.finish)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size // 2,) * 2)
add_and(save if sys.argv[2] == "save" else user.documents.autosave.finish)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on a file's size")
@pytest.mark.parametrize("during", ["save", "autosave"])
def test_a_kill_in_mid_save_loses_nothing_and_the_work_is_recovered(user, tmp_path, during):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(Path(__file__).parents[k]) for k in (1, 2))}
    command = [sys.executable, "-B", "-c", DYING_IN_MID_SAVE, tmp_path / "home", during]
    other = subprocess.run(command, capture_output=True, env=environment)
    assert other.returncode == -signal.SIGXFSZ, other.stderr
    assert len(open_scene(tmp_path / "home" / "work.logit").data) == 2001
    (left,) = user.documents.autosave.recoverable()
    assert len(open_scene(left.path).data) == 2002


def test_exact_points_can_be_typed(user):
    user.menu("Points…")
    table = user.window.findChild(PointsDialog).table
    assert QTest.qWaitForWindowActive(table.window(), 1000 * PATIENCE)
    table.setFocus()
    for text in ("2", "-1", "1", "0.1234567", "3", "0"):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)
        user.key("Return" if text in "10" else "Tab")
    assert user.scene.data.x.tolist() == [[2, -1], [0.1234567, 3]]
    assert user.scene.data.y.tolist() == [True, False]
    assert not table.model().setData(table.model().index(0, 0), "two")
    assert "two" in user.message


def test_an_example_s_size_and_noise_are_adjustable(user):
    user.menu("Ring")
    user.menu("Size and noise…")
    dialog = user.window.findChild(ExampleDialog)
    user.type(dialog.points.box, "250")
    user.type(dialog.noise.box, "0")
    assert sorted(set(np.hypot(*user.scene.data.x.T).round(9))) == [1.2, 3.3] and len(user.scene.data) == 250


def test_one_panel_can_be_exported_or_copied(user, tmp_path):
    user.load("overlapping", 20)
    loss = next(figure for figure in user.stage.figures() if figure.accessibleName() == "Loss")
    user.documents.exporter.picture(loss)
    user.press(user.window.findChild(FormatDialog).export)
    answer_file_dialog(user, tmp_path / "loss.svg")
    assert ">Loss<" in (text := (tmp_path / "loss.svg").read_text("utf-8")) and "Weight norm" not in text
    user.documents.exporter.copy_picture(loss)
    assert QApplication.clipboard().image().size() == loss.size() * 2


def test_an_animation_shows_progress_and_can_be_cancelled(user, tmp_path):
    user.load("overlapping", 8)
    user.documents.exporter.save_animation(tmp_path / "cancelled.gif")
    user.wait_until(lambda: "%" in user.message)
    user.press(user.workspace.toast.action)
    user.documents.exporter.save_animation(tmp_path / "run.gif")
    user.settle()
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["run.gif"]
    with Image.open(tmp_path / "run.gif") as film:
        assert film.n_frames == 9


def drafts(home):
    return sorted(len(open_scene(path).data) for path in (home / "autosave").glob("*.logit"))


def test_clearing_browsing_and_lessons_lose_no_drawing(user, tmp_path):
    for count in (3, 2):
        for k in range(count):
            user.click(k, 1)
        user.menu("Clear")
    for _ in range(3):
        user.menu("XOR")
        user.key("]", "Ctrl+Z", "Ctrl+Shift+Z")
    user.menu("Separable data")
    user.settle()
    user.click(4, 4)
    user.key("PgUp")
    user.close()
    assert drafts(tmp_path / "home") == [2, 3, 31]


def test_a_scene_keeps_its_file_through_undo_and_does_not_overwrite_another_s_save(user, tmp_path):
    user.click(1, 1)
    user.documents.saver.save_to(path := tmp_path / "mine.logit")
    user.settle()
    user.menu("XOR")
    user.key("Ctrl+Z")
    user.click(2, 2)
    assert user.window.windowTitle().startswith("mine.logit •")
    user.key("Ctrl+S")
    user.settle()
    assert len(open_scene(path).data) == 2
    path.write_bytes(theirs := path.read_bytes() + b" ")
    user.key("Ctrl+S")
    user.settle()
    assert "has changed" in user.message and path.read_bytes() == theirs


def test_work_that_cannot_be_autosaved_stops_the_first_close(user, tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "autosave").touch()
    user.click(1, 1)
    assert not user.window.close() and "could not be autosaved" in user.message
    assert user.window.close()


def test_a_stray_click_on_a_table_is_counted_in_plain_sight(user):
    QApplication.clipboard().setText("x\ty\n1\t0\n2\t1\n")
    user.key("Ctrl+V")
    user.settle()
    user.click(1.5, 0.5)
    assert "1 point more than the table" in user.stage.plane.facts.text()


def test_a_table_in_doubt_opens_the_preview(user, tmp_path):
    (tmp_path / "a.csv").write_text("hours,passed,n\n1,0,18\n1,1,2\n2,0,14\n2,1,6\n")
    user.documents.opener.open(tmp_path / "a.csv")
    user.settle()
    preview = user.window.findChild(TablePreview)
    user.wait_until(preview.open_button.isEnabled)
    user.press(preview.open_button)
    user.settle()
    assert (len(user.scene.data), user.scene.data.label_name) == (40, "passed")


def test_no_memory_is_one_line_and_leaves_the_scene_alone(user, tmp_path, monkeypatch):
    user.load("ring")
    monkeypatch.setattr("gui.files.tables.read_table", lambda *_: bytearray(2**62))
    user.documents.opener.open(tmp_path / "a.csv")
    user.settle()
    assert "not enough memory" in user.message and len(user.scene.data) == 100


@pytest.mark.parametrize("junk", ["nan", "-inf", "big", "1, 2", "@Invalid()", "@Point(1 2)", "@ByteArray(x)", r"a\0b"])
def test_junk_in_the_preferences_is_survived(qapp, qtbot, tmp_path, junk):
    keys = "text_size", "presentation_text_size", "theme", "geometry", "recent", "folder", "offered"
    (tmp_path / "preferences.ini").write_text("[General]\n" + "".join(f"{key}={junk}\n" for key in keys))
    (tmp_path / "a.csv").write_text("x,y\n1,0\n2,1\n")
    user = Lecturer(tmp_path)
    assert (look.scale, user.window.appearance.theme) == (1, "system")
    user.documents.opener.open(tmp_path / "a.csv")
    user.settle()
    assert user.documents.chooser.recent[0].name == "a.csv"
    user.window.appearance.toggle_presenting()
    assert look.scale > 1
    user.close()
