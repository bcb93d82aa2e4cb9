"""Slow edits, verdicts and steps, which are done in a thread and must give what quick ones do."""

import threading

import pytest
from lecturer import PATIENCE, SHIFT
from pytest import approx
from scenes import after, noisy, scene_of

from core.scene.run import Run
from gui.state import playback, scheduler


def test_a_large_scene_never_shows_a_stale_verdict_and_keeps_a_step_that_was_asked_for(user):
    user.load("separable", size=20_000)
    user.session.edit_points("Add", lambda data: data.added([3, 3], [0]))
    assert user.verdict.startswith("Checking")
    user.key("Right", "Right", "Right")
    user.settle()
    assert user.verdict.startswith("The classes overlap") and user.scene.step == 3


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
