import json
import sys
import threading
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from lecturer import LEFT, PATIENCE, SHIFT, has_color_at, pixels, read, showing
from marks import Picture
from PySide6.QtTest import QTest
from pytest import approx
from scenes import APART, SIX, YEARS, after, noisy, scene_of

from core import InputError, best_fit
from core.scene.run import Run
from gui.app import log, report_exceptions
from gui.canvas import canvas
from gui.files.report import report
from gui.shell.more import More
from gui.state import playback, scheduler, undo
from gui.theme import look


def test_step_back_restart_and_scrub_give_the_exact_weights(user):
    user.load("separable", 5000)
    scene = user.scene
    user.key("Left", "Left", "Right")
    assert user.scene.step == 4999
    assert user.scene.theta.tolist() == after(scene.of(scene.data), 4999).iterate.theta.tolist()
    user.slide(user.workspace.transport.timeline, 0.5)
    assert user.scene.step == approx(70, abs=4)
    assert user.workspace.transport.step.text() == f"step {user.scene.step}"
    user.key("R")
    assert (user.scene.step, user.scene.theta.tolist()) == (0, scene.leg.start.tolist())
    user.key("Ctrl+Z")
    assert user.scene.step == approx(70, abs=4)


def test_left_stops_at_the_start_of_the_leg_and_an_edit_drops_the_steps_ahead(user):
    user.load("separable", 20_000)
    user.key("Left")
    user.click(4, 4)
    user.key("Right", "Left", "Left", "Left")
    assert (user.scene.step, user.session.trainer.reached) == (19_999, 1)
    assert user.tab.norm_plot.axes.x.title.startswith("steps since the edit at step 19,999")


def test_slow_playback_shows_every_step(user):
    user.load("separable")
    seen = []
    user.session.changed.connect(lambda: seen.append(user.scene.step))
    user.choose(user.workspace.transport.speed, "60 steps/s")
    user.press(user.workspace.transport.buttons["play"])
    user.wait_until(lambda: user.scene.step >= 8)
    user.key("Space")
    assert not user.workspace.playback.playing
    assert seen == list(range(1, len(seen) + 1))


def test_steps_stop_when_their_time_is_up(user, monkeypatch):
    user.load("separable")
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(perf_counter=count().__next__))  # a second each look
    scheduler.Scheduler.go_to(user.session.scheduler, 5000, 6)  # past the lecturer's own budget, which counts steps
    assert 0 < user.scene.step < 100


def test_auto_speed_starts_at_four_and_doubles_every_two_seconds():
    steps = 0.0
    for _ in range(6000):
        steps += playback.auto_speed(steps) / 1000
    assert (playback.auto_speed(0), playback.auto_speed(steps)) == approx((4, 32), rel=1e-2)


def test_after_an_edit_auto_takes_thousands_of_steps_in_two_seconds_but_begins_visibly():
    steps = [0.0]
    for _ in range(2000):
        steps.append(steps[-1] + playback.swing_speed(steps[-1]) / 1000)
    assert steps[250] < 20 and steps[2000] > 3000


def test_auto_speed_pauses_far_into_a_leg(user, monkeypatch):
    monkeypatch.setattr(playback, "AUTO_PAUSE", 3000)
    user.load("separable", 2950)
    user.key("Space")
    user.wait_until(lambda: not user.workspace.playback.playing)
    assert user.scene.step == 3000


def test_a_converged_run_resumes_after_an_edit_but_a_paused_one_does_not(user):
    user.load("overlapping", learning_rate=0.5)
    user.key("F", "Space")
    user.wait_until(lambda: user.frame.stop_reason and not user.workspace.playback.playing)
    converged_at = user.scene.step
    user.click(4, 4)
    user.wait_until(lambda: user.scene.step > converged_at and user.frame.stop_reason)
    user.key("Left")
    user.click(4, 3)
    assert not user.workspace.playback.playing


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


def test_the_rate_slider_is_logarithmic_marks_the_safe_limit_and_is_one_leg(user):
    user.load("overlapping", 10)
    dial = user.workspace.toolbar.rate
    user.slide(dial.slider, 0.6)
    assert user.scene.settings.learning_rate == approx(1, rel=0.1)
    assert len(user.scene.earlier) == 1
    mark = dial.slider.place_of(np.log10(user.frame.diagnosis.safe_rate / 1e-3) / 5).toPoint()
    user.key("Ctrl+Z")
    assert dial.box.text() == "0.1"
    assert showing(pixels(dial.slider)[mark.y() - 6, mark.x() - 1 : mark.x() + 2], look.colors.bad).any()


