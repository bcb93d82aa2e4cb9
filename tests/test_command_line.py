import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image
from pytest import approx

from core.scene.examples import EXAMPLES
from gui.cli import run

ROOT = Path(__file__).parents[1]
SIX = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "six.csv").write_text(SIX)
    return str(tmp_path / "six.csv")


@pytest.fixture
def report(capsys):
    def call(*arguments):
        assert run([*map(str, arguments), "--report"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return call


def program(*arguments, **options):
    """In a process of its own, with no display."""
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, env=environment, **options
    )


def test_the_report_is_in_the_data_s_units(report, table):
    found = report(table, "--learning-rate", "2", "--threshold", "0.8", "--cost", "1", "4")
    assert [found["bias"], *found["weights"]] == approx([-4.2490966, 1.2140276], rel=1e-4)
    assert (found["stop_reason"], found["separation"], found["max_margin"]) == ("converged", "overlap", None)
    assert found["confusion"] == {"tp": 2, "fp": 0, "tn": 3, "fn": 1}
    assert (found["total_cost"], found["theoretical_threshold"], found["auc"]) == (4, 0.2, approx(8 / 9))


def test_terms_and_held_out_figures(report):
    found = report("--example", "ring", "--degree", "2", "--held-out", "0.2", "--seed", "3")
    assert found["terms"] == ["x₁", "x₂", "x₁²", "x₁·x₂", "x₂²"] and len(found["weights"]) == 5
    assert found["held_out"]["rows"] == sum(found["held_out"]["confusion"].values()) == 20
    assert sum(found["confusion"].values()) == 80


@pytest.mark.parametrize("name", [*EXAMPLES, "penguins", "tumors"])
def test_every_example_reports(report, name):
    found = report("--example", name, "--steps", "3")
    assert found["steps"] == 3 and found["rows_used"] > 0


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_tiny_and_huge_coordinates_give_the_same_run(report, table, tmp_path, unit):
    (tmp_path / "scaled.csv").write_text(
        "x,y\n" + "".join(f"{int(line[0]) * unit!r}{line[1:]}\n" for line in SIX.split()[1:])
    )
    plain, scaled = report(table), report(tmp_path / "scaled.csv")
    assert [scaled["bias"], scaled["weights"][0] * unit, scaled["loss"]] == approx(
        [plain["bias"], plain["weights"][0], plain["loss"]]
    )


def test_a_start_may_be_in_scientific_notation_and_a_scene_goes_on_from_its_step(report, table, tmp_path):
    options = table, "--start", "-1e-3", "-2.5E0"
    report(*options, "--steps", "40", "--export", tmp_path / "a.logit")
    assert report(tmp_path / "a.logit", "--steps", "60") == report(*options, "--steps", "100")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--learning-rate nan", "learning rate"),
        ("--learning-rate x", "learning-rate"),
        ("--l2 -1", "penalty"),
        ("--degree 7", "degree"),
        ("--held-out 1", "held-out"),
        ("--threshold 1.5", "threshold"),
        ("--cost 0 0", "cost"),
        ("--start 1 2 3", "2 numbers"),
        ("--start inf 0", "Start"),
        ("--steps 100000001", "limit"),
        ("--steps -1", "steps"),
        ("--method adam", "method"),
        ("--speed 0", "speed"),
        ("--seed -1", "seed"),
        ("--export a.docx", "ending"),
        ("--export {table}", "overwrite"),
        ("--example xor", "only one"),
        ("--frobnicate", "frobnicate"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, table, arguments, cause):
    assert run([table, *arguments.format(table=table).split(), "--report"]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_the_options_for_tables(report, tmp_path):
    (path := tmp_path / "t.csv").write_text("µg,2,3\n1,2,20\n2,6,20\n-99,1,20\n3,11,20\n4,17,20\n", "cp437")
    found = report(path, "--trials", "3", "--label", "2", "--missing", "-99", "--header", "--encoding", "cp437")
    assert (found["features"], found["rows_used"], found["rows_skipped"]) == (["µg"], 80, 1)
    path.write_text("2019,2020,3\n5,1,2\n6,2020,1\n")
    found = report(path, "--count", "3", "--x", "1", "--no-header")
    assert (found["label"], found["rows_used"]) == ("Column 2", 6)


@pytest.mark.parametrize("option", ["--count=n", "--missing=9", "--no-header", "--encoding=cp1252", "--sheet=2"])
def test_those_options_need_a_table(capsys, option):
    assert run(["--example", "xor", option, "--report"]) == 2
    assert "needs a table" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", ["--help", "--example xor --steps 0 --report"])
@pytest.mark.parametrize("full", [False, True])
def test_a_closed_pipe_or_a_full_disk_is_one_line(arguments, full):
    if full and not Path("/dev/full").exists():
        pytest.skip("this system has no device that is always full")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, Path("/dev/full" if full else os.devnull).open("w") as device:
        command = [sys.executable, ROOT / "main.py", *arguments.split()]
        done = subprocess.run(command, stdout=device if full else pipe, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and re.fullmatch("logit-lab: Cannot write the output: .*\n", done.stderr)


def test_a_console_that_lacks_some_letters(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    helped, refused = program(ROOT / "main.py", "--help"), program(ROOT / "main.py", "年.csv", "--report")
    assert (helped.returncode, helped.stderr) == (0, "") and "--trials" in helped.stdout
    assert refused.returncode == 2 and refused.stderr.count("\n") == 1


def test_no_memory_is_one_line(capsys, monkeypatch, table):
    monkeypatch.setattr("gui.cli.first_scene", lambda *_: bytearray(2**62))
    assert run([table, "--report"]) == 2
    assert re.fullmatch("logit-lab: There is not enough memory.*\n", capsys.readouterr().err)


def test_a_report_loads_no_qt(table):
    done = program("-X", "importtime", ROOT / "main.py", table, "--report")
    assert json.loads(done.stdout)["rows_used"] == 6 and "PySide6" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_so():
    done = program(ROOT / "main.py")
    assert done.returncode == 2 and "no display" in done.stderr


def test_pictures_need_no_display_are_vectors_and_keep_names_as_text(tmp_path):
    (tmp_path / "t.csv").write_text("=1+1,<b>x&,k\n1,2,a\n2,1,b\n3,3,a\n0,1,b\n")
    exports = [part for kind in ("png", "svg", "pdf", "gif") for part in ("--export", f"a.{kind}")]
    done = program(ROOT / "main.py", "t.csv", "--steps", "12", *exports, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    drawing = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {"=1+1", "<b>x&", "Loss"} <= set(drawing.itertext())
    assert "p=σ(" in "".join("".join(drawing.itertext()).split())
    assert not any(part.tag.endswith("image") for part in drawing.iter())
    assert b"/Font" in (pdf := (tmp_path / "a.pdf").read_bytes()) and b"/Subtype /Image" not in pdf
    with Image.open(tmp_path / "a.png") as picture, Image.open(tmp_path / "a.gif") as film:
        assert picture.width == 2560 and len(picture.getcolors(10**6)) > 200 and film.n_frames == 13


@pytest.fixture
def site(tmp_path):
    """A folder with the wheel unpacked in it."""
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    return tmp_path / "site"


def test_installed_the_library_page_prints_what_it_says_with_no_qt_and_no_change_to_the_path(site):
    listings = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text("utf-8"), re.DOTALL)
    clean = "assert sys.path == before and not {'core', 'gui', 'PySide6'} & sys.modules.keys()"
    done = program("-c", "\n".join(["import sys; before = sys.path[:]", *listings, clean]), cwd=site)
    assert (done.returncode, done.stderr) == (0, "")
    promised, number = re.findall(r"print\(.*# (.*)", "".join(listings)), re.compile(r"-?\d+\.\d*")
    for said, line in zip(promised, done.stdout.splitlines(), strict=True):
        assert [*map(float, number.findall(line))] == approx([*map(float, number.findall(said))], abs=6e-4)
        assert number.search(said) or line.startswith(said)


def test_the_wheel_runs_outside_the_checkout_and_adds_one_top_level_name(site):
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"logit_lab"}
    start = "import sys; from logit_lab.main import main; sys.exit(main())"
    done = program("-c", start, "--example", "penguins", "--export", "a.png", "--report", cwd=site)
    assert json.loads(done.stdout)["rows_used"] == 219 and (site / "a.png").exists()
    assert (site / "logit_lab" / "assets" / "icon.svg").exists()


@pytest.mark.parametrize("output", [["--report"], ["--export", "run.py"]])
def test_a_method_that_cannot_take_l1_says_so(output, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["--example", "xor", "--method", "newton", "--l1", "0.1", *output]) == 2
    assert "Newton's method cannot take an L1 penalty" in capsys.readouterr().err and not list(tmp_path.iterdir())
