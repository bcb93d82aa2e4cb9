"""Tables as textbooks print them: counts, trials, words, codes and summaries; and those that leave a doubt."""

import pytest
from pytest import approx

from core import best_fit
from core.limits import InputError
from gui.files.lessons.reader import open_lesson
from gui.files.table_request import Request, Unsettled
from gui.files.tables import read_table, table_from_text, to_dataset

TALLY = "1,0,18 / 1,1,2 / 2,0,14 / 2,1,6 / 3,0,9 / 3,1,11 / 4,0,3 / 4,1,17"
DOSES = "dose,killed,tested / 1,2,20 / 2,6,20 / 3,11,20 / 4,17,20"
MARKS = "who,a,y / P1,1.5,0 / P2,2.5,1 / P3,3,0 / P4,4.5,1"
FLIGHTS = "Flight,temp,y / " + " / ".join(f"{n},{n * 7 % 11}.5,{n % 2}" for n in range(1, 11))


def text(rows):
    return rows.replace(" / ", "\n") + "\n"


def read(rows, **request):
    return to_dataset(table_from_text(text(rows)), Request(**request))


@pytest.mark.parametrize(
    ("rows", "request_"),
    [
        ("hours,passed,count / " + TALLY, {"count": "count"}),
        ("hours,passed,count / 9,1,0 / 8,0,NA / " + TALLY + " / Total,,80", {"count": "3"}),
        (TALLY, {"count": "3"}),
        (DOSES, {"trials": "tested"}),
        (DOSES, {"trials": "tested", "label": "killed"}),
        (DOSES + " / 5,0,0 / 6,,20 / Total,36,80", {"trials": "3", "x": ("1",)}),
    ],
)
def test_counts_and_trials_give_the_textbook_s_fit(rows, request_):
    data = read(rows, **request_)
    fitted = best_fit(data.x, data.y)
    assert (len(data), data.y.sum()) == (80, 36)
    assert [fitted.bias, *fitted.weights] == approx([-3.465740, 1.268230], abs=1e-6)


def test_the_label_of_trials_is_yes_or_no():
    data = read(DOSES + " / 5,,20", trials="tested", label="killed")
    assert (data.label_name, data.class_names, data.skipped) == ("killed", ("no", "yes"), 1)


def test_only_the_chosen_classes_count_towards_the_limit():
    assert len(read("x,k,n / 1,a,2 / 2,b,3 / 3,c,9e9", count="n", positive="a", negative="b")) == 5


@pytest.mark.parametrize(
    ("rows", "request_", "message"),
    [
        ("x,y,n / 1,0,3 /  / 2,1,-1", {"count": "n"}, 'Row 4, column "n": "-1" is not a count'),
        ("x,y,n / 1,0,2.5 / 2,1,1", {"count": "n"}, 'Row 2, column "n": "2.5" is not a count'),
        ("x,y,n / 1,0,2 / 2,1,few / 3,1,4", {"count": "n"}, 'Row 3, column "n": "few" is not a number'),
        ("x,y,n / 1,0,0 / 2,1,0", {"count": "n"}, "no cases"),
        ("x,y,n / 1,0,2000000 / 2,1,1", {"count": "n"}, "2,000,001 cases; the limit is 2,000,000"),
        ("x,y,n / 1,0,1e99 / 2,1,1", {"count": "n"}, "2,000,000"),
        ("x,y,n / 1,0,1 / 2,1,1", {"count": "n", "x": ("n",)}, "cannot also be"),
        ("x,y,n / 1,0,1 / 2,1,1", {"count": "m"}, "Give --count"),
        (DOSES + " / 5,21,20", {"trials": "3", "label": "2"}, 'Row 6, column "killed": "21" is more than'),
        (DOSES + " / 5,0.9,20", {"trials": "3", "label": "2"}, 'Row 6, column "killed": "0.9" is not a count'),
        (DOSES + " / 5,1,3e6", {"trials": "3", "label": "2"}, "2,000,000"),
        (DOSES, {"trials": "3", "count": "3"}, "only one"),
        (DOSES, {"trials": "3", "positive": "2"}, "do not apply"),
        ("s,y / f,0 / m,1 / f,1 / x,0 / m,0", {"x": ("s",)}, 'Row 5, column "s": "x" is a third word'),
        ("s,y / f,0 / f,1 / f,1", {"x": ("s",)}, "two different words"),
        ("s,y / a,0 / b,1 / c,1 / d,0", {"x": ("s",)}, 'Row 2, column "s": "a" is not a number'),
        ("# heart / +1 1:0.7 3:1 / -1 2:0.5 / -1 / +1 1:1e-3 # late", {}, "libsvm"),
        ("@RELATION r / @ATTRIBUTE a real / @ATTRIBUTE c {n,y} / @DATA / 1,n / {0 2, 1 y}", {}, "sparse ARFF"),
    ],
)
def test_refusals_name_the_cause(rows, request_, message):
    with pytest.raises(InputError, match=message):
        read(rows, **request_)


