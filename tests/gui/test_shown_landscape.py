"""The Landscape tab shows the textbook's objective, path and curvature."""

import numpy as np
import pytest
from lecturer import read
from marks import Picture, distances
from pytest import approx
from textbook import Textbook, figures, lopsided, numbers, teach

NAMES = ["b", "w₁", "w₂", "w₃", "w₄", "w₅"]
SLICED = {"tab": "landscape", "sliced": True, "hessian": True}
SLICES = [
    ({}, [1, 2]),
    ({"l2": 0.6, "penalize_intercept": True, "start": (2.5, -0.7, 0.9)}, [1, 2]),
    ({"l2": 5, "sum": True, "learning_rate": 0.004, "held_out": 0.3, "start": (0.4, -1.5, 0.9)}, [2, 0]),
    ({"l2": 0.4, "degree": 2, "standardize": True}, [4, 1]),
]


def show(user, settings, pair, steps=4):
    book = teach(user, steps, SLICED, **settings)
    for chooser, index in zip(user.tab.choosers, pair, strict=True):
        user.choose(chooser, NAMES[index])
    return book, Picture(user.tab.plot)


def check_contours(picture, book, theta, pair):
    def heights(places):
        thetas = np.tile(theta, (len(places), 1))
        thetas[:, pair] = places
        return np.array([book.objective(each) for each in thetas])

    rings = [ring for ring in picture.all("line", "blend") if picture.holds(ring.points).sum() > 10]
    along = [heights(ring.points[picture.holds(ring.points)][::4]) for ring in rings]
    levels = np.array([np.median(values) for values in along])
    gaps = -np.gradient(levels)
    assert len(rings) > 6 and (gaps > 0).all()
    assert all(np.ptp(values) < 0.25 * gap for values, gap in zip(along, gaps, strict=True))
    labels = [label for label in picture.all("text", "muted") if picture.holds(label.at)]
    assert len(labels) > 1
    for label in labels:
        k = np.argmin([distances(label.pixels, ring.pixels)[0] for ring in rings])
        assert read(label.text) == approx(levels[k], abs=0.15 * gaps[k])


def check_ellipse(picture, hessian, centre):
    steps = picture.named("Hessian").points - centre
    bends = np.einsum("ij,jk,ik->i", steps, hessian, steps)
    assert len(steps) > 12 and bends == approx(bends[0], rel=1e-6)


def check_arrow(picture, here, there):
    name = picture.entry("next step")
    (times,) = numbers(name, "next step × #") if "×" in name else (1,)
    assert picture.named(name).points == approx(np.array([here, here + times * (there - here)]))


@pytest.mark.parametrize(("settings", "pair"), SLICES)
def test_the_contours_the_path_the_next_step_the_ellipse_and_the_optimum(user, settings, pair):
    book, picture = show(user, settings, pair)
    *path, following = book.path(5)
    theta, path, best = path[-1], np.array(path)[:, pair], book.optimum()
    check_contours(picture, book, theta, pair)
    assert picture.apart(picture.one("line", "text"), *path.T) < 0.5
    assert picture.one("dot", "text").at == approx(theta[pair])
    check_arrow(picture, theta[pair], following[pair])
    check_ellipse(picture, book.hessian(theta)[np.ix_(pair, pair)], theta[pair])
    assert [arm.points.mean(axis=0) for arm in picture.all("line", "good")] == [approx(best[pair])] * 2
    assert picture.holds(np.vstack([path, best[pair]])).all()
    for ticks in (picture.x_ticks, picture.y_ticks):
        assert len(ticks) > 1 and [read(text) for text in ticks] == approx(list(ticks.values()), abs=1e-9)
    across, up = picture.label(NAMES[pair[0]]), picture.label(NAMES[pair[1]])
    assert across.at[1] < picture.low[1] and up.at[0] < picture.low[0]
    assert ("standardized" in across.text) == ("standardize" in settings)
    if len(theta) == 3:
        (held,) = {0, 1, 2} - {*pair}
        assert numbers(user.tab.fixed.text(), f"a slice: {NAMES[held]} held at #") == figures([theta[held]], 4)
        assert numbers(picture.label("optimum").text, f"optimum, at {NAMES[held]} = #") == figures([best[held]], 3)
    else:
        assert user.tab.fixed.text() == "a slice: others as at step 4" and "optimum, off this slice" in picture.texts


