"""Play, pause, step and scrub: their pace, and what sets a run going again."""

from itertools import count
from types import SimpleNamespace

import pytest
from lecturer import LEFT
from PySide6.QtTest import QTest
from pytest import approx
from scenes import after, noisy, scene_of

from gui.state import playback, scheduler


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


def test_a_run_whose_very_next_step_diverges_says_so(user):
    x, y = noisy(30)
    user.load(scene_of(x * 1e60, y, learning_rate=1e100))
    user.key("Right")
    assert user.scene.step == 0 and user.verdict.startswith("Diverged")
