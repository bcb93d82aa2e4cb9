"""The L1 penalty's optimum and steps, and mini-batches, against the plain formulas."""

import runpy

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pytest import approx
from scenes import after, noisy, objective_of, scene_of
from scipy.special import expit

from core import InputError, best_fit, fit
from core.methods import METHODS
from core.scene.run import Run
from gui.files.script import save_script
from gui.words.run_names import _fact
from gui.words.verdict import verdict

PENALTIES = [
    {},
    {"l2": 0.3},
    {"l1": 0.2},
    {"l1": 0.2, "l2": 0.3},
    {"l1": 2.0, "l2": 0.3, "sum": True, "penalize_intercept": True},
]


@seed(1)
@settings(max_examples=200, deadline=None)
@given(
    draw=st.integers(0, 999),
    n=st.sampled_from([4, 12, 40, 150]),
    degree=st.integers(1, 6),
    l1=st.sampled_from([1e-6, 1e-4, 1e-2, 0.1, 3.0]),
    l2=st.sampled_from([0, 0, 0.05]),
    shape=st.sampled_from(["plain", "separable", "twins", "grid"]),
    switches=st.fixed_dictionaries(dict.fromkeys(["standardize", "sum", "penalize_intercept"], st.booleans())),
)
def test_the_l1_optimum_meets_the_optimality_conditions(draw, n, degree, l1, l2, shape, switches):
    x, y = noisy(n, draw)
    x = {"twins": x[:, [0, 0]], "grid": x.round()}.get(shape, x)
    y = x[:, 0] > np.median(x[:, 0]) if shape == "separable" else np.r_[True, False, y[2:]]
    scene = scene_of(x, y, degree=degree, l1=l1, l2=l2, **switches)
    optimum, X = after(scene).optimum, objective_of(scene).X
    theta, share = optimum.theta, 1 if switches["sum"] else 1 / n
    covered = np.r_[switches["penalize_intercept"], np.ones(len(theta) - 1)]
    s, z = 2.0 * y - 1, X @ theta
    gradient = share * X.T @ (-s * expit(-s * z)) + l2 * covered * theta
    off = np.where(theta == 0, np.abs(gradient) - l1 * covered, np.abs(gradient + l1 * covered * np.sign(theta)))
    assert (off <= 1e-6 * l1 + 1e-11 * share * np.abs(X).sum(axis=0)).all()
    value = share * np.logaddexp(0, -s * z).sum() + covered @ (l2 * theta**2 / 2 + l1 * np.abs(theta))
    assert optimum.objective == approx(value) == objective_of(scene).value(theta) and optimum.uncertainty is None


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize(("method", "size"), [*((name, 1) for name in METHODS), ("sgd", 8), ("sgd", 100)])
def test_the_step_s_parts_make_the_step_taken(method, size, penalty):
    scene = scene_of(*noisy(30), start=[0.3, -0.5, 0.01], method=method, batch_size=size, **penalty)
    for offset in range(3):
        step = after(scene, offset).next_step
        stepped = step.before.theta - step.update.length * step.update.direction
        new = np.sign(stepped) * np.maximum(np.abs(stepped) - step.shrinkage, 0)
        assert after(scene, offset + 1).iterate.theta == approx(new, rel=1e-10, abs=0)
        assert step.parts(range(30)).gradients.sum(axis=0) == approx(step.update.data_part)


@pytest.mark.parametrize("n", [60, 1500])
def test_descent_converges_on_the_optimum_s_zeros(n):
    x, y = noisy(n)
    run, best = fit(x, y, 20_000, degree=2, l1=0.05, learning_rate=0.5), best_fit(x, y, degree=2, l1=0.05)
    assert run.stop_reason == "converged" and run.weights == approx(best.weights, abs=1e-3)
    assert ((run.weights == 0) == (best.weights == 0)).all() and not best.weights.all()


def test_a_rate_that_only_the_zero_weights_could_not_bear_is_not_called_too_large():
    x, y = noisy(60)
    frame = after(scene_of(x * 10, y, l1=50.0, learning_rate=2.0), 200)
    assert frame.stop_reason == "converged" and frame.optimum.stable_rate > 2


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if not method.has.l1])
def test_a_method_that_cannot_take_l1_says_so(method):
    frame = after(scene_of(*noisy(30), method=method, l1=0.1))
    said = verdict(frame)
    assert "cannot take the L1 penalty" in said.sentence and said.remedy.change(frame.scene).settings.l1_in_force
    assert not _fact(frame.scene.settings, "l1")
    with pytest.raises(InputError, match="cannot take an L1 penalty"):
        fit(*noisy(30), method=method, l1=0.1)


def test_a_batch_is_the_next_draws_however_the_run_is_cut():
    single, batched = (Run(scene_of(*noisy(30), method="sgd", batch_size=size).leg) for size in (1, 700))
    assert batched.method.rows_used(1).tolist() == [single.method.rows_used(k)[0] for k in range(700, 1400)]
    whole = batched.walk(batched.history.last, 150)
    assert (batched.walk(whole[37], 113).thetas == whole.thetas[37:]).all()


@pytest.mark.parametrize("penalty", PENALTIES[1:])
@pytest.mark.parametrize("method", [{}, {"method": "sgd"}, {"method": "sgd", "batch_size": 7}])
def test_the_script_repeats_the_run_and_finds_the_optimum(tmp_path, method, penalty):
    frame = after(scene_of(*noisy(40), start=[-2, 3, -1], learning_rate=0.02, **method, **penalty), 300)
    save_script(frame, tmp_path / "run.py")
    result = runpy.run_path(tmp_path / "run.py")
    assert result["theta"] == approx(frame.iterate.theta, rel=1e-9, abs=0)
    assert result["objective"](frame.optimum.theta) == approx(frame.optimum.objective)
    peer = result["scikit_learn"]()
    found = peer.coef_[0] if penalty.get("penalize_intercept") else np.r_[peer.intercept_, peer.coef_[0]]
    assert found == approx(frame.optimum.theta, abs=1e-5)
