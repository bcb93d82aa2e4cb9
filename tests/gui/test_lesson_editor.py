"""A lesson is made, changed and played in the window, by real events."""

import os
import shutil

import pytest
from lecturer import LEFT, PLAIN, RIGHT, Lecturer, pixels
from PySide6.QtCore import QModelIndex, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.files.lessons.reader import open_lesson
from gui.files.places import lesson_path
from gui.widgets.readout import Readout
from gui.words.notation import PRESET_TITLES, RATE_TITLES

TWO_CARDS = 'title = "A"\n' + '[[card]]\nexample = "xor"\nask = "{}"\ntell = "!"\n' * 2


def press(user, name):
    user.press(user.workspace.editor.buttons[name])


def click_card(user, row):
    cards = user.workspace.editor.cards
    QTest.mouseClick(cards.viewport(), LEFT, PLAIN, cards.visualItemRect(cards.item(row)).center())
    user.settle()


def listed(user):
    cards = user.workspace.editor.cards
    return [cards.item(k).text() for k in range(cards.count())]


def numbers_shown(user):
    user.settle()
    readouts = [*user.stage.findChildren(Readout), user.workspace.transport.step]
    texts = sorted(readout.text() for readout in readouts if readout.isVisible())
    return texts, user.scene.theta.tolist(), user.scene.threshold, user.scene.view


def add_cards(user, *questions):
    for question in questions:
        user.key("Ctrl+Shift+A")
        user.write(question)


def reveal(user):
    user.key("PgDown")
    if user.workspace.lessons.phase == "playing":
        user.key("PgDown")
    user.wait_until(lambda: user.workspace.lessons.phase == "told")


def test_three_cards_are_made_saved_moved_and_played_to_the_same_numbers(user, tmp_path):
    seen = []

    def card(question, change, answer):
        user.key("Ctrl+Shift+A")
        seen.append(numbers_shown(user))
        user.write(question)
        user.key("Esc")
        change()
        seen.append(numbers_shown(user))
        press(user, "reveal")
        user.write(answer)
        user.key("Esc")

    def faster_and_on():
        user.type(user.workspace.toolbar.rate.box, "0.7")
        user.key(*["Right"] * 5, "]", "Ctrl+2")

    def drag_and_penalize():
        user.drag(tuple(user.scene.data.x[0]), (1, -3))
        user.key("Right", "Right", ")", "Right", "Right", "Right")

    for x, y in ((-2, 1), (-1, -1), (1.5, 0.5)):
        user.click(x, y)
        user.click(x + 2, y + 1, RIGHT)
    card("Where does \\theta_0 go?\nA) up\nB) down", lambda: user.key(*["Right"] * 7), 'Up, by <b>"{\\beta}"</b>')
    card("Faster?", faster_and_on, "Yes")
    card("Moved?", drag_and_penalize, "So it is")
    user.key("Ctrl+S")
    user.answer_file_dialog(tmp_path / "mine")
    assert user.window.windowTitle().startswith("mine.toml –")
    user.close()

    (tmp_path / "stick").mkdir()
    moved = shutil.move(tmp_path / "mine.toml", tmp_path / "stick" / "talk.toml")
    other, played, words = Lecturer(tmp_path / "another home", size=(980, 720)), [], []
    other.open(moved)
    for _ in range(3):
        played.append(numbers_shown(other))
        words.append(other.workspace.strip.words.text())
        reveal(other)
        played.append(numbers_shown(other))
        words.append(other.workspace.strip.words.text())
        other.key("PgDown")
    other.close()
    assert played == seen
    assert words[:2] == ["Where does θ₀ go?\nA) up\nB) down", 'Up, by <b>"{β}"</b>\nA) up\nB) down']
    assert "then = {steps = 7}" in moved.read_text("utf-8")


