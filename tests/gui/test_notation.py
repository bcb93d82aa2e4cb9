"""Under each notation, nothing that is shown or exported holds a symbol of another."""

import csv
import re
import runpy
from contextlib import contextmanager
from typing import get_args

import numpy as np
import pytest
from cards import lesson
from lecturer import Lecturer, read
from marks import painted_words
from notations import written_in
from projector import clipped, present
from pytest import approx
from reading import texts_of, views
from scenes import after, noisy, scene_of

from core.methods import METHODS
from core.scene.scene import ThresholdCurve
from gui.files.places import ASSETS, LESSONS
from gui.files.script import save_script
from gui.files.spreadsheets import save_points, step_table
from gui.plot.typeset import Sheet, formula
from gui.words.notation import PRESET_TITLES, RATE_TITLES, SYMBOLS, Notation, symbols_of
from gui.words.numbers import concealed
from gui.words.templates import tr

NOTATIONS = [("w", "alpha"), ("theta", "alpha"), ("beta", "eta")]


def letters(these):
    """Any of them standing alone, as a symbol does, and without a hat."""
    return rf"(?<![A-Za-z'])[{these}](?![A-Za-z\u0302])"


FOREIGN = {
    "w": rf"[βδ∇]|θ[₀-₉]|h\(x\)|p\u0302|g[(′]|{letters('mnJ')}",
    "theta": rf"[βσ]|p\u0302|‖θ‖|{letters('wbpNn')}|{letters('g')}(?![(′])",
    "beta": rf"[θδ∇]|h\(x\)|‖β‖|g[(′]|{letters('wbpNmJ')}",
    "alpha": "η",
    "eta": "α",
}
OWN = {
    "w": ["‖w‖", "w·x + b", "θ ← θ − α g", "p − y", "p(▲)", "N times"],
    "theta": [
        "‖θ₁…‖",
        "θ₀ + (θ₁, θ₂)·x",
        "θ ← θ − α ∇J",
        "θ ← θ − α δ",
        "h(x) − y",
        "h(x) = g(",
        "Cost J",
        "m times",
    ],
    "beta": ["‖β₁…‖", "β₀ + (β₁, β₂)·x", "β ← β − η g", "p̂ − y", "p̂(▲)", "n times"],
}


def foreign(texts, notation):
    pattern = re.compile("|".join(FOREIGN[part] for part in notation))
    return sorted(text for text in texts if pattern.search(re.sub(r"<[^>]*>", "", text)))


@contextmanager
def lecturer_in(notation, home):
    with written_in(*notation):
        user = Lecturer(home, **dict(zip(("notation", "rate_symbol"), notation, strict=False)))
        try:
            yield user
        finally:
            user.close()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_panel_is_in_the_notation(qapp, qtbot, tmp_path, notation):
    runs = [
        *(("overlapping", {"method": method, "l2": 0.1}) for method in METHODS),
        ("separable", {"standardize": True}),
        ("one-feature", {"method": "sgd", "sum": True, "l1": 0.1, "l2": 0.1, "penalize_intercept": True}),
        ("ring", {"method": "sgd", "batch_size": 4, "degree": 3, "l2": 30.0}),
    ]
    with lecturer_in(notation, tmp_path) as user:
        texts = set()
        for example, settings in runs:
            for view in views():
                user.load(example, 3, view=view, **settings)
                texts |= texts_of(user.window)
            texts.add(step_table(user.frame))
        user.load("one-feature", 3, view={"tab": "threshold", "threshold_page": "curves", "case": (4.0,)})
        user.session.pin()
        user.session.edit_settings("Rate", learning_rate=50.0)
        user.session.adjust(threshold=0.3)
        for curve in get_args(ThresholdCurve):
            user.session.adjust_view(curve=curve)
            user.settle()
            texts |= texts_of(user.window)
        user.key("M")
        texts |= texts_of(user.workspace.toolbar.popup) | {action.text for action, _ in user.window.menus.actions}
        texts -= {*PRESET_TITLES.values(), *RATE_TITLES.values(), user.workspace.strip.cards.toolTip()}  # J is a key
    assert foreign(texts, notation) == []
    assert [words for words in OWN[notation[0]] if not any(words in text for text in texts)] == []


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_card_is_in_the_notation(notation):
    with written_in(*notation):
        cards = [(lesson(name), card) for name in LESSONS for card in lesson(name).cards]
        texts = [its.worded(text) for its, card in cards for text in (its.title, card.ask, card.tell, card.notes)]
    assert foreign(texts, notation) == []


