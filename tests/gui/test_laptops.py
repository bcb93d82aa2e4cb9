"""Other keyboards, a Mac's habits, fractional scaling and screen readers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from lecturer import PATIENCE, PLAIN, SHIFT
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gui import keys
from gui.shell.toolbar import Toolbar

CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


def type_key(user, character, held, text=None):
    key = Qt.Key(ord(character.upper()))
    QTest.sendKeyEvent(QTest.KeyAction.Click, user.canvas, key, character if text is None else text, held)
    user.paint()


@pytest.mark.parametrize("held", [PLAIN, CTRL | ALT, Qt.KeyboardModifier.GroupSwitchModifier, ALT | SHIFT])
def test_a_bracket_moves_the_threshold_once_however_it_is_typed(user, held):
    user.load("overlapping")
    type_key(user, "]", held)
    assert user.scene.threshold == 0.55


def test_azerty_digits_need_no_shift(user):
    user.load("overlapping")
    type_key(user, "&", PLAIN)
    type_key(user, "é", CTRL, "")
    type_key(user, '"', ALT)
    assert (user.workspace.tools.label, user.scene.view.tab, user.scene.view.hidden) == (True, "threshold", {"numbers"})
    type_key(user, "à", PLAIN)
    assert not user.workspace.tools.label


def test_hints_name_the_keys_that_the_actions_have(user, monkeypatch):
    in_menus = {keys.written(each) for _, item in user.window.menus.actions for each in item.shortcuts()}
    assert {keys.key_of(name) for name in keys.KEYS} <= in_menus
    monkeypatch.setitem(keys.KEYS, "more", ["F9"])
    toolbar = Toolbar(user.session, user.workspace.tools)
    assert "(F9)" in toolbar.more.toolTip()


def test_on_a_mac_the_green_button_presents(user, monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)
    user.window.showFullScreen()
    user.paint()
    assert not user.workspace.toolbar.isVisible()
    user.window.showNormal()
    user.paint()
    assert user.workspace.toolbar.isVisible() and keys.in_native_keys("Ctrl+arrows") == "⌘arrows"


def test_sliders_tell_a_screen_reader_their_values(user):
    user.load("overlapping", 12)
    sliders = user.workspace.toolbar.rate.slider, user.workspace.transport.threshold.slider
    spoken = map(QAccessible.queryAccessibleInterface, (*sliders, user.workspace.transport.timeline))
    assert [each.text(QAccessible.Text.Value) for each in spoken] == ["0.1", "0.50", "step 12"]


BLACK_PIXELS = """
import sys
from pathlib import Path
import numpy as np
from PySide6.QtGui import QImage
from lecturer import Lecturer
user = Lecturer(Path(sys.argv[1]), size=(1097, 601))
for tab in ("training", "step"):
    user.load("overlapping", 3, view={"tab": tab})
    shown = user.window.screen().grabWindow(user.window.winId())
    image = shown.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    print((np.array(image.constBits()).reshape(image.height(), image.width(), 4)[:-1, :-1, :3].max(axis=-1) < 9).sum())
user.close()
"""


@pytest.mark.parametrize("scaling", ["1.25", "1.5", "1.75"])
def test_no_pixel_is_left_unpainted_at_fractional_scaling(tmp_path, scaling):
    paths = os.pathsep.join(str(Path(__file__).parents[k]) for k in (1, 2))
    environment = os.environ | {"PYTHONPATH": paths, "QT_SCALE_FACTOR": scaling}
    command = [sys.executable, "-c", BLACK_PIXELS, tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, timeout=PATIENCE)
    assert done.stdout.split() == [b"0", b"0"], done.stderr


def test_a_file_from_a_mac_s_finder_is_opened(user, qapp, tmp_path):
    (table := tmp_path / "exams.csv").write_text("hours,passed\n1,0\n2,1\n3.5,0\n7,1\n")
    qapp.sendEvent(qapp, QFileOpenEvent(str(table)))
    user.settle()
    user.wait_until(lambda: len(user.scene.data) == 4 or user.window.findChild(QDialog))
    assert "exams.csv" in (user.window.findChild(QDialog) or user.window).windowTitle()
