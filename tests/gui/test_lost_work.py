"""The user's own work outranks a touched example, and has one owner."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from lecturer import PATIENCE, Lecturer
from PySide6.QtTest import QTest

from core.limits import InputError
from gui.files.scene_file import open_scene

ROOT = Path(__file__).parents[2]


@pytest.fixture
def another(user, tmp_path):
    """Opens more windows with the same home."""
    opened = []
    yield lambda: opened.append(Lecturer(tmp_path / "home")) or opened[-1]
    for each in opened:
        each.close()


def draw(user, count):
    for k in range(count):
        user.click(k - 3, len(user.scene.data) % 7 - 3)


def enter_a_lesson(user):
    user.menu("Separable data")
    user.settle()


def restore_the_offer(user):
    user.wait_until(lambda: "unsaved work" in user.message)
    user.press(user.workspace.toast.action)
    user.settle()


def sizes(user):
    return [len(open_scene(draft.path).data) for draft in user.documents.autosave.recoverable()]


def test_the_drawing_is_offered_before_a_touched_card(user, another):
    draw(user, 3)
    enter_a_lesson(user)
    user.documents.autosave.finish()
    user.click(4, 4)
    user.close()
    restore_the_offer(later := another())
    assert len(later.scene.data) == 3 and sizes(later) == [31]


def test_failing_autosave_stops_a_quit_inside_a_lesson_and_saves_the_drawing(user, tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "autosave").touch()
    draw(user, 3)
    enter_a_lesson(user)
    user.click(4, 4)
    assert not user.window.close() and "could not be autosaved" in user.message
    user.press(user.workspace.toast.action)
    user.answer_file_dialog(tmp_path / "rescued")
    assert len(open_scene(tmp_path / "rescued.logit").data) == 3


def test_a_warning_about_earlier_work_does_not_cover_later_work(user, tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "autosave").touch()
    draw(user, 1)
    assert not user.window.close()
    draw(user, 2)
    assert not user.window.close() and user.window.close()


@pytest.mark.parametrize("put_aside", [enter_a_lesson, lambda user: user.menu("XOR")])
def test_work_that_a_window_has_put_aside_is_not_another_s_to_restore(user, another, put_aside):
    draw(user, 3)
    put_aside(user)
    user.documents.autosave.finish()
    assert sizes(another()) == [] and sizes(user) == [3]


def test_only_one_of_two_windows_restores_a_draft(user, another):
    draw(user, 3)
    user.close()
    first, second = another(), another()
    (draft,), (same,) = (each.documents.autosave.recoverable() for each in (first, second))
    first.documents.opener.recover(draft)
    second.documents.opener.recover(same)
    first.settle()
    assert len(first.scene.data) == 3 and not len(second.scene.data) and "another window" in second.message


def test_touched_examples_never_evict_a_drawing(user, another, tmp_path):
    draw(user, 3)
    user.documents.autosave.finish()
    for path in (tmp_path / "home" / "autosave").iterdir():
        os.utime(path, (1e9, 1e9))
    for _ in range(102):
        user.workspace.load_example("worked-update")
        user.session.edit_points("Add", lambda data: data.added([4, 4], [1]))
    user.close()
    assert sizes(another()) == [3] + [len(user.scene.data)] * 100


def test_restored_work_saves_to_its_own_file(user, another, tmp_path):
    draw(user, 2)
    user.documents.saver.save_to(path := tmp_path / "mine.logit")
    user.settle()
    user.click(4, 4)
    user.close()
    restore_the_offer(later := another())
    assert later.window.windowTitle().startswith("mine.logit •")
    later.key("Ctrl+S")
    later.settle()
    later.close()
    assert len(open_scene(path).data) == 3 and not list((tmp_path / "home" / "autosave").iterdir())


@pytest.mark.parametrize("lock", ["", "4242\nlogit-lab\nanother-host\n0123\n4567\n"])
def test_a_draft_behind_an_empty_lock_or_another_host_s_is_offered(user, another, tmp_path, lock):
    user.close()  # or its own look for drafts, just after it opens, may take the one offer
    (folder := tmp_path / "home" / "autosave").mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "files" / "version-1.logit", folder / "00ff.logit")
    (folder / "00ff.lock").write_text(lock)
    restore_the_offer(later := another())
    assert len(later.scene.data) == len(open_scene(ROOT / "tests" / "files" / "version-1.logit").data)


def test_an_unsaved_lesson_is_offered_back_in_its_editor(user, another):
    user.load("xor")
    user.key("Ctrl+Shift+A")
    user.write("Half a quest")
    user.close()
    restore_the_offer(later := another())
    assert later.workspace.editor.fields["ask"].toPlainText() == "Half a quest"
    assert len(later.scene.data) == 80


def test_opening_a_file_offers_its_unsaved_changes(user, tmp_path):
    draw(user, 2)
    user.documents.saver.save_to(path := tmp_path / "mine.logit")
    user.settle()
    user.click(4, 4)
    user.menu("XOR")
    user.documents.autosave.finish()
    user.open(path)
    assert len(user.scene.data) == 2 and "never saved" in user.message
    user.press(user.workspace.toast.action)
    user.settle()
    assert len(user.scene.data) == 3


@pytest.mark.parametrize(("last", "left"), [(None, []), ("delete", [2]), ("draw", [3])])
def test_a_drawing_is_saved_with_the_lesson_that_holds_all_of_it(user, another, tmp_path, last, left):
    draw(user, 2)
    user.key("Ctrl+Shift+A")
    if last == "delete":
        user.press(user.workspace.editor.buttons["delete"])
    if last == "draw":
        user.click(4, 4)
    user.documents.saver.save_to(tmp_path / "a.toml")
    user.close()
    assert sizes(another()) == left


def test_a_number_typed_without_enter_is_saved(user, tmp_path):
    draw(user, 2)
    user.documents.saver.save_to(path := tmp_path / "mine.logit")
    box = user.workspace.toolbar.rate.box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "0.37")
    user.key("Ctrl+S")
    user.settle()
    assert open_scene(path).settings.learning_rate == 0.37


@pytest.mark.parametrize("keys", [["PgUp"], ["PgUp", "PgUp"]])
def test_edits_to_a_card_come_back_with_undo(user, keys):
    enter_a_lesson(user)
    user.workspace.lessons.turn_to(2)
    user.click(4, 4)
    user.key(*keys)
    assert len(user.scene.data) == 30 and "as it was set up" not in user.workspace.strip.heading.text()
    user.key(*["Ctrl+Z"] * len(keys))
    heading = user.workspace.strip.heading.text()
    assert len(user.scene.data) == 31 and "3 of 5" in heading and "as it was set up" in heading


@pytest.mark.parametrize("fails", [False, True])
def test_quitting_waits_for_an_export_and_stays_if_it_fails(user, tmp_path, fails):
    go_on = threading.Event()

    def slow(frame, path):
        go_on.wait(PATIENCE)
        if fails:
            raise InputError("The disk is full.")
        path.write_text("done")

    user.documents.exporter.write(slow, tmp_path / "a.csv")
    assert not user.window.close()
    user.wait_until(lambda: "will close" in user.message)
    go_on.set()
    user.wait_until(lambda: "disk is full" in user.message if fails else not user.window.isVisible())
    assert user.window.isVisible() == fails and (tmp_path / "a.csv").exists() != fails


ENDED_JUST_AFTER_AN_EDIT = """
import os, sys
from PySide6.QtCore import QTimer
from gui.app import open_window, run_until_closed
from gui.files.sources import example_scene
session = open_window(example_scene("xor"), 0).workspace.session

def edit_and_end():
    session.edit_points("Add", lambda data: data.added([0, 0], [1]))
    os.kill(os.getpid(), int(sys.argv[1]))

QTimer.singleShot(0, edit_and_end)
run_until_closed()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals, and XDG's folders")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_at_logout_keeps_the_last_edit(tmp_path, name):
    number, environment = getattr(signal, name), os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", "import signal; signal.signal(1, signal.SIG_DFL)" + ENDED_JUST_AFTER_AN_EDIT]
    ended = subprocess.run(
        [*command, str(int(number))], env=environment, cwd=ROOT, capture_output=True, timeout=PATIENCE
    )
    assert ended.returncode == -number, ended.stderr
    assert [len(open_scene(path).data) for path in tmp_path.rglob("*.logit")] == [81]
