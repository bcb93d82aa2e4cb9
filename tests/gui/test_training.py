"""What the window says and keeps of a run: its verdict, curves, pins and undo stack."""

import json
import sys

import numpy as np
import pytest
from lecturer import has_color_at, pixels, read, showing
from marks import Picture
from pytest import approx
from scenes import APART, SIX, YEARS, noisy, scene_of

from core import InputError, best_fit
from gui.app import log, report_exceptions
from gui.canvas import canvas
from gui.files.report import report
from gui.state import undo
from gui.theme import look


@pytest.mark.parametrize(
    ("scene", "steps", "opening", "cured"),
    [
        (scene_of(np.empty((0, 2)), []), 0, "No points", None),
        (scene_of([[1, 1]], [1]), 50, "Only one class", None),
        (scene_of([[1, 1], [1, 1]], [0, 1], start=[1, 0, 0]), 1, "The classes overlap: many", None),
        (scene_of(*SIX), 5, "The classes overlap: one", None),
        (scene_of(*SIX), 10**5, "Converged", None),
        (scene_of(*APART), 500, "Separable", "The penalty holds"),
        (scene_of(*APART, learning_rate=1e6), 500, "Stalled: the classes are separable", "The rate is too large"),
        (scene_of([[0], [1], [1], [2]], [0, 0, 1, 1]), 50, "Quasi-separable", "The penalty holds"),
        (scene_of(*SIX, learning_rate=1e6), 500, "The rate is too large", "The classes overlap"),
        (scene_of(*SIX, learning_rate=1, l2=10), 5000, "Diverged: αλ = 10", "The classes overlap"),
        (scene_of(*SIX, method="sgd"), 50, "The classes overlap: one best fit exists, but one-point", None),
        (scene_of(*SIX, method="perceptron"), 50, "The classes overlap: the perceptron", "The classes overlap: one"),
        (scene_of(*APART, method="perceptron"), 500, "Halted", None),
        (scene_of(*APART, method="newton"), 600, "Separable", "The penalty holds"),
        (scene_of(*APART, method="newton"), 800, "Stalled: the classes are separable", "The penalty holds"),
        (scene_of(*SIX, start=[1, 1], learning_rate=1e-30), 9, "Stalled: α is so small", "The classes overlap"),
        (scene_of(*YEARS, method="newton", degree=6), 900, "Stalled short of the best fit", "The classes overlap"),
        (scene_of([[0, -1], [0, 1], [-1, 0], [2e-13, 0], [1, 1]], [0, 0, 0, 1, 1]), 0, "Too close", "The penalty"),
    ],
)
def test_the_verdict_and_its_remedy_on_every_tab(user, scene, steps, opening, cured):
    user.load(scene, steps)
    user.key("Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+1")
    assert user.verdict.startswith(opening)
    assert user.stage.verdict.remedy.isVisible() == bool(cured)
    if cured:
        user.press(user.stage.verdict.remedy)
        assert user.verdict.startswith(cured)


def test_the_remedies_are_a_penalty_of_a_tenth_and_degree_two(user):
    user.load("separable", 9)
    user.key("A")
    assert (user.scene.settings.l2, user.scene.step) == (0.1, 9)
    user.load("ring")
    user.key("A")
    assert (user.scene.settings.degree, user.scene.settings.standardize) == (2, True)
    assert "Standardized" in user.stage.plane.facts.text() and user.stage.plane.bars.isVisible()


def test_the_optimum_level_is_marked_only_where_there_is_one(user):
    user.load("overlapping", 3)
    assert has_color_at(user.tab.loss_plot, 0.9, user.frame.optimum.loss, look.colors.good, reach=5)
    user.load("separable", 3)
    assert not showing(pixels(user.tab.loss_plot), look.colors.good).any()


def test_the_curve_shows_every_spike_however_many_steps_there_are(user):
    user.load(scene_of(*noisy(12, 3), learning_rate=30), 60_000, view={"log_steps": False})
    history, plot = user.frame.history, user.tab.loss_plot
    half = len(history.high) - 300
    filled = ~showing(pixels(plot), look.colors.paper, 60)[
        :, user.spot(0.45, 0, plot).x() : user.spot(0.58, 0, plot).x()
    ]
    assert filled[user.spot(0, history.high[half:, 0].max() * 0.9, plot).y()].any()
    assert filled[user.spot(0, np.median(history.values[half:, 0]), plot).y()].all()


def test_pinned_runs_are_labelled_by_what_differs_and_race(user):
    user.load("overlapping", 40, learning_rate=0.02)
    pinned = user.scene.theta
    user.key("P")
    user.type(user.workspace.toolbar.rate.box, "0.5")
    user.key("R")
    user.session.go_to(40)
    user.paint()
    assert user.scene.pins[0].iterate.theta.tolist() == pinned.tolist()
    assert [name.split(":")[0] for name in Picture(user.tab.loss_plot).legend][:2] == ["α = 0.5", "α = 0.02"]
    assert showing(pixels(user.canvas)[:-60], look.colors.series[0]).sum() > 200
    user.key("P", "P", "P", "P")
    assert len(user.scene.pins) == 4 and "At most 4" in user.message


def test_held_out_points_are_hollow_and_have_their_own_curve(user):
    user.load(scene_of([[k % 6 - 3, k // 6] for k in range(12)], [0, 1] * 6, held_out=0.5), 30)
    held = user.frame.held_out
    hollow = [has_color_at(user.canvas, *point, look.colors.paper, reach=0) for point in user.scene.data.x]
    assert hollow == held.tolist()
    assert read(user.tab.others.text().split()[-1]) == approx(user.frame.iterate.measures[3], rel=1e-3)


def test_the_undo_stack_is_bounded_and_holds_no_copies(user, monkeypatch):
    monkeypatch.setattr(undo, "MAX_ENTRIES", 10)
    user.load("overlapping", size=50_000)
    for k in range(15):
        user.session.edit_points("Move", lambda data, k=k: data.moved(k, [0, 0]))
    assert len(user.session.stack.past) == 10
    assert sum(entry.nbytes for entry in user.session.stack.past) < 10_000


def test_an_unexpected_exception_is_logged_and_shown_and_the_drawing_survives(user, monkeypatch, tmp_path):
    user.load("overlapping", 5)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(log, "handlers", [])
    report_exceptions(user.window, tmp_path / "logs" / "errors.log")
    with monkeypatch.context() as fault:
        fault.setattr(canvas, "draw_lines", lambda *_: [][0])
        user.key("Right")
        user.canvas.grab()
        user.wait_until(lambda: "IndexError" in user.message)
    log.handlers[0].close()
    assert "IndexError" in (tmp_path / "logs" / "errors.log").read_text()
    user.key("Right")
    assert (len(user.scene.data), user.scene.step) == (60, 7)


def test_a_best_fit_that_no_weights_can_hold_is_withheld_everywhere(user):
    x, y = noisy(500, width=1)
    x = np.c_[x, (2.54 * x).round(8)]  # inches and centimetres
    with pytest.raises(InputError, match="lost in rounding"):
        best_fit(x, y, degree=2)
    user.load(scene_of(x, y, degree=2, standardize=True), view={"overlays": frozenset({"optimum", "fit-table"})})
    assert "lost in rounding" in user.stage.plane.table.box.words
    assert Picture(user.canvas).entry("the optimum's line is lost")
    optimum = json.loads(report(user.frame))["optimum"]
    assert optimum["loss"] < 0.69 and {optimum[key] for key in ("bias", "centred", "odds_ratios")} == {None}