@pytest.mark.parametrize(("settings", "pair"), SLICES[1:])
def test_the_hessian_its_eigenvalues_and_its_condition_number(user, settings, pair):
    book, _ = show(user, settings, pair)
    hessian = book.hessian(user.scene.theta)
    values = np.linalg.svd(hessian, compute_uv=False)
    if len(values) == 3:
        order, form = [0, 1, 2], "H = # # # # # # # # # in the order b, w₁, w₂ eigenvalues #, #, #"
    else:
        order, form = pair, "H = # # # # in the order w₄, w₁ (a part of H) eigenvalues #, …, #"
        values = values[[0, -1]]
    wanted = [hessian[np.ix_(order, order)].ravel(), values, np.linalg.cond(hessian)]
    assert numbers(user.tab.curvature.accessibleDescription(), form + " condition number #") == figures(wanted, 3)


def test_the_slice_moves_with_the_held_weight_until_the_optimum_is_in_it(user):
    book, _ = show(user, {"method": "newton", "l2": 0.2}, [1, 2], steps=0)
    check_arrow(Picture(user.tab.plot), *book.path(1)[:, 1:])
    user.key(*["Right"] * 8)
    picture = Picture(user.tab.plot)
    check_contours(picture, book, book.optimum(), [1, 2])
    assert "optimum" in picture.texts and not picture.all("arrow")


def test_a_pinned_run_has_its_own_path(user):
    book, _ = show(user, {"learning_rate": 0.5}, [2, 0])
    user.key("P")
    user.type(user.workspace.toolbar.rate.box, "0.05")
    user.key("R", *["Right"] * 6)
    picture = Picture(user.tab.plot)
    for color, path in (("series 0", book.path(6)), ("text", Textbook(lopsided(), learning_rate=0.05).path(6))):
        assert picture.apart(picture.one("line", color), path[:, 2], path[:, 0]) < 0.5
        assert picture.one("dot", color).at == approx(path[-1, [2, 0]])


def test_the_contours_follow_a_new_penalty_and_a_new_point(user):
    show(user, {}, [1, 2])
    user.type(user.workspace.toolbar.penalty.box, "0.7")
    for _ in range(2):
        book = Textbook((user.scene.data.x, user.scene.data.y), l2=0.7)
        check_contours(Picture(user.tab.plot), book, user.scene.theta, [1, 2])
        user.click(4.5, -4)


def test_a_landscape_that_is_surveyed_in_the_background_is_as_true(user):
    book = teach(user, 2, SLICED, lopsided(1300), l2=0.3, penalize_intercept=True)
    check_contours(Picture(user.tab.plot), book, book.path(2)[-1], [1, 2])


def test_by_default_it_is_a_profile_that_stands_still_with_the_optimum_at_its_bottom(user):
    book = teach(user, 4, {"tab": "landscape"}, l2=0.1)
    first, best = user.tab.plot.landscape, book.optimum()
    assert user.tab.fixed.text() == "a profile: b at its best everywhere" and not user.tab.curvature.isVisible()
    user.key("Right")
    picture = Picture(user.tab.plot)
    assert user.tab.plot.landscape is first and "Hessian" not in picture.legend
    assert picture.all("line", "blend")[-1].points.mean(axis=0) == approx(best[1:], abs=0.03)
    user.press(user.tab.hessian)
    assert "condition number" in user.tab.curvature.accessibleDescription()
    assert user.tab.plot.landscape.hessian == approx(book.hessian(user.scene.theta))


def test_a_step_too_small_to_see_has_no_arrow(user):
    teach(user, 1, {"tab": "landscape"}, learning_rate=1e-7)
    assert not Picture(user.tab.plot).all("arrow")
