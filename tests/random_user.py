"""A seeded user who does anything at all, and checks the screen after every move.

For a long run:  python tests/random_user.py FIRST_SEED SESSIONS MOVES
"""

import faulthandler
import json
import os
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

import shiboken6
from lecturer import LEFT, PLAIN, RIGHT, SHIFT, Lecturer
from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTableView,
    QWidget,
)
from scenes import noisy, scene_of
from screen_checks import NOT_A_NUMBER, check_screen

from core.scene import edits
from core.scene.examples import EXAMPLES
from gui.dialogs.figure_format import FormatDialog
from gui.documents.drafts import Drafts
from gui.files.lessons.reader import open_lesson
from gui.files.scene_file import decode, encode, open_scene
from gui.files.sources import example_scene
from gui.plot.ink import Ink
from gui.plot.plot import Plot
from gui.state import scheduler
from gui.words import language
from gui.words.typed_text import plain

TYPED = [
    *("0", "1", "2", "0.3", "0,5", "1e6", "1e-9", "30", "-1", "0.9999", "1e100", "1e-100"),
    *("abc", "", "nan", "1e999", "1 2 3", "0 0 0", "0 1", "1e99 -1e99 3", "0 1e-300 0"),
]
CELLS = ["x\ty\n1\t0\n2\t1\n3\t0", "a,b,c\n1,2,u\n2,1,v\n3,3,w", "<b>x\t=1+1\tk\n1\t2\tyes\n2\t1\tno", "hello", ""]
AMBIGUOUS = "dose,age,n,dead,sex\n1,30,10,1,m\n2,41,12,4,f\n3,35,9,6,m\n4,52,11,10,f\n"
DIALOGS = ["More settings…", "Names and ranges…", "Size and noise…", "Points…", "All plots (PNG, SVG, PDF)…"]
KEYS = [
    *("Shift+Left", "Shift+Up", "Return", "Shift+Return", "Alt+Right", "Ctrl+Down", "Delete", "Tab", "Space"),
    *("Up", "Right", "Left", "PgDown", "PgDown", "PgUp", "Ctrl+Z", "Ctrl+Shift+Z", "]"),
]
# Of Qt's messages. A table in the wrong encoding can be in any script.
HARMLESS = re.compile("This plugin does not|OpenType support missing")


def odd_points(rng):
    x, y = noisy(rng.choice([1, 2, 3, 12, 60]), rng.randrange(99), rng.choice([1, 2, 2]))
    shape = rng.choice([lambda: x, lambda: x.round(), lambda: x * 0, lambda: x * 0 + x[:, :1], lambda: x + 1e6])
    return shape() * rng.choice([1, 1, 1e-12, 1e12, 1e-100, 1e90]), rng.choice([y, y, y, y | True, x[:, 0] > 0])


