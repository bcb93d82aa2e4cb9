from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import APART, SIX, after, noisy, objective_of, scene_of
from scipy.special import expit, log_expit
from sklearn.linear_model import Perceptron

from core.limits import MAX_STEPS
from core.methods import METHODS
from core.scene.examples import EXAMPLES
from core.scene.history import EDGES, HELD_OUT, LOSS
from core.scene.run import Run
from core.scene.trainer import Trainer
from gui.files.sources import configured, example_scene


@pytest.mark.parametrize("n", [1, 50, 1001, 20_000])
@pytest.mark.parametrize("start", [[0, 0, 0], [0, -900, 400]])
def test_the_fast_loops_are_plain_gradient_descent(n, start):
    x, y = noisy(n)
    X, theta = np.c_[np.ones(n), x], np.array(start, dtype=float)
    for _ in range(20):
        theta = theta - 0.1 * (X.T @ (expit(X @ theta) - y) / n + 0.2 * theta * [0, 1, 1])
    position = after(scene_of(x, y, start, l2=0.2), 20).iterate
    assert position.theta == approx(theta, rel=1e-11)
    assert position.measures[LOSS] == approx(-log_expit((2 * y - 1) * (X @ theta)).mean(), rel=1e-11)


@pytest.mark.parametrize("n", [2, 2000])
def test_a_tiny_loss_is_recorded_in_full(n):
    frame = after(scene_of([[-1], [1]] * (n // 2), [0, 1] * (n // 2), start=[0, 40]), 1)
    assert frame.iterate.measures[LOSS] == approx(4.248354e-18, rel=1e-6, abs=0)


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(st.integers(0, 3000), min_size=1, max_size=4))
def test_any_way_of_getting_to_a_step_gives_the_same_weights(method, stops):
    scene = scene_of(*noisy(12, 3), method=method, learning_rate=30)  # chaotic, so one wrong bit would show
    trainer = Trainer(scene)
    for stop in stops:
        trainer.go_to(stop)
    direct = after(scene, stops[-1])
    assert trainer.frame.scene.step == direct.scene.step
    assert trainer.frame.iterate.theta.tolist() == direct.iterate.theta.tolist()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "settings", [{}, {"l2": 0.3, "sum": True}, {"degree": 3, "standardize": True, "held_out": 0.3}]
)
def test_the_explained_update_is_the_one_that_the_run_takes(method, settings):
    scene = scene_of(*noisy(40), start=[-2, -3, 2], method=method, learning_rate=0.02, **settings)
    for step in range(4):
        shown = after(scene, step).next_step
        update = shown.update
        taken = after(scene, step + 1).iterate.theta
        assert shown.after.theta.tolist() == taken.tolist()
        assert shown.before.theta - update.length * update.direction == approx(taken, rel=1e-10, abs=1e-13)


def test_converged_is_the_first_step_with_every_score_near_the_optimum():
    scene = scene_of(*SIX, learning_rate=0.4)
    end = after(scene, 10**6)
    assert end.stop_reason == "converged"
    gaps = [np.abs(f.scores - f.optimum.scores).max() for f in (after(scene, end.scene.step - 1), end)]
    assert gaps[0] > 1e-4 >= gaps[1]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (scene_of(*SIX, learning_rate=1e-12), None),
        (scene_of(*SIX, start=[1, 1], learning_rate=1e-30), "stalled"),
        (scene_of(*APART, learning_rate=1e6), "stalled"),
        (scene_of(*APART, method="newton"), "stalled"),
        (scene_of([[0], [1], [1], [2]], [0, 0, 1, 1], method="newton"), "stalled"),
    ],
)
def test_standing_still_is_not_converging(scene, reason):
    frame = after(scene, 5000)
    assert frame.stop_reason == reason
    one_by_one = Trainer(scene)
    for step in range(min(frame.scene.step + 3, 900)):
        one_by_one.go_to(step)
    assert not reason or one_by_one.frame.scene.step == frame.scene.step


def test_stochastic_descent_hovers_and_follows_its_seed():
    frames = [after(scene_of(*noisy(50), method="sgd", learning_rate=0.01, seed=seed), 20_000) for seed in (1, 1, 2)]
    assert frames[0].iterate.theta.tolist() == frames[1].iterate.theta.tolist() != frames[2].iterate.theta.tolist()
    assert frames[0].iterate.theta == approx(frames[0].optimum.theta, abs=0.25)
    assert frames[0].stop_reason is None


