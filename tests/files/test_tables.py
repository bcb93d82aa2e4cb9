import subprocess
import sys
from contextvars import Context
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.limits import MAX_FILE_BYTES, MAX_POINTS, InputError
from core.progress import Cancelled, Watch, current_watch
from gui.files.sources import example_scene
from gui.files.table_request import Request
from gui.files.tables import read_table, table_from_text, to_dataset
from gui.files.tables.guesses import guess_columns
from gui.files.tables.numbers import Notation

HEADER = "hours,sleep,passed\n"
BODY = "0.5,7,0\n1.25,-6.5,0\n2.5,8,1\n3.75,1200.5,1\n"
CLEAN = HEADER + BODY
X = [[0.5, 7], [1.25, -6.5], [2.5, 8], [3.75, 1200.5]]
Y = [False, False, True, True]


def points(text, **request):
    return to_dataset(table_from_text(text), Request(**request))


def refusal(text, **request):
    with pytest.raises(InputError) as caught:
        points(text, **request)
    assert len(str(caught.value).splitlines()) == 1
    return str(caught.value)


def each_line(text, form):
    return "".join(form.format(line, n) + "\n" for n, line in enumerate(text.splitlines()))


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": each_line(CLEAN.replace(",", "   "), "  {} "),
    "tabs and spaces": CLEAN.replace(",", " \t\t", 3).replace(",", " "),
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": each_line(CLEAN.replace(",", '" ; "').replace(".", ",").replace(";", ","), '"{}"'),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands spaces": CLEAN.replace("1200", "1\u202f200"),
    "true minus, wide digits, currency": CLEAN.replace("-", "−").replace("7,", "７,").replace("8", "$8"),
    "windows lines": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac lines": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Exam results, spring\n\n" + CLEAN,
    "title as wide as the table": "Spring exam results\n" + CLEAN.replace(",", " "),
    "export details": 'Report,,\nRows,4,\nAuthor:,"Ng, A.",\n,,\n' + CLEAN,
    "comments": '# 5" nails, 1, 2\n# more\n' + CLEAN.replace("2.5", "# a note\n2.5"),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "group names": "Student,Student,Result\n" + CLEAN,
    "units": HEADER + "(h),h/night,0/1\n" + BODY,
    "orange": (HEADER + "c,c,d\n,,class\n" + BODY).replace(",", "\t"),
    "arff": "% Exams\n@relation a\n@attribute hours real\n@attribute 'sleep' real\n@attribute passed {0,1}\n@data\n"
    + BODY,
    "markdown": "```\n" + each_line((HEADER + "---,---,---\n" + BODY).replace(",", " | "), "| {} |") + "```",
    "blank rows": "\n\n" + CLEAN.replace("2.5", "\n  \n,,\n2.5") + ",,\n\n",
    "footer": CLEAN + "Total,1209,2\n\nSource: the registry\n",
    "empty columns": each_line(CLEAN, ",{},,"),
    "trailing separator": HEADER + each_line(BODY, "{},"),
    "pandas index": "," + HEADER + each_line(BODY, "{1},{0}"),
    "named index": "StudentID," + HEADER + each_line(BODY, "50{1},{0}"),
    "R row names": (HEADER + each_line(BODY, '"1{1}",{0}')).replace(",", " "),
    "names with spaces": ("name," + HEADER + each_line(BODY, "Student {1},{0}")).replace(",", "\t"),
    "text with line breaks": '"a\nnote",' + HEADER + each_line(BODY, '"one, ""two""\n{1}x",{0}'),
    "whole numbers with a point": "id," + HEADER + each_line(BODY, "{1}.0,{0}.0"),
    "label first": "passed,hours,sleep\n0,0.5,7\n0,1.25,-6.5\n1,2.5,8\n1.0,3.75,1200.5\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_is_written(text):
    dataset = points(text)
    assert (dataset.x.tolist(), dataset.y.tolist()) == (X, Y)
    assert (dataset.feature_names, dataset.class_names, dataset.skipped) == (("hours", "sleep"), ("0", "1"), 0)


@pytest.mark.parametrize("above", ["", "Exam results\n", "0,1,2\n", "# Column 1 is hours, column 2 is sleep\n"])
@pytest.mark.parametrize("separator", ",;\t ")
def test_a_table_with_no_names(above, separator):
    dataset = points((above + BODY).replace(",", separator))
    assert (dataset.x.tolist(), dataset.y.tolist(), dataset.feature_names) == (X, Y, ("Column 1", "Column 2"))


