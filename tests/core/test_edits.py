import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scenes import SIX, after, noisy, scene_of

from core.limits import InputError
from core.model.dataset import Dataset
from core.model.difference import Difference
from core.scene import edits
from core.scene.trainer import Trainer


@pytest.mark.parametrize("settings", [{}, {"standardize": True}, {"standardize": True, "degree": 3}])
def test_a_new_point_starts_a_leg_from_the_boundary_on_screen(settings):
    before = after(scene_of(*noisy(20), **settings), 30)
    then = after(edits.with_points(before.scene, before.scene.data.added([[9, 9]], [0])))
    assert (then.scene.step, then.scene.offset, then.scene.earlier[0].steps[-1]) == (30, 0, 30)
    assert then.model.coefficients == approx(before.model.coefficients)


@pytest.mark.parametrize(
    ("change", "step"),
    [({"learning_rate": 1}, 30), ({"l2": 1}, 30), ({"method": "sgd"}, 30), ({"penalize_intercept": True}, 30),
     ({"degree": 2}, 0), ({"standardize": True}, 0), ({"sum": True}, 0), ({"held_out": 0.2}, 0)],
)  # fmt: skip
def test_which_settings_carry_on_and_which_restart(change, step):
    assert edits.with_settings(after(scene_of(*noisy(20)), 30).scene, **change).step == step


def test_any_edit_after_divergence_restarts():
    scene = after(scene_of(*SIX, learning_rate=1, l2=10), 5000).scene
    assert edits.with_settings(scene, l2=0.1).theta.tolist() == [0, 0]


def test_raising_the_degree_standardizes_and_keeps_a_given_start_line():
    scene = edits.with_settings(scene_of(*noisy(20), start=[1, 2, 3]), degree=2)
    assert scene.settings.standardize
    assert after(scene).model.coefficients == approx([1, 2, 3, 0, 0, 0])


def test_terms_past_the_limit_are_refused():
    with pytest.raises(InputError, match="degree 6"):
        edits.with_settings(scene_of([[1e20], [2e20]], [0, 1]), degree=6)


def test_pinned_runs_stay_still_until_a_restart_and_then_race():
    slow = after(scene_of(*noisy(20), learning_rate=0.01), 50)
    fast = after(edits.with_settings(edits.pinned(slow.scene), learning_rate=1), 10).scene
    assert fast.pins[0].iterate.offset == 50
    race = Trainer(edits.restarted(fast))
    race.go_to(50)
    assert race.frame.scene.pins[0].iterate.theta.tolist() == slow.iterate.theta.tolist()


@given(st.integers(0, 99), st.floats(0.05, 0.9))
def test_held_out_points_are_stratified_and_never_reshuffled(seed, share):
    data = Dataset.of(*noisy(90, seed))
    held = data.held_out(share, seed)
    for label in (False, True):
        assert abs(held[data.y == label].sum() - share * (data.y == label).sum()) <= 1
    assert (data.added([[0, 0]], [1]).held_out(share, seed)[:-1] == held).all()
    assert (data.without([3]).held_out(share, seed) == np.delete(held, 3)).all()
    assert (data.flipped(5).held_out(share, seed) == held).all()


def test_held_out_points_neither_train_nor_standardize():
    x, y = noisy(60)
    split = after(scene_of(x, y, held_out=0.3, standardize=True), 40)
    kept = ~split.held_out
    alone = after(scene_of(x[kept], y[kept], standardize=True), 40)
    assert split.model.coefficients == approx(alone.model.coefficients)
    z = alone.model.scores(x[~kept])
    assert split.iterate.measures[3] == approx(np.logaddexp(0, np.where(y[~kept], -z, z)).mean())


@pytest.mark.parametrize(
    ("edit", "rows"),
    [
        (lambda d: d.added([[1, 2]], [1]), 0),
        (lambda d: d.moved(7, [0, 0]), 1),
        (lambda d: d.flipped(7), 1),
        (lambda d: d.without([0, 500, 999]), 3),
        (lambda d: Dataset.of([[1]], [0], ("other",)), 1000),
        (lambda d: Dataset.empty(), 1000),
    ],
)
def test_a_difference_holds_only_what_changed_and_gives_the_rest_back(edit, rows):
    before = Dataset.of(*noisy(1000))
    difference = Difference.between(edit(before), before)
    back = difference.applied_to(edit(before))
    assert len(difference.points) == rows
    assert all(np.array_equal(getattr(back, part), getattr(before, part)) for part in ("x", "y", "tickets"))
    assert back.feature_names == before.feature_names