@pytest.mark.parametrize("method", ["gd", "sgd"])
def test_exploding_weights_stop_at_the_last_finite_step(method):
    frame = after(scene_of(*SIX, learning_rate=1, l2=10, method=method), 5000)
    assert frame.stop_reason == "diverged"
    assert np.isfinite(frame.history.high).all()
    assert abs(frame.iterate.theta[1]) > 1e140


@pytest.mark.parametrize(
    "points", [APART, ([[k, k] for (k,) in SIX[0]], SIX[1]), ([[1, 1]], [1]), ([[1, 1]] * 2, [0, 1])]
)
@pytest.mark.parametrize("start", [[0, 0, 0], [500, -900, 100]])
def test_newton_stays_finite_and_never_climbs(points, start):
    frame = after(scene_of(*points, start, method="newton"), 900)
    losses = frame.history.values[:, LOSS]
    assert np.isfinite(frame.iterate.theta).all()
    assert (np.diff(losses) <= 1e-13 * losses[:-1]).all()
    assert frame.stop_reason == "converged" if frame.optimum else losses[-1] < 1e-100


def test_a_newton_step_is_the_textbook_one():
    frame = after(scene_of(*noisy(40), l2=0.1, method="newton"), 1)
    objective, theta = objective_of(frame.scene), frame.iterate.theta
    expected = theta - np.linalg.solve(objective.hessian(theta), objective.gradient(theta))
    assert frame.next_step.after.theta == approx(expected)


def test_the_perceptron_is_that_of_scikit_learn():
    x, y = noisy(30)
    peer = Perceptron(eta0=0.1, shuffle=False, max_iter=3, tol=None)
    peer.fit(x, y, coef_init=[[0.3, -0.2]], intercept_init=[0.15])
    frame = after(scene_of(x, y, [0.15, 0.3, -0.2], method="perceptron", l2=5), 90)
    assert frame.iterate.theta == approx(np.r_[peer.intercept_, peer.coef_[0]])
    assert frame.iterate.measures[LOSS] == np.count_nonzero(peer.predict(x) != y)


def test_the_perceptron_halts_after_one_clean_pass_and_never_on_overlap():
    frame = after(scene_of(*APART, method="perceptron", learning_rate=1), 10_000)
    last_change = np.flatnonzero(np.diff(frame.history.thetas, axis=0).any(axis=1))[-1] + 1
    assert (frame.stop_reason, frame.scene.step) == ("no-mistakes", last_change + 6)
    assert after(scene_of(*SIX, method="perceptron"), 10_000).stop_reason is None


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("separable", {"method": "perceptron"}),
        ("overlapping", {"learning_rate": 1.0, "l2": 0.1}),
        ("overlapping", {"learning_rate": 10.0, "l2": 1.0}),
        ("overlapping", {"method": "newton"}),
    ],
)
def test_a_run_stops_at_the_same_step_at_any_stride(example, settings):
    ends = set()
    for stride in (1, 7, 2000):
        run = Run(configured(example_scene(example), settings).leg)
        for offset in range(stride, 2001, stride):
            reached = run.reach(offset)
        ends.add((reached, run.stop_reason(reached), run.at(reached).theta.tobytes()))
    ((_, reason, _),) = ends
    assert reason


def test_the_history_is_small_and_keeps_every_spike():
    frame = after(scene_of(*noisy(12, 3), learning_rate=30), 30_000)
    every = np.concatenate([stretch.measures[:, LOSS] for stretch in frame.replay()])
    assert len(every) == 30_001
    for end in (30_000, 9_001):
        curve = frame.history.curve(Run(frame.scene.leg, frame.history).at(end), np.linspace(0, end, 50))
        for k in range(len(curve.offsets) - 2):
            assert curve.high[k, LOSS] == approx(every[curve.offsets[k] : curve.offsets[k + 1]].max())
        assert curve.high[:, LOSS].max() <= every[: end + 1].max() + 1e-12
    assert len(EDGES) < 32_000


def test_a_run_ends_at_the_step_limit():
    scene = scene_of(*APART)
    run = Run(replace(scene.leg, first_step=MAX_STEPS - 5))
    assert (run.reach(100), run.stop_reason(5)) == (5, "step-limit")


def test_the_overfitting_example_overfits_and_a_penalty_cures_it():
    scene = EXAMPLES["overfitting"].scene()
    values = after(scene, 200_000).history.values
    best = values[:, HELD_OUT].argmin()
    assert values[-1, HELD_OUT] > 3 * values[best, HELD_OUT]
    assert values[-1, LOSS] < 0.7 * values[best, LOSS]
    cured = after(scene.of(scene.data, replace(scene.settings, l2=0.01), scene.restart), 200_000)
    assert cured.iterate.measures[HELD_OUT] < 1.25 * values[best, HELD_OUT]