class RandomUser:
    def __init__(self, seed, folder):
        self.rng, self.folder, self.log, self.faults = random.Random(seed), folder, [], []
        self.user = Lecturer(folder / "home")
        self.other = None  # a second window
        self.within = None  # the part of the window that is being explored
        self.moves = {
            self.click: 10, self.drag: 10, self.action: 25, self.button: 10, self.combo: 6, self.type: 7, self.slide: 5,
            self.key: 12, self.run: 8, self.setting: 5, self.tab: 6, self.odd_scene: 2, self.zoom: 1, self.resize: 0.5,
            self.large_scene: 0.3, self.reopen: 1, self.relaunch: 0.2, self.author: 5, self.other_window: 0.3,
            self.get_killed: 0.2, self.listed_action: 2, self.other_language: 0.3, self.page: 3,
            self.dialog: 2,
        }  # fmt: skip

    def play(self, count):
        draw_label = Ink.label

        def watched_label(ink, text, *others, **options):
            assert not NOT_A_NUMBER.search(text), text
            return draw_label(ink, text, *others, **options)

        with (
            patch.object(scheduler, "MANY_POINTS", self.now_and_then_zero(scheduler.MANY_POINTS)),
            patch.object(scheduler, "SLOW_STEP", self.now_and_then_zero(scheduler.SLOW_STEP)),
            patch.object(Ink, "label", watched_label),
            patch.object(sys, "excepthook", lambda *e: self.faults.append(e[1])),
        ):
            try:
                for _ in range(count):
                    (move,) = self.rng.choices(list(self.moves), list(self.moves.values()))
                    self.log.append(move.__name__)
                    move()
                    self.answer_dialogs()
                    self.user.paint()
                    if self.faults:
                        raise self.faults[0]
                    check_screen(self.user, self.rng)
            except BaseException as error:
                error.add_note(f"after {len(self.log)} moves, ending {self.log[-6:]}, with {self.user.scene.settings}")
                raise
            finally:
                for user in filter(None, (self.user, self.other)):
                    user.close()

    def now_and_then_zero(self, size):
        """So that small scenes too have their work done in a thread."""
        return self.rng.choice([0, size, size, size])

    def pick(self, kind):
        """Never in a file dialog, whose own message boxes would wait for ever."""
        found = (self.within or self.user.window).findChildren(kind)
        found = [w for w in found if w.isVisible() and w.isEnabled() and not isinstance(w.window(), QFileDialog)]
        widget = self.rng.choice(found) if found else None
        self.log[-1] += f" {widget and widget.accessibleName()}"
        return widget

    def somewhere(self, widget):
        return QPoint(self.rng.randrange(-5, widget.width() + 5) or 1, self.rng.randrange(-5, widget.height() + 5) or 1)

    def click(self):
        pane = self.user.canvas.viewport()
        QTest.mouseClick(
            pane, self.rng.choice([LEFT, RIGHT]), self.rng.choice([PLAIN] * 5 + [SHIFT]), self.somewhere(pane)
        )

    def drag(self):
        plot, data = self.pick(Plot), self.user.scene.data
        if plot:
            start = self.somewhere(plot)
            if plot is self.user.canvas and len(data) and data.n_features == 2 and self.rng.random() < 0.5:
                start = self.user.spot(*data.x[self.rng.randrange(len(data))])
                start = start if plot.rect().contains(start) else self.somewhere(plot)
            interruption = self.rng.choice([None] * 4 + [self.key, self.run, self.odd_scene])
            self.user.drag_pixels(plot.viewport(), start, self.somewhere(plot), moves=3, midway=interruption)

    def action(self):
        action, item = self.rng.choice(self.user.window.menus.actions)
        self.log[-1] += " " + action.text
        QApplication.clipboard().setText(self.rng.choice(CELLS))
        if action.text != "Quit" and (
            self.rng.random() < 0.2 or not re.search("GIF|HTML|frames|Light|Dark|text|system|Presentation", action.text)
        ):
            item.trigger()

    def listed_action(self):
        """From a menu that is filled as it opens, such as the recent files or the panels to enlarge."""
        menu = self.rng.choice(self.user.window.findChildren(QMenu))
        menu.aboutToShow.emit()
        fixed = {item for _, item in self.user.window.menus.actions}
        is_listed = not (menu.findChildren(QMenu) or fixed & {*menu.actions()})
        items = menu.actions() if is_listed else []
        if items and not any(item.text() == "English" for item in items):
            self.rng.choice(items).trigger()

    def other_language(self):
        """For a few moves. The checks read English, so they wait until it is back."""
        self.user.workspace.wording.choose("language", self.rng.choice(language.codes()[1:]))
        for _ in range(8):
            self.user.paint()
            self.rng.choice([self.click, self.drag, self.button, self.combo, self.type, self.key, self.run, self.tab])()
            self.answer_dialogs()
        self.user.workspace.wording.choose("language", "en")

    def page(self):
        """Chance alone seldom both finds a page and uses it."""
        self.user.session.adjust_view(
            tab=self.rng.choice(["threshold", "threshold", "threshold", "step", "landscape"]),
            threshold_page=self.rng.choice(["scores", "curves", "costs", "prevalence"]),
        )
        self.explore(self.user.tab)

    def dialog(self):
        if self.rng.random() < 0.3:
            (path := self.folder / "cases.csv").write_text(AMBIGUOUS)
            self.user.open(path)
        else:
            self.user.menu(self.rng.choice(DIALOGS))
        windows = [w for w in self.user.window.findChildren(QWidget) if w.isWindow() and w.isVisible()]
        if windows and not isinstance(windows[-1], QFileDialog):
            self.explore(windows[-1])

    def explore(self, part):
        self.within = part
        for _ in range(4):
            self.user.paint()
            if shiboken6.isValid(part):
                self.rng.choice([self.button, self.button, self.combo, self.type, self.slide])()
        self.within = None

    def button(self):
        if button := self.pick(QAbstractButton):
            QTest.mouseClick(button, LEFT)

    def combo(self):
        if (combo := self.pick(QComboBox)) and combo.count():
            combo.setCurrentIndex(index := self.rng.randrange(combo.count()))
            combo.activated.emit(index)

    def type(self):
        if self.rng.random() < 0.3:
            self.user.workspace.toolbar.show_more()
        if self.rng.random() < 0.3 and (table := self.pick(QTableView)) and (model := table.model()).hasIndex(0, 0):
            table.setCurrentIndex(
                cell := model.index(self.rng.randrange(model.rowCount()), self.rng.randrange(model.columnCount()))
            )
            model.setData(cell, self.rng.choice(TYPED))
        elif box := self.pick(QLineEdit):
            is_a_name = box.accessibleName().startswith("Name")  # where nan would be shown, and taken for a fault
            self.log[-1] += " " + (text := self.rng.choice([each for each in TYPED if each != "nan" or not is_a_name]))
            self.user.type(box, text)

    def slide(self):
        if (slider := self.pick(QSlider)) and slider.accessibleName() != "Points":
            self.user.drag_pixels(slider, self.somewhere(slider), self.somewhere(slider), moves=2)

    def key(self):
        if isinstance(QApplication.activeModalWidget(), QFileDialog):
            return  # Enter there may bring up Qt's own question about replacing a file, which would wait for ever
        self.log[-1] += " " + (key := self.rng.choice(KEYS))
        self.user.key(key)

    def run(self):
        self.user.session.go_to(self.user.scene.offset + self.rng.choice([1, 5, 100, 3000]), 0.02)

    def setting(self):
        name, values = self.rng.choice(
            [
                ("method", ["gd", "gd", "sgd", "newton", "perceptron"]),
                ("degree", [1, 1, 2, 6]),
                ("held_out", [0, 0.3, 0.9]),
                ("l2", [0, 0.1, 30]),
                ("l1", [0, 0, 0.05, 30]),
                ("batch_size", [1, 8, 1024]),
                ("learning_rate", [0.1, 3, 1e6]),
                ("standardize", [False, True]),
                ("sum", [False, True]),
            ]
        )
        self.user.session.edit_settings("Setting", **{name: self.rng.choice(values)})

    def tab(self):
        self.user.key(f"Ctrl+{self.rng.randint(1, 4)}")

    def zoom(self):
        self.user.canvas.zoom(10 ** self.rng.uniform(-8, 8))

    def resize(self):
        self.user.window.resize(self.rng.randint(600, 1500), self.rng.randint(400, 900))

    def odd_scene(self):
        view = self.user.scene.view
        scene = scene_of(*odd_points(self.rng), standardize=self.rng.random() < 0.5)
        self.user.session.load("Load", edits.with_view(scene, bounds=None, tab=view.tab, overlays=view.overlays))

    def large_scene(self):
        scene = example_scene(self.rng.choice(list(EXAMPLES)), self.rng.choice([1500, 12_000]))
        self.user.session.load("Load", edits.with_view(scene, tab=self.user.scene.view.tab))

    def reopen(self):
        content = encode(self.user.scene)
        assert json.loads(encode(decode(content, "scene"))) == json.loads(content)
        (path := self.folder / "again.logit").write_bytes(content)
        self.user.documents.opener.open(path)

    def relaunch(self):
        self.user.close()
        self.user = Lecturer(self.folder / "home")
        self.recover()

    def recover(self):
        for draft in self.user.documents.autosave.recoverable()[:1]:
            self.user.documents.opener.recover(draft)

    def other_window(self):
        self.user.settle()
        self.user.workspace.playback.pause()
        self.user, self.other = self.other or Lecturer(self.folder / "home"), self.user
        self.user.workspace.appearance.apply()  # the two share a process here, and so the look and the notation
        self.user.workspace.wording.changed.emit()
        self.user.workspace.wording.follow(self.user.workspace.lesson)
        self.user.focus()
        self.recover()

    def get_killed(self):
        """The disk is as a kill just after an autosave would leave it, and the next launch must find all the work."""
        user, manuscript = self.user, self.user.workspace.manuscript
        user.settle()
        user.workspace.playback.pause()
        assert not user.documents.autosave.finish()
        home = Path(tempfile.mkdtemp(dir=self.folder))
        if (self.folder / "home" / "autosave").exists():
            shutil.copytree(self.folder / "home" / "autosave", home / "autosave", ignore=lambda _, names: [
                name for name in names if name.endswith((".lock", ".part"))
            ])  # fmt: skip
        drafts = {draft.document.draft: draft.path for draft in Drafts(home / "autosave").recoverable()}
        if user.session.document.unsaved and len(user.scene.data):
            assert open_scene(drafts[user.session.document.draft]).data.x.tolist() == user.scene.data.x.tolist()
        if manuscript.document.unsaved and manuscript.cards:
            kept = open_lesson(drafts[manuscript.document.draft]).cards
            assert [(card.ask, card.scene.theta.tolist()) for card in kept] == [
                (plain(card.ask), card.scene.theta.tolist()) for card in manuscript.cards
            ]
        self.relaunch()

    def author(self):
        editor = self.user.workspace.editor
        if not (editor and editor.isVisible()) or self.rng.random() < 0.15:
            self.user.menu(self.rng.choice(["Add as a card", "Edit the lesson"]))
        elif self.rng.random() < 0.3 and (field := self.pick(QPlainTextEdit)):
            QTest.mouseClick(field.viewport(), LEFT)
            if field.hasFocus():
                self.user.write(self.rng.choice(["\\theta_0 ", "A\nB", "<b>{x}", "'''", '"""\\']))
        elif self.rng.random() < 0.3:
            QTest.mouseClick(editor.cards.viewport(), LEFT, PLAIN, self.somewhere(editor.cards))
        else:
            QTest.mouseClick(editor.buttons[self.rng.choice([*editor.buttons, *["reveal"] * 4])], LEFT)

    def answer_dialogs(self):
        """A file dialog gets a name at once. Other dialogs are used for a while, and then closed."""
        for dialog in self.user.window.findChildren(QWidget, options=Qt.FindChildOption.FindChildrenRecursively):
            if not (dialog.isWindow() and dialog.isVisible()):
                continue
            if isinstance(dialog, QFileDialog):
                dialog.reject()
                saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
                name = (
                    f"out.{self.rng.choice(dialog.nameFilters()).split('.')[-1][:-1]}"
                    if saving
                    else self.rng.choice(["out.logit", "out.csv", "out.png", "out.toml"])
                )
                dialog.fileSelected.emit(str(self.folder / name))
            elif isinstance(dialog, FormatDialog) and self.rng.random() < 0.5:
                dialog.accept()
            elif self.rng.random() < 0.25:
                dialog.reject() if isinstance(dialog, QDialog) else dialog.close()
                self.user.window.activateWindow()


def long_run(first_seed, sessions, moves):
    warnings.simplefilter("error")
    failures, began = 0, time.monotonic()
    for seed in range(first_seed, first_seed + sessions):
        faulthandler.dump_traceback_later(60 + moves, exit=True)  # a hang is a fault too
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            user = RandomUser(seed, Path(folder))
            qInstallMessageHandler(
                lambda _, __, text, user=user: HARMLESS.search(text) or user.faults.append(AssertionError(text))
            )
            try:
                user.play(moves)
            except Exception:
                failures += 1
                print(f"seed {seed}:", traceback.format_exc(limit=-3), flush=True)
    print(f"{sessions * moves:,} moves in {time.monotonic() - began:.0f} s; {failures} sessions failed")
    return failures


if __name__ == "__main__":
    sys.exit(bool(long_run(*map(int, sys.argv[1:]))))