@pytest.mark.parametrize("typed", ["abc", "", "-1", "nan", "1e999", "0"])
def test_bad_text_in_a_number_box_is_explained_and_changes_nothing(user, typed):
    box = user.workspace.toolbar.rate.box
    user.type(box, typed or " ")
    assert (user.scene.settings.learning_rate, box.text()) == (0.1, "0.1")
    assert "rate" in user.message


def test_typed_numbers_and_starts(user):
    user.load("overlapping", 5)
    user.type(user.workspace.toolbar.penalty.box, "0,25")
    assert user.scene.settings.l2 == 0.25
    assert "loss alone" in user.tab.others.text()
    user.key("M")
    more = user.workspace.toolbar.popup
    user.type(more.weights, "1, -2.5, 3")
    assert (user.scene.step, user.scene.theta.tolist()) == (0, [1, -2.5, 3])
    user.choose(more.start, "Zero")
    assert not user.scene.theta.any()
    user.choose(more.start, "A random draw")
    first = user.scene.theta
    user.type(more.controls["seed"], "7")
    assert first.all() and (first != user.scene.theta).all()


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


def test_a_large_scene_never_shows_a_stale_verdict_and_keeps_a_step_that_was_asked_for(user):
    user.load("separable", size=20_000)
    user.session.edit_points("Add", lambda data: data.added([3, 3], [0]))
    assert user.verdict.startswith("Checking")
    user.key("Right", "Right", "Right")
    user.settle()
    assert user.verdict.startswith("The classes overlap") and user.scene.step == 3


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


@pytest.mark.parametrize("then", [["Ctrl+Z"], ["R"], ["Ctrl+N"]])
def test_only_an_edit_that_carries_on_resumes_a_converged_run(user, then):
    user.load("overlapping", 20, learning_rate=0.5)
    user.click(1, 1)
    user.key("F", "Space")
    user.wait_until(lambda: not user.workspace.playback.playing)
    user.key(*then)
    user.click(2, 2)
    assert not user.workspace.playback.playing


def test_a_drag_starts_from_the_step_of_its_first_edit_and_gives_way_to_another_edit(user):
    user.load("separable")
    user.key("E")
    pane, target = user.canvas.viewport(), user.spot(*user.scene.data.x[0])
    QTest.mousePress(pane, LEFT, pos=user.spot(-5, 4.5))
    user.session.go_to(500, 60)
    QTest.mouseMove(pane, target)
    user.key("P")
    QTest.mouseMove(pane, user.spot(0, 0))
    QTest.mouseRelease(pane, LEFT, pos=target)
    assert (user.scene.step, len(user.scene.pins)) == (500, 1) and len(user.scene.data) < 30


def test_clicking_a_number_selects_it_for_typing(user):
    box = user.workspace.transport.threshold.box
    QTest.mouseClick(box, LEFT)
    user.paint()
    QTest.keyClicks(box, "30%")
    user.key("Return")
    assert user.scene.threshold == 0.3


def test_slow_edits_leave_the_old_scene_up_and_then_land_in_order(user, monkeypatch):
    user.load("overlapping", 10)
    monkeypatch.setattr(scheduler, "MANY_POINTS", 0)
    gate = threading.Event()
    user.session.edit_points("Add", lambda data: (gate.wait(), data.added([3, 3], [0]))[1])
    user.paint()
    assert (len(user.scene.data), user.stage.plane.tally.text()[-13:]) == (60, "of 60 correct")
    gate.set()
    user.key("]")
    user.drag(user.scene.data.x[0], (4, 4))
    user.settle()
    assert (len(user.scene.data), user.scene.threshold) == (61, 0.55) and user.scene.data.x[0] == approx(
        [4, 4], abs=0.04
    )
    user.key("Ctrl+Z", "Ctrl+Z")
    user.settle()
    assert (len(user.scene.data), user.scene.step) == (60, 10)


def test_clicks_during_a_slow_edit_queue_and_give_what_slow_clicks_do(user, monkeypatch):
    def clicked(pause):
        for k in range(3):
            user.click(k - 1, 3)
            pause()
            user.click(k - 1, 3, held=SHIFT)  # changes the class of the point just added
            pause()
            user.session.edit_settings("Refused", learning_rate=-1.0)
            pause()

    def outcome():
        user.settle()
        labels = [entry.label for entry in user.session.stack.past[-7:]]
        return user.scene.data.x.tolist(), user.scene.theta.tolist(), user.frame.optimum.theta.tolist(), labels

    monkeypatch.setattr(scheduler, "MANY_POINTS", 0)
    monkeypatch.setattr(scheduler, "_AT_ONCE", 0)
    user.load("overlapping", 10, standardize=True)
    user.session.edit_points("Slow", lambda data: data.flipped(0))
    user.settle()
    clicked(user.settle)
    slowly = outcome()

    user.load("overlapping", 10, standardize=True)
    gate = threading.Event()
    user.session.edit_points("Slow", lambda data: (gate.wait(PATIENCE), data.flipped(0))[1])
    clicked(user.paint)
    n_shown = len(user.scene.data)
    gate.set()
    assert n_shown == 60 and outcome() == slowly and len(user.scene.data) == 63