def test_every_change_to_the_cards_can_be_undone_in_turn_with_the_scene_s(user):
    user.load("xor")
    add_cards(user, "a", "b", "c")
    press(user, "up")
    assert listed(user) == ["1. a", "2. c", "3. b"]
    press(user, "duplicate")
    user.click(1, 1)
    press(user, "recapture")
    user.workspace.editor.cards.model().moveRow(QModelIndex(), 0, QModelIndex(), 4)  # as a drop does
    assert listed(user) == ["1. c", "2. c", "3. b", "4. a"]
    click_card(user, 1)
    assert len(user.scene.data) == 81
    user.key("Delete")
    assert listed(user) == ["1. c", "2. b", "3. a"]
    user.key(*["Ctrl+Z"] * 4)
    assert listed(user) == ["1. a", "2. c", "3. c", "4. b"] and len(user.scene.data) == 81
    user.key(*["Ctrl+Z"] * 4)
    assert listed(user) == ["1. a", "2. b", "3. (no question yet)"] and len(user.scene.data) == 80
    user.key(*["Ctrl+Shift+Z"] * 8)
    assert listed(user) == ["1. c", "2. b", "3. a"]


def test_undo_while_typing_takes_back_the_words(user):
    user.load("xor")
    add_cards(user, "many words")
    user.key("Ctrl+Z")
    assert user.workspace.editor.fields["ask"].toPlainText() == "" and len(listed(user)) == 1


def test_a_thumbnail_shows_its_card(user):
    user.load("xor")
    add_cards(user, "a")
    user.load("ring", 50, degree=2)
    add_cards(user, "a")
    cards = user.workspace.editor.cards
    first, second = (cards.item(k).icon().pixmap(64).toImage() for k in range(2))
    assert first != second and len({tuple(each) for each in pixels(cards).reshape(-1, 3).tolist()}) > 50


def test_a_built_in_lesson_starts_one_s_own_and_is_never_saved_over(user, tmp_path):
    before = lesson_path("separable").read_bytes()
    user.menu("Separable data")
    user.settle()
    user.workspace.lessons.turn_to(2)
    question = user.workspace.strip.words.text()
    user.press(user.workspace.strip.edit)
    assert user.workspace.editor.fields["ask"].toPlainText() == question and not user.workspace.strip.isVisible()
    press(user, "try")
    assert "3 of 5" in user.workspace.strip.heading.text() and not user.workspace.editor.isVisible()
    user.key("Ctrl+L", "Ctrl+S")
    user.answer_file_dialog(tmp_path / "mine")
    assert open_lesson(tmp_path / "mine.toml").cards[2].ask == question
    assert lesson_path("separable").read_bytes() == before
    assert user.documents.chooser.recent_lessons == [tmp_path / "mine.toml"]


def test_any_card_can_be_jumped_to_while_presenting(user):
    user.menu("Separable data")
    user.settle()
    user.key("F11", "J")
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[3]).center())
    user.paint()
    assert "4 of 5" in user.workspace.strip.heading.text()


def rewrite(user, path, text):
    path.write_text(text)
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 10**9))
    user.documents.watcher.check()
    user.settle()


def test_a_file_changed_outside_is_reloaded_on_the_same_card(user, tmp_path):
    (path := tmp_path / "a.toml").write_text(TWO_CARDS.format("one", "two"))
    user.open(path)
    user.key("PgDown", "PgDown")
    path.write_text(TWO_CARDS.format("one", "second"))
    user.wait_until(lambda: user.workspace.strip.words.text() == "second")
    rewrite(user, path, "title = ")
    assert "a.toml" in user.message and user.workspace.strip.words.text() == "second"
    rewrite(user, path, TWO_CARDS.format("one", "deux"))
    user.press(user.workspace.strip.edit)
    rewrite(user, path, TWO_CARDS.format("un", "deux"))
    assert listed(user) == ["1. un", "2. deux"] and user.workspace.editor.cards.currentRow() == 1


