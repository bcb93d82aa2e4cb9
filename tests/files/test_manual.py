"""The listings in docs/ run, and say what is true."""

import re
from pathlib import Path
from typing import get_args

from cards import degrees, play, seen
from pytest import approx

from core.scene.history import LOSS
from core.scene.scene import Overlay, StepPage, View
from core.settings import SETTINGS
from gui.files.lessons.reader import Reveal, open_lesson
from gui.files.sources import configured, example_scene

ROOT = Path(__file__).parents[2]


def listing(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_manuals_lesson_opens_and_is_true(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(listing("lessons.md", "toml"), "utf-8")
    (before, after), (_, race) = map(play, open_lesson(path).cards)
    assert degrees(before.theta, after.theta) > 5 and abs(after.p - after.y).argmax() == after.n - 1
    assert race.pins[0].iterate.measures[LOSS] < race.loss and race.frame.diagnosis.safe_rate > 1


def test_the_manual_names_every_key():
    page = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    names = [*Reveal.__struct_fields__, *SETTINGS, *vars(View()), *get_args(Overlay), *get_args(StepPage)]
    assert [name for name in names if not re.search(f'`"?{name}"?`', page)] == []


def test_the_manuals_scikit_learn_listing_finds_our_optimum(monkeypatch):
    monkeypatch.chdir(ROOT)
    theirs = {}
    exec(listing("mathematics.md", "python"), theirs)
    ours = seen(configured(example_scene("penguins"), {"l2": 0.1})).frame.optimum
    assert [theirs["bias"], *theirs["weights"]] == approx(ours.model.coefficients, rel=1e-6)