def test_undo_waits_for_every_queued_edit(user, monkeypatch):
    user.load("overlapping")
    monkeypatch.setattr(scheduler, "MANY_POINTS", 0)
    gate = threading.Event()
    for k in range(3):
        user.session.edit_points("Add", lambda data, k=k: (gate.wait(PATIENCE), data.added([k, 3], [0]))[1])
    gate.set()
    user.session.travel(back=True)
    user.settle()
    assert user.scene.data.x[60:].tolist() == [[0, 3], [1, 3]]


def test_a_refused_edit_does_not_cost_the_scene_its_verdict(user, monkeypatch):
    monkeypatch.setattr(scheduler, "MANY_POINTS", 0)
    monkeypatch.setattr(scheduler, "_AT_ONCE", 0)
    user.load("overlapping")
    user.session.edit_points("Add", lambda data: data.added([3, 3], [0]))
    user.session.edit_settings("Refused", learning_rate=-1.0)
    user.settle()
    assert user.frame.optimum


def test_a_run_whose_very_next_step_diverges_says_so(user):
    x, y = noisy(30)
    user.load(scene_of(x * 1e60, y, learning_rate=1e100))
    user.key("Right")
    assert user.scene.step == 0 and user.verdict.startswith("Diverged")


@pytest.mark.parametrize(
    "settings",
    [{"learning_rate": 1.5}, {"method": "newton"}, {"method": "sgd"}, {"learning_rate": 1e20, "l2": 1.0}],
    ids=["converges", "newton", "hovers", "diverges"],
)
def test_slow_steps_are_taken_in_a_thread_and_are_the_same(user, monkeypatch, settings):
    user.load(scene_of(*noisy(1200), **settings), view={"tab": "step"})
    wanted, threads, shown, walk = after(user.scene, 150), set(), [], Run.walk
    monkeypatch.setattr(scheduler, "SLOW_STEP", 0)
    monkeypatch.setattr(Run, "walk", lambda *given: (threads.add(threading.current_thread()), walk(*given))[1])
    user.session.stepped.connect(lambda: shown.append((user.scene.step, threading.main_thread() in threads)))
    user.workspace.playback.set_speed(playback.FASTEST)
    user.workspace.playback.play(150)
    user.wait_until(lambda: not user.workspace.playback.playing)
    assert (user.scene.step, user.frame.stop_reason) == (wanted.scene.step, wanted.stop_reason)
    assert user.scene.theta.tolist() == wanted.iterate.theta.tolist()
    assert user.frame.history.values == approx(wanted.history.values)
    assert shown[:-1] == [(step, False) for step in range(1, wanted.scene.step)]


def test_slow_steps_of_a_race_survive_an_edit_and_a_pause(user, monkeypatch):
    monkeypatch.setattr(scheduler, "SLOW_STEP", 0)
    user.load("overlapping")
    user.workspace.playback.set_speed(playback.FASTEST)
    user.workspace.playback.race()
    user.wait_until(lambda: user.scene.step > 5)
    user.click(3, 3)
    user.wait_until(lambda: user.scene.offset > 5)
    user.key("Space", "Right", "Right", "Right", "Right")
    afresh = Run(user.scene.leg)
    assert afresh.at(afresh.reach(user.scene.offset)).theta.tolist() == user.scene.theta.tolist()


def test_a_finished_racer_does_not_make_the_steps_slow(user, monkeypatch):
    user.load("overlapping", 50, method="newton")
    user.key("P")
    user.session.edit_settings("Method", method="gd")
    user.key("R")
    monkeypatch.setattr(scheduler, "SLOW_STEP", 2 * user.session.trainer.run.design.X.size)
    assert user.session.scheduler.has_slow_steps
    user.session.go_to(50, 60)
    assert not user.session.scheduler.has_slow_steps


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


def test_exploded_weights_are_refused_as_a_start(user):
    user.load("overlapping", 1000, learning_rate=1e6, l2=30.0)
    user.workspace.toolbar.show_more()
    user.choose(user.window.findChild(More).start, "Typed or dragged weights")
    assert user.message.startswith("Start weights must be") and user.scene.restart.kind != "given"