def test_unsaved_cards_outrank_a_change_outside(user, tmp_path):
    (path := tmp_path / "a.toml").write_text(TWO_CARDS.format("one", "two"))
    user.open(path)
    user.press(user.workspace.strip.edit)
    press(user, "delete")
    rewrite(user, path, theirs := TWO_CARDS.format("un", "deux"))
    assert listed(user) == ["1. two"] and "changed outside" in user.message
    user.key("Ctrl+S")
    user.settle()
    assert path.read_text() == theirs


@pytest.mark.parametrize("comment", ["", "# from the 2026 class\n"])
def test_save_asks_before_it_drops_comments(user, tmp_path, comment):
    (path := tmp_path / "a.toml").write_text(comment + TWO_CARDS.format("one", "two"))
    user.open(path)
    user.press(user.workspace.strip.edit)
    press(user, "delete")
    press(user, "save")
    user.settle()
    asks = any(dialog.isVisible() for dialog in user.window.findChildren(QFileDialog))
    assert (asks, len(open_lesson(path).cards)) == ((True, 2) if comment else (False, 1))


def test_the_strip_makes_room_for_four_choices(user, tmp_path):
    (path := tmp_path / "a.toml").write_text(TWO_CARDS.format("Which?\\nA) a\\nB) b\\nC) c\\nD) d", "two"))
    user.open(path)
    font, fits = user.workspace.strip.words.fitting_font()
    assert fits and font.pixelSize() >= 16 and user.workspace.strip.words.height() > 5 * 16


def test_the_notation_is_chosen_in_the_menu_and_remembered_and_the_run_goes_on(user, tmp_path):
    user.load("overlapping", 5)
    user.menu(PRESET_TITLES["beta"])
    user.menu(RATE_TITLES["eta"])
    assert user.stage.plane.equation.text().startswith("p̂") and "η" in user.workspace.toolbar.rate.caption.text()
    user.key("Right")
    assert user.workspace.transport.step.text() == "step 6"
    user.close()
    later = Lecturer(tmp_path / "home")
    assert later.stage.plane.equation.text().startswith("p̂")
    later.close()


def test_a_lesson_fixes_its_own_notation_for_as_long_as_it_is_open(user, tmp_path):
    user.load("xor")
    user.menu(PRESET_TITLES["theta"])
    add_cards(user, "a")
    QTest.mouseClick(user.workspace.editor.keeps_notation, LEFT, PLAIN, QPoint(8, 10))
    user.documents.saver.save_to(tmp_path / "a.toml")
    press(user, "close")
    user.menu(PRESET_TITLES["w"])
    user.settle()
    user.open(tmp_path / "a.toml")
    assert user.stage.plane.equation.text().startswith("h(x)") and user.workspace.strip.words.text() == "a"
    user.press(user.workspace.strip.leave)
    assert user.stage.plane.equation.text().startswith("p(")


def test_a_click_outside_the_editor_gives_the_keys_back(user):
    user.load("overlapping")
    add_cards(user, "a")
    bar = user.stage.tab_bar
    QTest.mouseClick(user.window.windowHandle(), LEFT, PLAIN, bar.mapTo(user.window, bar.tabRect(1).center()))
    user.key("G")
    assert listed(user) == ["1. a"] and user.scene.leg.jumped


def test_the_choices_stay_beside_the_answer_which_stays_through_a_reload(user, tmp_path):
    (path := tmp_path / "a.toml").write_text(text := TWO_CARDS.format("Which?\\nA) a\\nB) b", "two"))
    user.open(path)
    user.key("PgDown")
    rewrite(user, path, text.replace("!", "B"))
    assert user.workspace.strip.words.text() == "B\nA) a\nB) b"


def test_a_reveal_may_have_other_features_than_the_card_s_new_case(user):
    user.load("overlapping", view={"case": (1.0, 2.0)})
    user.menu("Add as a card")
    user.load("one-feature", 3)
    user.menu("Capture the reveal")
    answer = user.workspace.manuscript.card.answered()
    assert (answer.data.n_features, answer.step, answer.view.case) == (1, 3, ())