@pytest.mark.parametrize(
    "words", [("female", "male"), ("FALSE", "TRUE"), ("No", "Yes"), ("-", "+"), ("unwell", "well")]
)
def test_two_words_are_coded_as_a_label_would_be(words):
    zero, one = words
    rows = f"a,w,y / 1,{one},0 / 2,{zero},1 / 3,NA,1 / 4, {one} ,1 / ,see the notes,"
    data = read(rows, x=("a", "w"))
    assert (data.x.tolist(), data.feature_words, data.skipped) == ([[1, 1], [2, 0], [4, 1]], (None, words), 2)


def test_words_are_features_unasked_only_where_there_are_no_numbers():
    assert read("hours,sex,passed / 1,f,0 / 2,m,1 / 3,f,1").feature_words == ()
    data = read("sex,survived / f,yes / m,no / m,yes")
    assert (data.x.tolist(), data.y.tolist(), data.label_name) == ([[0], [1], [1]], [True, False, True], "survived")
    assert read("sex,survived / f,1 / m,0 / m,1").label_name == "survived"
    data = read("sex,age,survived,Freq / f,old,no,2 / m,young,yes,1 / m,old,no,0", count="Freq")
    assert data.x.tolist() == [[0, 0], [0, 0], [1, 1]]


@pytest.mark.parametrize(
    ("cell", "code"),
    [("9999.0", "9999"), ("9999", "9999.0"), ("-99,0", "-99"), ("−99", "-99"), ("N.D.", "n.d."), ("1e308", "1e308")],
)
def test_a_code_for_missing_values_holds_in_every_column(cell, code):
    rows = "a;w;y;n / @;f;0;1 / 1;f;0;1 / 2;@;1;1 / 3;m;@;1 / 4;m;1;@ / 5;m;1;2".replace("@", cell)
    data = read(rows, x=("a", "w"), count="n", missing=("other", code))
    assert (data.x.tolist(), data.class_names, data.skipped) == ([[1, 0], [5, 1], [5, 1]], ("0", "1"), 4)


def test_the_user_can_say_whether_the_first_row_is_names():
    rows = "Spectra / 450,620,1 / 1.5,2,0 / 2.5,3,1 / 4,7,0"
    assert (len(read(rows)), len(read(rows, header=True))) == (4, 3)
    assert read(rows, header=True).feature_names == ("450", "620")
    years = "2019,2020,a / 1,5,b / 2,7,a / 3,9,b"
    assert (len(read(years)), len(read(years, header=False)), len(read(years, header=True))) == (3, 4, 3)
    with pytest.raises(InputError, match='Row 1, column "Column 2": "a" is not a number'):
        read(MARKS, header=False, x=("2",), label="3")


@pytest.mark.parametrize("labels", [("no", "yes"), "01"])
def test_numbers_are_names_over_a_label_that_has_one(labels):
    rows = "450,620,ripe / " + " / ".join(f"{n}.5,{n * n},{labels[n % 2]}" for n in range(5))
    assert read(rows, positive=labels[1]).feature_names == ("450", "620")


@pytest.mark.parametrize("separator", ", \t")
def test_r_s_row_names_in_any_order(separator):
    data = to_dataset(table_from_text(text("a,y / 17,1.5,0 / 3,2,1 / 8,4.5,1").replace(",", separator)), Request())
    assert data.x.tolist() == [[1.5], [2], [4.5]]


def test_thousands_are_not_taken_for_row_names():
    with pytest.raises(InputError, match="Row 2 has 3 cells"):
        read("a,y / 17,100.5,0 / 3,250.5,1 / 8,400,1")


@pytest.mark.parametrize(
    "summary",
    [
        "Mean,2.9,0.5 / SD,1.2,0.6 / Min,1.5,0 / 25%,2,0 / Median,2.7,0.5 / 75%,3,1 / Max,4.5,1 / N,4,4",
        " / Total,11.5,2 / Mean,2.9,0.5 / SE of mean,0.6,0.3 /  / Source: the registry" + " / ,," * 50,
        "Average,2.9, / Max,4.5,1",
    ],
)
def test_the_rows_after_a_mean_or_a_total_are_passed_over(summary):
    data = read(MARKS + " / " + summary)
    assert (data.x.ravel().tolist(), data.skipped) == ([1.5, 2.5, 3, 4.5], 0)


def test_data_after_a_total_or_a_name_like_one_are_kept():
    assert len(read(MARKS + " / Subtotal,11.5,2 / P5,6,1 / P6,7,0")) == 6
    names = ["Ann", "Bo", "Cy", "Sum", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]
    assert len(read("who,a,y / " + " / ".join(f"{name},{k}.5,{k % 2}" for k, name in enumerate(names)))) == 10