def test_a_card_names_as_many_weights_as_it_has():
    for card in (card for name in LESSONS for card in lesson(name).cards):
        count = len(card.scene.theta) - 1
        assert count == 1 or "{slope}" not in card.ask + card.tell
        assert count == 2 or "{pair}" not in card.ask + card.tell


@pytest.mark.parametrize("notation", NOTATIONS[1:])
def test_the_longer_symbols_fit_a_small_projector(qapp, qtbot, tmp_path, notation):
    with lecturer_in(notation, tmp_path) as user:
        present(user, (1024, 768))
        for view in views():
            user.load("overlapping", 20, view=view, l2=0.1, standardize=True)
            assert clipped(user.window) == [], view
        user.menu(LESSONS["sigmoid"])
        user.settle()
        texts = [tr(text) for name in LESSONS for card in lesson(name).cards for text in (card.ask, card.tell)]
        for text in sorted(texts, key=len)[-10:]:
            user.workspace.strip.words.set_text(text)
            assert clipped(user.window) == []


@pytest.mark.parametrize(("preset", "opening"), [("theta", "h(x) = g("), ("beta", "p̂(Class 1) = σ(")])
def test_the_equation_opens_with_the_intercept(qapp, qtbot, tmp_path, preset, opening):
    with lecturer_in((preset, "alpha"), tmp_path) as user:
        user.load(scene_of(*noisy(20), start=[-2.5, 3, -1]))
        assert user.stage.plane.equation.text() == opening + "−2.500 + 3.000 x₁ − 1.000 x₂)"
        assert read(user.tab.norm.text()) == approx(np.hypot(3, 1), abs=1e-3)
        user.session.adjust_view(hidden=frozenset({"numbers"}))
        user.settle()
        assert user.stage.plane.equation.text() == opening + "? + ? x₁ + ? x₂)"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("preset", "names"), [("theta", {"theta", "m"}), ("beta", {"beta", "n"})])
def test_the_script_follows_and_still_runs(tmp_path, method, preset, names):
    settings = {"l2": 0.1, "degree": 2, "standardize": True, "l1": 0.01 * METHODS[method].has.l1}
    frame = after(scene_of(*noisy(40), method=method, **settings), 3)
    with written_in(preset):
        save_script(frame, tmp_path / "run.py")
    result = runpy.run_path(tmp_path / "run.py")
    assert {"theta", "beta", "N", "m", "n"} & set(result) == names
    assert [result["bias"], *result["weights"]] == approx(frame.model.coefficients, rel=1e-9)
    result["scikit_learn"]()


@pytest.mark.parametrize(("preset", "heading"), [("w", "p"), ("theta", "h(x)"), ("beta", "p̂")])
def test_exported_points_name_the_probability(tmp_path, preset, heading):
    with written_in(preset):
        save_points(after(scene_of(*noisy(5))), tmp_path / "points.csv")
    header = next(csv.reader((tmp_path / "points.csv").read_text("utf-8-sig").splitlines()))
    assert header == ["x1", "x2", "class", "z", heading, "predicted"]


def test_hiding_numbers_keeps_the_symbols_and_the_rate():
    assert concealed("η = 0.1, β₁ = 2, ‖θ₁…‖ = 3, p̂ = 0.5") == "η = 0.1, β₁ = ?, ‖θ₁…‖ = ?, p̂ = ?"


def test_a_hat_stays_on_its_letter(user):
    sheet = Sheet("A formula")
    sheet.show_box(formula("1 − p̂"))
    assert [words for words, _ in painted_words(sheet)] == ["1 − ", "p̂"]


def test_the_manual_lists_every_gap_with_its_symbols():
    rows = (ASSETS.parent / "docs" / "mathematics.md").read_text("utf-8").splitlines()
    for gap in SYMBOLS:
        (row,) = (row for row in rows if f"`{{{gap}}}" in row)
        assert all(symbols_of(Notation(preset))[gap] in row for preset, _ in NOTATIONS)
