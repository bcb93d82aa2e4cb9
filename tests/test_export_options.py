"""What --export writes, and what it refuses to."""

from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from core.scene import edits
from gui.cli import run
from gui.documents.painted.palette import Palette
from gui.files.scene_file import open_scene, save_scene
from gui.files.sources import example_scene
from gui.theme import LIGHT
from gui.words import notation

TABLE = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"
CARDS = """
[[card]]
example = "xor"
ask = "First?"
tell = "Yes."
[[card]]
file = "t.csv"
ask = "Second?"
tell = "No."
"""


@pytest.fixture(autouse=True)
def folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)
    Path("l.toml").write_text('title = "Mine"' + CARDS)
    yield
    notation.use(notation.Notation())


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB"), int)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("l.toml --export t.csv", "overwrite"),
        ("l.toml --export link.csv", "overwrite"),
        ("t.csv --export link.csv", "overwrite"),
        ("t.csv --export f-#.png", "overwrite"),
        ("t.csv --export a.html", "made from a lesson"),
        ("t.csv --export nowhere/a.png", "folder"),
        ("t.csv --export a.png --shape round", "shape"),
        ("t.csv --notation gamma", "notation"),
        ("empty.toml --export a.pdf", "no cards"),
        ("--export a.gif", "no points"),
    ],
)
def test_one_refusal_stops_every_export(capsys, arguments, cause):
    Path("link.csv").hardlink_to("t.csv")
    Path("f-2.png").hardlink_to("t.csv")
    Path("empty.toml").write_text('version = 2\ntitle = "None"')
    before = set(Path().iterdir())
    assert run(["--export", "first.logit", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert set(Path().iterdir()) == before and Path("t.csv").read_text() == TABLE


def test_a_scene_may_be_saved_over_itself_but_not_over_a_lessons(capsys):
    save_scene(example_scene("xor"), Path("s.logit"))
    assert run(["s.logit", "--steps", "3", "--export", "s.logit"]) == 0
    Path("l.toml").write_text('title = "Mine"' + CARDS.replace('file = "t.csv"', 'file = "s.logit"'))
    assert run(["l.toml", "--export", "s.logit"]) == 2 and "overwrite" in capsys.readouterr().err
    assert open_scene(Path("s.logit")).step == 3


def test_a_lesson_is_whole_in_a_handout_and_its_first_card_elsewhere():
    assert run(["l.toml", "--export", "a.pdf", "--export", "a.html", "--export", "a.logit"]) == 0
    assert len(PdfReader("a.pdf").pages) == 4 and "Second?" in Path("a.html").read_text("utf-8")
    assert len(open_scene(Path("a.logit")).data) == len(example_scene("xor").data)


def test_a_lessons_own_notation_outranks_the_option():
    options = ["--notation", "theta", "--rate-symbol", "eta", "--steps", "0", "--export", "a.py"]
    assert run(["t.csv", *options]) == 0 and notation.in_use() == ("theta", "eta")
    Path("l.toml").write_text('title = "Mine"\nnotation = "beta"' + CARDS)
    assert run(["l.toml", *options]) == 0 and notation.in_use() == ("beta", "eta")


def test_the_window_is_given_only_the_symbols_that_were_asked_for(monkeypatch):
    monkeypatch.setattr("gui.app.open_window", opened := MagicMock())
    monkeypatch.setattr("gui.app.run_until_closed", lambda: 0)
    assert run(["--rate-symbol", "eta"]) == 0 and opened.call_args.args[2] == {"rate_symbol": "eta"}


def test_shape_and_text_size():
    def ink(path):
        return (pixels(path).max(axis=-1) < 90).sum()

    start = ["t.csv", "--steps", "2", "--shape", "tall"]
    assert run([*start, "--export", "a.png", "--export", "a.gif", "--export", "a.pdf"]) == 0
    assert run([*start, "--text-size", "largest", "--export", "b.png"]) == 0
    assert pixels("a.png").shape == pixels("b.png").shape == (2400, 1800, 3) and ink("b.png") > 1.5 * ink("a.png")
    assert pixels("a.gif").shape == (1200, 900, 3) and list(PdfReader("a.pdf").pages[0].mediabox) == [0, 0, 900, 1200]


def test_frames_count_from_zero_and_never_mix_with_a_longer_runs(capsys):
    assert run(["t.csv", "--steps", "3", "--export", "f-#.png"]) == 0
    assert sorted(path.name for path in Path().glob("*.png")) == [f"f-{k}.png" for k in range(4)]
    counters = {pixels(f"f-{k}.png")[:45, :200].tobytes() for k in range(4)}
    assert len(counters) == 4
    assert run(["t.csv", "--steps", "1", "--export", "f-#.png"]) == 2 and "f-2.png" in capsys.readouterr().err


def test_what_is_hidden_does_not_move_in_a_film():
    for hidden in ((), ("boundary", "curves", "numbers", "sentence")):
        save_scene(edits.with_view(example_scene("overlapping"), hidden=frozenset(hidden)), Path("s.logit"))
        assert run(["s.logit", "--steps", "2", "--export", "f-#.png"]) == 0
        assert (pixels("f-1.png")[60:] == pixels("f-2.png")[60:]).all() == bool(hidden)


def test_the_gifs_palette_leaves_no_bands_in_the_shading():
    assert run(["--example", "overlapping", "--steps", "0", "--export", "a.png"]) == 0
    with Image.open("a.png") as picture:
        indexed = Palette([picture], LIGHT).indexed(picture)
    true, shown = pixels("a.png")[100:1000, 150:1250], np.asarray(indexed.convert("RGB"), int)[100:1000, 150:1250]
    assert (np.abs(true - shown).max(axis=-1) <= 1).mean() > 0.97