@pytest.mark.parametrize(
    ("rows", "option"),
    [
        *((f"hours,passed,{name} / {TALLY}", "--count") for name in ("count", "Freq", "n", "weight", "Anzahl")),
        ("Freq,hours,passed / 7,1,0 / 9,2,1 / 4,3,1", "--count"),
        ("sex,survived,Freq / f,no,5 / f,yes,9 / m,no,30 / m,yes,4", "--count"),
        (DOSES, "--trials"),
        (DOSES.replace("17,20", "17,25"), "--trials"),
        ("dose,died,n / 0.5,2,19 / 1.5,6,20 / 2,11,21", "--trials"),
        ("stroke,age,smoker / 0,50,1 / 1,60,0 / 1,70,1", "--label"),
        ("dose,sex,cured / 1,f,0 / 2,m,1 / 3,m,0", "--label"),
        ("treated,cured / 0,no / 1,yes / 1,no", "--label"),
        ("a,b / 1.5,20 / 2.5,35 / 3,22", "--label"),
        ("x,y / 1.5,20 / 2.5,35 / 3,22", "--label"),
        (FLIGHTS, "--x"),
        (" / ".join([FLIGHTS.split(" / ")[0], *FLIGHTS.split(" / ")[:0:-1]]), "--x"),
    ],
)
def test_doubt_names_the_option_that_settles_it(rows, option):
    with pytest.raises(Unsettled, match=option):
        read(rows)


@pytest.mark.parametrize(
    ("rows", "request_", "features"),
    [
        ("height,weight,y / 170,70,0 / 170,82,1 / 160,55,0 / 181,90,1", {}, ("height", "weight")),
        ("word count,links,spam / 10,1,0 / 25,7,1 / 31,3,0", {}, ("word count", "links")),
        ("count,y / 3,0 / 9,1 / 4,0", {}, ("count",)),
        ("day,y / " + " / ".join(f"{n},{n % 2}" for n in range(1, 20)), {}, ("day",)),
        ("stroke,age,smoker / 0,50,1 / 1,60,0 / 1,70,1", {"label": "stroke"}, ("age", "smoker")),
        ("hours,passed,count / " + TALLY, {"x": ("hours", "count")}, ("hours", "count")),
        (FLIGHTS, {"x": ("temp",)}, ("temp",)),
    ],
)
def test_a_plain_or_settled_table_is_not_asked_about(rows, request_, features):
    assert read(rows, **request_).feature_names == features


@pytest.mark.parametrize(
    ("rows", "features"),
    [
        ("hours,passed,count / " + TALLY, ("hours", "count")),
        ("stroke,age,smoker / 0,50,1 / 1,60,0 / 1,70,1", ("stroke", "age")),
        ("dose,sex,cured / 1,f,0 / 2,m,1 / 3,m,0", ("dose",)),
        ("treated,cured / 0,no / 1,yes / 1,no", ("treated",)),
        (FLIGHTS, ("Flight", "temp")),
    ],
)
def test_a_lesson_s_table_is_read_by_custom_and_never_asked_about(tmp_path, rows, features):
    (tmp_path / "t.csv").write_text(text(rows))
    (tmp_path / "a.toml").write_text('title = "A"\n[[card]]\nask = "?"\ntell = "!"\nfile = "t.csv"')
    assert open_lesson(tmp_path / "a.toml").cards[0].scene.data.feature_names == features


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "âge;durée;réussi"),
        ("cp1252", "año;tamaño;éxito"),
        ("cp1250", "wiek;długość;zdał"),
        ("cp1254", "yaş;ağırlık;hasta"),
        ("cp1255", "גיל;משקל;חולה"),
        ("cp874", "อายุ;น้ำหนัก;ป่วย"),
        ("cp950", "年齡;體重;患病"),
        ("cp949", "나이;체중;질병"),
        ("utf-16-le", "âge;durée;réussi"),
    ],
)
def test_a_short_header_over_many_numbers(tmp_path, encoding, names):
    (path := tmp_path / "t.csv").write_text(names + "".join(f"\n{n},5;{n % 7};{n % 2}" for n in range(200)), encoding)
    assert read_table(path).names == tuple(names.split(";"))


@pytest.mark.parametrize("blank", ["", ",", '"",""'])
def test_a_million_blank_rows_are_not_kept_and_leave_the_rows_their_numbers(blank):
    table = table_from_text("x,y\n1,0\n2,1\n" + (blank + "\n") * 1_000_000 + "3,1\n")
    assert [number for numbers, _ in table.batches() for number in numbers] == [2, 3, 1_000_004]
    assert len(table.sample) == len(to_dataset(table, Request())) == 3
