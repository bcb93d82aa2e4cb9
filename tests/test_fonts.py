"""Letters in pictures, on a system with fonts and on one without."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QFontInfo

from core.scene import edits
from gui.documents.painted.offscreen import export_picture
from gui.files.sources import example_scene
from gui.theme import look

MAIN = Path(__file__).parents[1] / "main.py"


def program(folder, *arguments, **variables):
    """In a process of its own, since Qt looks for fonts only once."""
    command = [sys.executable, str(MAIN), *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder, env=os.environ | variables, timeout=300)


@pytest.fixture
def no_fonts(tmp_path_factory):
    if sys.platform == "darwin":
        pytest.skip("macOS's fonts cannot be hidden")
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "fonts.conf").write_text("<fontconfig/>")
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf"), "QT_QPA_FONTDIR": str(folder)}


def test_an_export_finds_the_system_s_fonts(tmp_path):
    done = program(tmp_path, "--example", "penguins", "--steps", "3", "--export", "a.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Chinstrap" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    "arguments",
    ["--example xor --export a.csv --export a.png", "--lesson sigmoid --export a.html", "--example xor"],
    ids=["figure", "handout", "window"],
)
def test_having_no_font_is_one_line_and_nothing_is_written(tmp_path, no_fonts, arguments):
    done = program(tmp_path, *arguments.split(), **no_fonts, QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 2 and done.stderr.startswith("logit-lab: No font was found")
    assert len(done.stderr.splitlines()) == 1 and not any(tmp_path.iterdir())


def test_an_export_with_no_letters_to_draw_needs_no_font(tmp_path, no_fonts):
    assert program(tmp_path, "--example", "xor", "--export", "a.csv", **no_fonts).returncode == 0


def test_an_svg_names_real_faces_and_then_a_generic_family(tmp_path):
    export_picture(edits.with_view(example_scene("xor"), tab="step"), path := tmp_path / "a.svg")
    named = {element.get("font-family") for element in ElementTree.parse(path).iter()} - {None}
    stacks = {families.split(", ")[-1]: families for families in named}
    assert set(stacks) == {"sans-serif", "serif"} and not any("'Sans Serif'" in families for families in named)
    assert stacks["sans-serif"].startswith((f"'{QFontInfo(look.font()).family()}'", "system-ui"))
    assert "'Times New Roman'" in stacks["serif"]
