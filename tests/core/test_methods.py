"""The student's page is the code that trains, and a method needs no code outside its own file."""

import re
from itertools import repeat
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import after, noisy, scene_of

from core import logistic
from core.methods import METHODS, fused
from core.model.penalty import Penalty
from core.scene.examples import EXAMPLES
from core.scene.scene import Start

ROOT = Path(__file__).parents[2]


@given(st.integers(0, 99), st.integers(1, 40), st.sampled_from([0, 0.3]), st.booleans(), st.sampled_from([1, 30]))
def test_the_fused_loop_is_the_page_s_gradient(seed, n, l2, intercept, scale):
    x, y = noisy(n, seed)
    X, theta = np.c_[np.ones(n), x], scale * np.random.default_rng(seed).normal(size=3)
    blocks = [fused.signed_rows(X[k : k + 7], y[k : k + 7]) for k in range(0, n, 7)]
    penalty = Penalty.of(3, l2=l2, penalize_intercept=intercept)
    thetas, losses = fused.descend(theta, repeat(blocks, 3), 0.2, 1 / n, penalty, with_losses=True)
    for before, then, loss in zip(thetas[:-1], thetas[1:], losses, strict=True):
        step = logistic.gradient(X @ before, X, y) + l2 * before * [intercept, 1, 1]
        assert then == approx(before - 0.2 * step, rel=1e-12, abs=1e-14)
        assert loss == approx(logistic.loss(X @ before, y), rel=1e-12)


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if method.has.loss])
@pytest.mark.parametrize("formula", ["loss", "gradient"])
def test_nothing_trains_without_the_page(monkeypatch, method, formula):
    monkeypatch.setattr(logistic, formula, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        after(scene_of(*noisy(30), method=method), 3)


def test_no_code_outside_the_methods_names_one():
    names = "|".join([*(f'"{name}"' for name in METHODS), *(method.__name__ + r"[(,)]" for method in METHODS.values())])
    files = [path for top in ("core", "gui") for path in (ROOT / top).rglob("*.py") if path.parent.name != "methods"]
    naming = {path.name: found for path in files if (found := re.findall(names, path.read_text("utf-8")))}
    assert naming == {"settings.py": ['"gd"'], "places.py": ['"perceptron"']}  # the default, and a lesson's name


def test_the_random_streams_that_saved_scenes_rely_on_are_unchanged():
    scene = scene_of([[k] for k in range(12)], [0, 1] * 6, method="sgd", seed=3)
    assert [after(scene, step).point_in_use for step in (0, 1, 2, 1024)] == [9, 1, 2, 11]
    assert np.flatnonzero(scene.data.held_out(0.34, 3)).tolist() == [2, 3, 6, 7]
    assert Start("random").theta(scene.leg.problem) == approx([1.421654022, -0.48534177])


@pytest.mark.parametrize(
    ("example", "last_point", "sum_of_positive_rows"),
    [
        ("overlapping", [3.464910532, 1.347532884], 900),  # normal
        ("ring", [-2.920974893, -1.550243246], 2500),  # uniform, then normal
        ("overfitting", [1.642181262, 2.01024506], 2302),  # uniform, and logistic for the labels
    ],
)
def test_the_random_streams_that_lessons_draw_examples_from_are_unchanged(example, last_point, sum_of_positive_rows):
    """NumPy does not promise them, and a lesson saves only an example's name and seed."""
    data = EXAMPLES[example].scene(seed=3).data
    assert data.x[-1] == approx(last_point) and np.flatnonzero(data.y).sum() == sum_of_positive_rows