def test_names_that_could_be_taken_for_something_else():
    assert points("Hours studied    Passed exam\n0.5    no\n1.5    yes\n2    yes\n").feature_names == ("Hours studied",)
    assert points("# of words,spam\n25,ham\n35,spam\n10,spam\n").feature_names == ("# of words",)
    assert points("a,1,b,c,y\n5,6,7,8,0\n6,7,8,9,1\n7,8,9,1,1\n", x=("1",)).feature_names == ("a",)


def test_years_can_be_names():
    assert points("2019,2020,result\n" + BODY.replace(",0\n", ",a\n").replace(",1\n", ",b\n")).x.tolist() == X
    assert points("2019,2020,result\n" + BODY).feature_names == ("2019", "2020")
    assert len(points("2019,a\n2020,b\n1850,a\n")) == 3


@pytest.mark.parametrize(
    ("encoding", "name", "no", "yes"),
    [
        ("utf-8", "durée", "échec", "réussi"),
        ("utf-8-sig", "durée", "échec", "réussi"),
        ("utf-16", "durée", "non", "oui"),
        ("cp1252", "Größe", "gesund", "übergewichtig"),
        ("cp1251", "возраст", "нет", "да"),
        ("gbk", "含糖率", "否", "是"),
        ("cp932", "勉強時間", "いいえ", "はい"),
    ],
)
def test_the_encodings_that_spreadsheets_save_in(tmp_path, encoding, name, no, yes):
    path = tmp_path / "table.csv"
    path.write_text(f"{name};y\n1;{no}\n2;{yes}\n3;{no}\n4;{yes}\n", encoding)
    dataset = to_dataset(read_table(path), Request(positive=yes))
    assert (dataset.feature_names, dataset.class_names) == ((name,), (no, yes))


