import pytest
from lecturer import PATIENCE
from openpyxl import Workbook
from PySide6.QtCore import QPoint, Qt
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
    for key in Qt.Key.Key_Home, *[Qt.Key.Key_Down] * box.findText(text):
        qtbot.keyClick(box, key)
    assert box.currentText() == text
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


def roles(dialog):
    boxes = dialog.feature_1, dialog.feature_2, dialog.label, dialog.count, dialog.trials
    return [box.value for box in boxes]


def test_a_count_is_guessed_and_can_be_a_feature_instead(qtbot, preview):
    dialog = preview(table_from_text("hours,passed,Freq\n1,0,18\n1,1,2\n2,0,14\n2,1,6\n"))
    assert roles(dialog) == ["hours", None, "passed", "Freq", None]
    assert dialog.question.text().startswith('The column "Freq" may count') and "--" not in dialog.question.text()
    assert "4 of 4 rows, which stand for 40 cases: 8 in class 1" in dialog.status.text()
    choose(qtbot, dialog, dialog.feature_2, "Freq")
    assert roles(dialog) == ["hours", "Freq", "passed", None, None]
    assert len(accept(qtbot, dialog)) == 4


def test_trials_are_guessed_and_leave_no_classes_to_choose(qtbot, preview):
    dialog = preview(table_from_text("dose,killed,tested\n1,2,20\n2,6,20\n3,11,20\n4,17,20\n"))
    assert roles(dialog) == ["dose", None, "killed", None, "tested"] and not dialog.class_1.isVisible()
    dataset = accept(qtbot, dialog)
    assert (len(dataset), dataset.y.sum()) == (80, 36)


def test_with_no_label_nothing_opens_until_one_is_chosen(qtbot, preview):
    dialog = preview(table_from_text("dose,killed,beetles\n1.5,2,19\n2,6,20\n3,11,22\n"))
    assert (dialog.status.text(), dialog.open_button.isEnabled()) == ("Choose the label.", False)
    choose(qtbot, dialog, dialog.label, "killed")
    choose(qtbot, dialog, dialog.trials, "beetles")
    dataset = accept(qtbot, dialog)
    assert (dataset.feature_names, len(dataset), dataset.y.sum()) == (("dose",), 61, 19)


def test_two_possible_labels_and_a_word_feature(qtbot, preview):
    dialog = preview(table_from_text("stroke,age,smoker\nno,50,yes\nyes,60,no\nyes,70,yes\n"))
    assert '"stroke", "smoker"' in dialog.question.text()
    choose(qtbot, dialog, dialog.label, "stroke")
    choose(qtbot, dialog, dialog.feature_2, "smoker")
    assert dialog.status.text().endswith('In "smoker", "no" is 0 and "yes" is 1.')
    dataset = accept(qtbot, dialog)
    assert (dataset.label_name, dataset.x.tolist()) == ("stroke", [[50, 1], [60, 0], [70, 1]])


def test_a_counter_is_left_aside(preview):
    dialog = preview(table_from_text("Flight,t,y\n" + "".join(f"{n},{n * n},{n % 2}\n" for n in range(1, 11))))
    assert roles(dialog)[:3] == ["t", None, "y"] and "number the rows" in dialog.question.text()


def test_the_first_row_and_a_missing_code_in_pasted_cells(qtbot, preview):
    dialog = preview(table_from_text("450\t1\n2\t0\n-99\t1\n4\t1\n5\t0\n"))
    assert not dialog.header.isChecked() and not dialog.question.isVisible()
    qtbot.mouseClick(dialog.header, Qt.MouseButton.LeftButton, pos=QPoint(8, dialog.header.height() // 2))
    settle(qtbot, dialog)
    qtbot.keyClicks(dialog.missing, "-99; 5")
    settle(qtbot, dialog)
    dataset = accept(qtbot, dialog)
    assert (dataset.feature_names, dataset.x.tolist(), dataset.skipped) == (("450",), [[2], [4]], 2)
