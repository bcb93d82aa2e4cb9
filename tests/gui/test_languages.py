"""The window in other languages, and in a made-up one that shows any English that is left."""

import re
import shutil
from contextlib import contextmanager
from string import Formatter
from typing import get_args

import cards
import polib
import pytest
from lecturer import Lecturer
from messages import NEW_HEADER, messages
from projector import clipped, present
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence, QTextLayout
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QFileDialog, QMenu, QTabBar, QTextBrowser
from pytest import approx
from reading import texts_of, views

from core.methods import METHODS
from core.scene.examples import EXAMPLES
from core.scene.scene import ThresholdCurve
from gui import fonts
from gui.files.places import LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.words import language

# Each letter becomes one that no formula uses, and each text a little longer.
DISGUISE = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопчрстувшщыз")
# What stays in every language: names, formulas and samples of decimal marks; and what is Qt's to translate.
NEVER_TRANSLATED = re.compile(
    r"<[^>]*>|&\w+;|\S+\.toml|4\.0\)|\(1[.,]5\)|1,234|Logit Lab|logit|\bln\b|\bexp\b|theta_0|e[-−+]\d|English|"
    r"Ctrl|Shift|Alt|Space|Right|Left|Home|PgDown|PgUp|Esc|Scroll"
)


def disguised(template):
    pieces = [
        text.lower().translate(DISGUISE).replace("{", "{{").replace("}", "}}")
        + ("" if name is None else "{" + name + (f"!{how}" if how else "") + (f":{spec}" if spec else "") + "}")
        for text, name, spec, how in Formatter().parse(template)
    ]
    return "".join(pieces) + "ж" * (len(template) // 4)


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """Added as any language is: one file, and no code."""
    catalogue = polib.POFile()
    catalogue.metadata = NEW_HEADER | {"Language": "qq", "X-Name": "Щыз", "X-Numbers": "1'234·5%; 6"}
    for entry in messages():
        forms = {0: disguised(entry.msgid), 1: disguised(entry.msgid_plural)} if entry.msgid_plural else {}
        text = "" if forms else disguised(entry.msgid)
        keys = {"msgid": entry.msgid, "msgctxt": entry.msgctxt, "msgid_plural": entry.msgid_plural}
        catalogue.append(polib.POEntry(**keys, msgstr=text, msgstr_plural=forms))
    (folder := tmp_path / "languages").mkdir()
    catalogue.save(folder / "qq.po")
    monkeypatch.setattr(language, "CATALOGUES", folder)
    language.load.cache_clear()
    yield "qq"
    language.load.cache_clear()


@pytest.fixture
def speaking(qapp, qtbot, tmp_path):
    @contextmanager
    def lecturer(code, **options):
        if not fonts.can_draw(language.load(code).name):
            pytest.skip(f"this computer has no font for {code}")
        user = Lecturer(tmp_path / "home", language=code, **options)
        try:
            yield user
        finally:
            user.close()

    return lecturer


def english_in(texts):
    """Words, and numbers with an English decimal mark."""
    return sorted(text for text in texts if re.search(r"[A-Za-z]{3,}|\d[.,]\d", NEVER_TRANSLATED.sub("", text)))


def all_texts(top):
    texts = texts_of(top) | {top.windowTitle()}
    texts |= {bar.tabText(k) for bar in top.findChildren(QTabBar) for k in range(bar.count())}
    return texts | {page.toPlainText() for page in top.findChildren(QTextBrowser)}


def open_lesson(user, name):
    user.workspace.lessons.start(cards.lesson(name))
    user.settle()


def test_no_english_is_left_in_any_tab(speaking, made_up):
    runs = [
        *(("overlapping", {"method": method, "l2": 0.1, "held_out": 0.25}) for method in METHODS),
        ("one-feature", {"method": "sgd", "sum": True, "l1": 0.1, "standardize": True}),
        ("screening", {"method": "sgd", "batch_size": 4, "degree": 3}),
    ]
    with speaking(made_up) as user:
        texts = set()
        for view in views():
            user.session.adjust_view(**view)  # with no points
            user.settle()
            texts |= all_texts(user.window)
            for example, settings in runs:
                user.load(example, 3, view=view, **settings)
                texts |= all_texts(user.window)
            user.session.clear()
        for example in (*EXAMPLES, *REAL_EXAMPLES):
            user.workspace.load_example(example)
            user.settle()
            texts |= all_texts(user.window)
        user.load("challenger", 3, view={"tab": "threshold", "threshold_page": "curves", "case": (31.5,)})
        user.key("P", "G", "]")
        for curve in get_args(ThresholdCurve):
            user.session.adjust_view(curve=curve, vocabulary="medical")
            user.settle()
            texts |= all_texts(user.window) | {line._whole() for line in user.tab.matrix.metrics}
    assert english_in(texts) == []


def test_no_english_is_left_in_any_menu_or_dialog(speaking, made_up, tmp_path):
    (table := tmp_path / "ж.ж").write_text("ж,з,и,к\n1,2,3,д\n2,1,5,н\n7,1,2,д\n", "utf-8")
    with speaking(made_up) as user:
        user.load("penguins", 3)
        user.click(40, 18)
        texts = set()
        for menu in user.window.findChildren(QMenu):
            menu.aboutToShow.emit()
            texts |= {item.text() for item in menu.actions()}
        workspace, exporter = user.workspace, user.documents.exporter
        for show in (workspace.show_points, workspace.show_example_dialog, exporter.animation, lambda: user.key("F1")):
            user.focus()
            show()
            user.paint()
            (dialog,) = [each for each in user.window.findChildren(QDialog) if each.isVisible()]
            texts |= all_texts(dialog)
            dialog.reject()
        user.documents.opener.open(table)
        user.wait_until(lambda: any(each.isVisible() for each in user.window.findChildren(QDialogButtonBox)))
        (preview,) = [each for each in user.window.findChildren(QDialog) if each.isVisible()]
        user.wait_until(preview.open_button.isEnabled)
        texts |= all_texts(preview) - {each.text() for each in preview.findChild(QDialogButtonBox).buttons()}
        preview.reject()
        workspace.author.add_card()
        workspace.author.capture_reveal()
        user.settle()
        texts |= all_texts(user.window) | all_texts(workspace.toolbar.popup) | all_texts(workspace.names)
    assert english_in(texts - {"Open", "Cancel"}) == []


def test_no_english_is_left_on_any_card(speaking, made_up):
    with speaking(made_up) as user:
        texts, player = set(), user.workspace.lessons
        for name in LESSONS:
            open_lesson(user, name)
            lesson = player.lesson
            texts |= all_texts(user.window)
            texts |= {lesson.worded(text) for card in lesson.cards for text in (card.ask, card.tell, card.notes)}
    assert english_in(texts) == []


@pytest.mark.parametrize("code", language.codes())
@pytest.mark.parametrize("is_presenting", [False, True])
def test_nothing_is_clipped(speaking, code, is_presenting):
    with speaking(code, size=(1024, 768)) as user:
        if is_presenting:
            present(user, (1280, 720))
        faults = []
        for view in views():
            for example, settings in (("separable", {}), ("tumors", {"held_out": 0.3, "l2": 0.01, "degree": 2})):
                user.load(example, 20, view=view, **settings)
                faults += clipped(user.window)
        user.session.show_tab("training")
        user.workspace.author.add_card()
        user.settle()
        faults += clipped(user.window)
        for name in LESSONS:
            open_lesson(user, name)
            for index in range(len(user.workspace.lessons.lesson.cards)):
                user.workspace.lessons.turn_to(index)
                user.settle()
                faults += clipped(user.window)
                user.workspace.strip.words.set_text((lesson := user.workspace.lesson).worded(lesson.cards[index].tell))
                faults += [] if user.workspace.strip.words.fitting_font()[1] else [f"{name} {index + 1}"]
    assert sorted(set(faults)) == []


def choose_language(user, name):
    (menu,) = [each for each in user.window.findChildren(QMenu) if _lists_languages(each)]
    next(item for item in menu.actions() if item.text() == name).trigger()
    user.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # the old menus are deleted


def _lists_languages(menu):
    menu.aboutToShow.emit()
    return any(item.text() == "English" for item in menu.actions())


def test_the_language_changes_in_mid_lesson_and_is_remembered(user, tmp_path):
    open_lesson(user, "one-step")
    user.key("PgDown", "PgDown", "PgDown")
    choose_language(user, "Français")
    assert user.workspace.lessons.index == 1 and user.stage.tab_bar.tabText(1) == "Seuil"
    assert re.search(r"\(0,05\s; 0,1\s; −0,05\)", user.workspace.strip.words.text())
    assert QKeySequence("Shift+P").toString(QKeySequence.SequenceFormat.NativeText) == "Maj+P"
    user.close()
    later = Lecturer(tmp_path / "home")
    assert later.workspace.transport.threshold.box.text() == "0,50"
    choose_language(later, "English")
    assert later.workspace.transport.threshold.box.text() == "0.50" and later.stage.tab_bar.tabText(1) == "Threshold"
    later.close()


def test_the_window_follows_the_system(qapp, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "br:fr_CA")
    user = Lecturer(tmp_path)
    user.key("Ctrl+O")
    dialog = user.window.findChild(QFileDialog)
    assert user.stage.tab_bar.tabText(1) == "Seuil" and "Annuler" in dialog.labelText(QFileDialog.DialogLabel.Reject)
    user.close()


def test_numbers_are_typed_and_copied_with_the_decimal_comma(speaking):
    with speaking("fr") as user:
        user.load("worked-update")
        user.type(user.workspace.toolbar.rate.box, "1,234")
        assert (user.scene.settings.learning_rate, user.workspace.toolbar.rate.box.text()) == (1.234, "1,234")
        user.type(user.workspace.toolbar.rate.box, "0.1")
        user.key("Ctrl+C")
        user.settle()
        rows = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert not any("." in cell for row in rows for cell in row[1:])
    assert [float(cell.replace(",", ".")) for cell in rows[-3][-3:]] == approx([0.05, 0.1, -0.05])


def test_only_an_example_s_names_are_translated(speaking, tmp_path):
    (table := tmp_path / "t.csv").write_text("hours,result\n1.5,Fail\n2,Pass\n3.5,Fail\n7,Pass\n")
    with speaking("fr") as user:
        user.workspace.load_example("one-feature")
        user.documents.saver.save_to(tmp_path / "a.logit")
        user.settle()
        for path, title in ((table, "hours"), (tmp_path / "a.logit", "heures")):
            user.documents.opener.open(path)
            user.settle()
            assert user.canvas.axes.x.title == title and user.scene.data.feature_names == ("hours",)
        user.key("F2")
        user.type(user.workspace.names.fields["class", 0], "Clear")
        assert user.workspace.toolbar.classes[0].text() == "Clear" and user.canvas.axes.x.title == "heures"


def test_a_lecturer_s_copy_of_a_lesson_is_never_translated(speaking, tmp_path):
    shutil.copy(lesson_path("sigmoid"), tmp_path / "mine.toml")
    with speaking("fr") as user:
        user.documents.opener.open(tmp_path / "mine.toml")
        user.settle()
        assert user.workspace.strip.heading.text().startswith("The sigmoid")


@pytest.mark.parametrize("code", language.codes()[1:])
def test_hidden_numbers_stay_hidden(speaking, code):
    with speaking(code) as user:
        user.load("overlapping", 37, view={"hidden": frozenset({"numbers"}), "tab": "threshold"})
        assert not re.search(r"\d", user.stage.plane.tally.text() + user.tab.remark.text())
        assert "?" in user.stage.plane.tally.text() and "1" in user.tab.matrix.says[1].text()


def test_han_characters_are_in_the_language_s_own_font(speaking):
    with speaking("zh") as user:
        for code in ("zh", "ja", "zh"):
            user.workspace.wording.choose("language", code)
            user.settle()
            if not fonts.own_faces():
                pytest.skip("this computer has only another language's font")
            layout = QTextLayout("直", user.workspace.toolbar.clear.font())
            layout.beginLayout()
            layout.createLine()
            layout.endLayout()
            assert [run.rawFont().familyName() for run in layout.glyphRuns()] == fonts.own_faces()[:1]


def test_with_no_font_the_window_says_so_in_english(user, monkeypatch):
    monkeypatch.setattr(fonts, "can_draw", lambda text: False)
    user.workspace.wording.choose("language", "ja")
    user.wait_until(lambda: "No font" in user.message)
    assert user.stage.tab_bar.tabText(1) == "Threshold"