def test_an_accent_late_in_a_long_file(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("x,y\n" + "1,refus\n" * 40_000 + "2,accepté\n" * 3, "cp1252")
    assert set(to_dataset(read_table(path), Request()).class_names) == {"refus", "accepté"}


@pytest.mark.parametrize(
    "names",
    [
        ("0", "1"),
        ("-1", "+1"),
        ("1", "2"),
        ("2", "10"),
        ("no", "yes"),
        ("FALSE", "TRUE"),
        ("否", "是"),
        ("-", "+"),
        ("cat", "dog"),
        ("not sick", "ill"),
        ("unhappy", "happy"),
        ("None", "Mild"),
    ],
)
def test_class_1_does_not_depend_on_the_order_of_rows(names):
    for order in (0, 1), (1, 0):
        dataset = points("x,y\n" + "".join(f"{k}.5,{names[k]}\n" for k in order))
        assert (dataset.class_names, dataset.y.tolist()) == (names, list(map(bool, order)))


def test_the_label_of_two_rows():
    assert points("y,x\n0,1\n1,2\n").feature_names == ("x",)


def test_labels_in_any_case():
    assert points("x,y\n1,Yes\n2,NO\n3, yes \n4,no\n", positive="YES").y.tolist() == [True, False, True, False]


def test_a_lone_label_is_its_natural_class():
    assert points("x1,x2,y\n2,-1,1\n").y.tolist() == [True]
    assert points("a,b,c\n2,5,0\n3,7,0\n").y.tolist() == [False, False]
    assert points("x,y\n2,0\n", positive="1").class_names == ("0", "1")
    assert "--positive" in refusal("x,y\n1,cat\n2,cat\n")


def test_one_value_against_another_or_the_rest():
    text = "x,y\n1,a\n2,b\n3,c\n4,\n"
    rest, pair = points(text, positive="b"), points(text, positive="a", negative="c")
    assert (rest.y.tolist(), rest.class_names, rest.skipped) == ([False, True, False], ("not b", "b"), 1)
    assert (pair.x.tolist(), pair.y.tolist(), pair.skipped) == ([[1], [3]], [True, False], 1)
    assert points(text, negative="a").class_names == ("a", "not a")


@pytest.mark.parametrize("missing", ["", " ", "NA", "n/a", "NaN", "?", ".", "-", "null", "None", "#N/A", "#DIV/0!"])
def test_rows_with_a_missing_value_are_counted(missing):
    dataset = points(f"{HEADER}{missing},1,1\n{BODY}1,1,{missing}\n")
    assert (dataset.x.tolist(), dataset.class_names, dataset.skipped) == (X, ("0", "1"), 2)


def test_columns_by_name_in_any_case_or_by_number():
    dataset = points("a,b,c,d\n1,2,3,0\n4,5,6,1\n7,8,9,1\n", x=("C", "1"), label="4")
    assert (dataset.x.tolist(), dataset.feature_names) == ([[3, 1], [6, 4], [9, 7]], ("c", "a"))


def test_the_label_of_a_long_table_sorted_by_class():
    rows = "".join(f"{n % 97},{'b' if n >= 70_000 else 'a'},{n % 89}\n" for n in range(80_000))
    dataset = points("u,kind,v\n" + rows)
    assert (len(dataset), dataset.y.sum(), dataset.feature_names) == (80_000, 10_000, ("u", "v"))


@pytest.mark.parametrize(
    ("text", "decimal", "first"),
    [
        ("x,y\n1.234,0\n2.500,1\n", None, 1.234),
        ("x\ty\n1.234\t0\n2.500\t1\n", None, 1.234),
        ("x;y\n1,234;0\n0,500;1\n", None, 1.234),
        ("x;z;y\n1.234;0,5;0\n800;1,5;1\n", None, 1234),
        ('x,z,y\n"1,234",0.5,0\n800,1.5,1\n', None, 1234),
        ("x;y\n1.234;0\n1.200,5;1\n", None, 1234),
        ("x;y\n1,234;0\n2,500;1\n", ",", 1.234),
        ("x;y\n1,234;0\n2,500;1\n", ".", 1234),
        ("x,y\n12.5%,0\n40%,1\n", None, 12.5),
    ],
)
def test_other_numbers_settle_the_decimal_mark(text, decimal, first):
    assert points(text, decimal=decimal).x[0, 0] == first


@pytest.mark.parametrize(
    ("text", "request_", "message"),
    [
        (" \n,,\n", {}, "empty"),
        (HEADER, {}, "no column of numbers"),
        ("1\n2\n", {}, "only one column"),
        ("x;y\n7;0\n1,234;1\n", {}, 'Row 3, column "x": "1,234" is ambiguous'),
        ("x;y\n7;0\n1.234;1\n", {}, 'Row 3, column "x": "1.234" is ambiguous'),
        ("x\ty\n800\t0\n1.234\t1\n", {}, 'Row 3, column "x": "1.234" is ambiguous'),
        ("x;y\n0,5;0\n1.234;1\n", {}, 'Row 3, column "x": "1.234" is ambiguous'),
        ("Title\n\n" + CLEAN.replace("2.5", "two"), {}, 'Row 6, column "hours": "two" is not a number'),
        (CLEAN.replace("0.5,7", "about 1,7"), {}, 'Row 2, column "hours": "about 1" is not a number'),
        ("about 1,no\n2,no\n3,yes\n4,yes\n", {}, 'Row 1, column "Column 1"'),
        (CLEAN.replace("2.5", "2_5"), {}, '"2_5" is not a number'),
        (CLEAN.replace("2.5", "25%"), {}, "percentages"),
        (CLEAN.replace("2.5", "inf"), {}, 'Row 4, column "hours": "inf" is beyond the limit'),
        (CLEAN.replace("2.5", "1e101"), {}, "beyond the limit"),
        (CLEAN.replace("2.5", "2,5"), {}, "Row 4 has 4 cells"),
        ("x,y\n0,5,0\n1,25,0\n2,5,1\n", {}, "Row 2 has 3 cells"),
        (CLEAN.replace("2.5,", "").replace(",", " "), {}, "Row 4 has 2 cells"),
        (CLEAN.replace("2.5", '"2.5'), {}, "Row 4 opens a quote"),
        (CLEAN, {"x": ("age",)}, 'no column "age"'),
        (CLEAN, {"x": ("3",), "label": "passed"}, "both a feature and the label"),
        (CLEAN, {"x": ("1", "hours")}, "different columns"),
        (CLEAN, {"positive": "yes"}, 'but not "yes". Give --positive'),
        (CLEAN, {"positive": "1", "negative": "1.0"}, "different values"),
        ("x,y\n1,a\n2,b\n3,c\n", {}, "--positive"),
        ("a,b,c,y\n1,2,3,0\n4,5,6,1\n7,8,9,1\n", {}, "--x"),
        ("x,smokes,sex\n1,yes,f\n2,no,m\n3,no,m\n", {}, "--label"),
        ("x,x,y\n1,2,0\n3,4,1\n", {"x": ("x",)}, '"x (column 2)"'),
        ("x,y\n1,\n2,\n,1\n", {"label": "y"}, "No row has a value"),
        ("x,y\n" + "".join(f"{n},{n}\n" for n in range(2000)), {"label": "y"}, "too many for a label"),
        ("1," * 1000 + "1\n", {}, "1,001 columns"),
        ("1," * 500_000, {}, "1,000 columns"),
        ("1,0\n" * (MAX_POINTS + 1), {}, "2,000,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cause(text, request_, message):
    assert message in refusal(text, **request_)


def test_files_that_are_no_tables(tmp_path):
    (tmp_path / "picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (tmp_path / "empty.csv").touch()
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    gone = "No such|not found|cannot find"  # in the system's own words
    causes = {"": "folder", "gone.csv": gone, "picture.csv": "neither", "empty.csv": "empty", "huge.csv": "200 MB"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_table(tmp_path / name)


def test_reading_reports_progress_and_can_be_cancelled():
    table = table_from_text(HEADER + BODY * 20_000)
    watch, context = Watch(), Context()
    context.run(current_watch.set, watch)
    context.run(to_dataset, table, Request())
    assert 0.5 < watch.fraction < 1
    watch.cancelled = True
    with pytest.raises(Cancelled):
        context.run(to_dataset, table, Request())


def test_a_plain_file_loads_no_heavy_library():
    script = (
        "import sys; from gui.files.sources import example_scene; example_scene('tumors');"
        "assert not {'chardet', 'python_calamine', 'PySide6'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_real_examples():
    from sklearn.datasets import load_breast_cancer

    penguins, tumors = example_scene("penguins").data, example_scene("tumors").data
    assert (len(penguins), penguins.y.sum(), penguins.class_names) == (219, 68, ("Adelie", "Chinstrap"))
    assert penguins.x[0].tolist() == [39.1, 18.7]
    published = load_breast_cancer()
    np.testing.assert_array_equal(tumors.x, published.data[:, :2])
    np.testing.assert_array_equal(tumors.y, published.target_names[published.target] == "malignant")


coordinates = st.floats(-1e100, 1e100)


@given(st.lists(st.tuples(coordinates, coordinates, st.booleans()), min_size=1), st.sampled_from(", \t"))
def test_any_points_survive_being_written_out(rows, separator):
    text = "u,v,y\n" + "".join(f"{u!r},{v!r},{y}\n" for u, v, y in rows)
    dataset = points(text.replace(",", separator))
    assert list(zip(*dataset.x.T.tolist(), dataset.y.tolist(), strict=True)) == rows


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"01.,-% _e", "234", ",234", ".234"]), max_size=5).map("".join),
    st.sampled_from([{}, {".": "."}, {",": "."}, {".": ".", ",": ""}, {",": ".", ".": ""}]),
    st.booleans(),
)
def test_the_fast_reading_of_a_number_agrees_with_the_careful_one(cell, readings, percent):
    notation = Notation(readings, percent)
    try:
        (fast,) = map(float, notation.for_float([cell]))
    except ValueError:
        return
    assert fast == notation.value(cell)


PIECES = [*"0123,,;;\t  \n\n\n\r\"'.-#%|@e\0é٣²", "NA", "yes", "sep=", "Total", "1,234", "2019", "\n1,2,0", "\nx,y"]
table_like = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode())
starts = st.sampled_from([b"", b"", CLEAN.encode(), b"\xff\xfe", b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"])


@settings(max_examples=400)
@given(starts, table_like | st.binary())
def test_no_bytes_crash_the_readers(tmp_path_factory, start, content):
    path = tmp_path_factory.getbasetemp() / "anything.csv"
    path.write_bytes(start + content)
    try:
        table = read_table(path)
        guess_columns(table, Request())
        assert np.isfinite(to_dataset(table, Request()).x).all()
    except InputError as error:
        assert len(str(error).splitlines()) == 1
