import pytest
from lecturer import PATIENCE
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from gui.dialogs.table_preview import TablePreview
from gui.files.table_request import Request
from gui.files.tables import read_table, table_from_text

pytestmark = pytest.mark.qt_log_ignore(".*propagateSizeHints.*", extend=True)  # the offscreen platform's remark

FLOWERS = "id,a,b,c,<b>kind\n1,1.5,2,3,p\n2,2.5,3,4,q\n3,3.5,NA,5,q\n4,4.5,5,6,<i>r\n5,5.5,6,7,s\n"


@pytest.fixture
def preview(qtbot):
    window = QWidget()
    qtbot.addWidget(window)

    def show(table, path=None, **request):
        dialog = TablePreview(window, table, path, Request(**request))
        dialog.open()
        settle(qtbot, dialog)
        return dialog

    return show


def settle(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.status.text().startswith("Reading"), timeout=1000 * PATIENCE)


def choose(qtbot, dialog, box, text):
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    settle(qtbot, dialog)


def accept(qtbot, dialog):
    with qtbot.waitSignal(dialog.chosen, timeout=1000 * PATIENCE) as signal:
        qtbot.mouseClick(dialog.open_button, Qt.MouseButton.LeftButton)
    return signal.args[0]


def test_guesses_are_filled_in_and_the_rows_are_counted(qtbot, preview):
    dialog = preview(table_from_text(FLOWERS))
    boxes = dialog.feature_1, dialog.feature_2, dialog.label, dialog.class_1, dialog.class_0
    assert [box.currentText() for box in boxes] == ["a", "b", "<b>kind", "s", "All the rest"]
    assert [dialog.cells.horizontalHeaderItem(j).text() for j in (0, 1, 4)] == [
        "\nid",
        "Feature 1\na",
        "Label\n<b>kind",
    ]
    choose(qtbot, dialog, dialog.class_0, "<i>r")
    assert dialog.status.textFormat() == Qt.TextFormat.PlainText
    assert dialog.status.text() == (
        'Using 2 of 5 rows: 1 in class 1 ("s") and 1 in class 0 ("<i>r").\n'
        "Left out: 1 with a missing value and 2 in neither class."
    )
    dataset = accept(qtbot, dialog)
    assert (dataset.x.tolist(), dataset.y.tolist(), dataset.skipped) == ([[4.5, 5], [5.5, 6]], [False, True], 1)


def test_the_request_is_kept_where_it_fits(qtbot, preview):
    dataset = accept(qtbot, preview(table_from_text(FLOWERS), x=("4", "gone"), positive="Q"))
    assert (dataset.feature_names, dataset.class_names, len(dataset)) == (("c",), ("not q", "q"), 5)


def test_choosing_the_other_class_swaps_the_two(qtbot, preview):
    dialog = preview(table_from_text("x,y\n1,no\n2,yes\n3,no\n"))
    choose(qtbot, dialog, dialog.class_1, "no")
    assert accept(qtbot, dialog).class_names == ("yes", "no")


def test_a_problem_is_told_without_flags_and_can_be_settled(qtbot, preview):
    dialog = preview(table_from_text("x;y\n1,234;0\n2,500;1\n"))
    assert 'Row 2, column "x"' in dialog.status.text()
    assert "--" not in dialog.status.text()
    assert not dialog.open_button.isEnabled()
    choose(qtbot, dialog, dialog.decimal, "Comma (1,5)")
    assert accept(qtbot, dialog).x.tolist() == [[1.234], [2.5]]


@pytest.mark.parametrize("wrong", ["cp1252", "utf-16-le"])
def test_a_wrong_encoding_can_be_changed(qtbot, preview, tmp_path, wrong):
    path = tmp_path / "a.csv"
    path.write_text("рост,y\n1,да\n2,нет\n3,нет\n", "cp1251")
    dialog = preview(read_table(path, Request(encoding=wrong)), path)
    assert not dialog.sheet.isVisible()
    choose(qtbot, dialog, dialog.encoding, "Cyrillic")
    dataset = accept(qtbot, dialog)
    assert (dataset.feature_names, dataset.class_names) == (("рост",), ("нет", "да"))


def test_an_empty_sheet_is_no_dead_end(qtbot, preview, tmp_path):
    book = Workbook()
    for name, first in ("Spring", 1), ("Autumn", 7):
        sheet = book.create_sheet(name)
        for row in ["x", "y"], [first, 0], [9, 1], [8, 1]:
            sheet.append(row)
    book.save(path := tmp_path / "a.xlsx")
    dialog = preview(read_table(path), path)
    assert dialog.sheet.currentText() == "Spring"
    choose(qtbot, dialog, dialog.sheet, "Sheet")
    assert (dialog.status.text(), dialog.open_button.isEnabled()) == ('The sheet "Sheet" is empty.', False)
    choose(qtbot, dialog, dialog.sheet, "Autumn")
    assert accept(qtbot, dialog).x.tolist() == [[7], [9], [8]]


def test_cancelling_gives_nothing(qtbot, preview):
    dialog = preview(table_from_text(FLOWERS))
    with qtbot.assertNotEmitted(dialog.chosen):
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)


def test_long_names_fit_a_small_screen_and_every_choice_is_described(preview):
    dialog = preview(table_from_text(f"{'x' * 500},y\n1,{'a' * 500}\n2,{'b' * 500}\n3,{'b' * 500}\n"))
    assert dialog.width() <= 1024
    assert dialog.height() <= 700
    assert all(box.accessibleName() and box.toolTip() for box in dialog.findChildren(QComboBox))
