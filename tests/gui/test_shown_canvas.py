"""Every line and mark on the canvas is where the textbook puts it."""

import numpy as np
import pytest
from lecturer import showing
from marks import Picture, distances, palette
from PySide6.QtGui import QColor
from pytest import approx
from scipy.special import expit, logit
from sklearn.svm import SVC
from textbook import START, Textbook, apart, figures, hollow, in_order, lopsided, markers_of, numbers, teach

CURVED = {"degree": 2, "standardize": True, "l2": 0.05}
PULL = "Points sized by their pull |p − y|"


def set_threshold(user, threshold):
    user.type(user.workspace.transport.threshold.box, str(threshold))


def scores_along(line, book, theta):
    assert np.ptp(line.pixels, axis=0).max() > 30
    return book.scores(theta, line.points)


def test_each_point_has_its_place_shape_and_colour_and_the_mistakes_have_rings(user):
    book = teach(user, 9, held_out=0.3)
    for threshold in (0.5, 0.3):
        set_threshold(user, threshold)
        picture = Picture(user.canvas)
        assert np.array([marker.at for marker in markers_of(user)]) == approx(book.points, abs=0.03)
        looks = [("triangle", "class_1") if label else ("circle", "class_0") for label in book.labels]
        assert [(marker.kind, marker.color) for marker in markers_of(user)] == looks
        wrong = (expit(book.scores(user.scene.theta)) >= threshold) != book.labels
        assert (
            in_order(picture.places("ring")) == approx(in_order(book.points[wrong]))
            and "misclassified" in picture.legend
        )


def test_the_axes_are_named_and_numbered_truly(user):
    teach(user, view={"bounds": (-3, 7, -6, 2)})
    picture = Picture(user.canvas)
    for ticks in (picture.x_ticks, picture.y_ticks):
        assert len(ticks) > 2 and [numbers(text, "#")[0] for text in ticks] == approx(list(ticks.values()))
    assert picture.label("x₁").at[1] < picture.low[1] and picture.label("x₂").at[0] < picture.low[0]
    assert picture.scale[0] == approx(-picture.scale[1])


@pytest.mark.parametrize("settings", [{}, {"standardize": True}, CURVED])
def test_the_boundary_the_half_line_the_band_between_and_the_optimum(user, settings):
    book = teach(user, 7, **settings)
    user.menu("The optimum's line")
    set_threshold(user, 0.7)
    picture, theta = Picture(user.canvas), user.scene.theta
    assert theta == approx(book.path(7)[-1])
    for name, weights, p in (("p = 0.7", theta, 0.7), ("p = 0.5", theta, 0.5), ("optimum", book.optimum(), 0.7)):
        lines = [line for line in picture.all("line") if line.style == picture.legend[name]]
        assert book.scores(weights, np.vstack([line.points for line in lines])) == approx(logit(p), abs=0.02)
    band = book.scores(theta, picture.one("area", "accent").points)
    assert (band.min(), band.max()) == approx((0, logit(0.7)), abs=0.01)


@pytest.mark.parametrize("settings", [{}, CURVED, {"method": "perceptron"}])
def test_the_shade_on_screen_is_the_probability(user, settings):
    book = teach(user, 4, **settings)
    picture, colors = Picture(user.canvas), palette()
    ends = np.array([QColor(colors[name]).getRgb()[:3] for name in ("shades 0", "paper", "shades 1")])
    places = np.mgrid[-4:4.1, -4:4.1].reshape(2, -1).T
    marks = picture.all("line circle triangle text")
    clear = np.min([distances(picture.to_pixels(places), mark.pixels) for mark in marks], axis=0) > 25
    assert clear.sum() > 30
    for place in places[clear]:
        (z,) = book.scores(user.scene.theta, place)
        p = z >= 0 if "method" in settings else expit(z)
        assert picture.rgb_at(*place) == approx([np.interp(p, (0, 0.5, 1), channel) for channel in ends.T], abs=4)


@pytest.mark.parametrize("settings", [{}, {"held_out": 0.4, "standardize": True}])
def test_the_max_margin_line_its_margins_and_its_support_points(user, settings):
    book = teach(user, 5, points=apart(), **settings)
    user.menu("The max-margin line")
    user.menu("The optimum's line")
    set_threshold(user, 0.7)
    # The intercept counts in the norm. Mirroring the points, 1 and all, makes an ordinary machine's own intercept 0.
    machine = SVC(kernel="linear", C=1e8, tol=1e-9).fit(np.vstack([book.X, -book.X]), np.append(book.y, ~book.y))
    picture, theta = Picture(user.canvas), machine.coef_[0]
    middle = picture.named("max margin")
    assert scores_along(middle, book, theta) == approx(0, abs=1e-3)
    margins = [scores_along(line, book, theta) for line in picture.all("line", "accent") if line is not middle]
    assert np.array(margins) == approx(np.array([[-1, -1], [1, 1]]), abs=1e-3)
    support = book.points[~book.held_out][np.unique(machine.support_ % len(book.y))]
    assert np.array(sorted(picture.places("dot", "blend").tolist())) == approx(np.array(sorted(support.tolist())))
    assert "no optimum exists" in picture.legend and not picture.all("line", "good")
    teach(user, view={"overlays": frozenset({"max-margin"})})
    picture = Picture(user.canvas)
    assert "no max-margin line" in picture.legend and not picture.all("line", "accent")


def test_the_weight_arrow_is_w_from_the_half_line_towards_class_1(user):
    for start, settings, to_scale in (
        ((0.4, -1.3, 2.1), {}, True),
        ((-0.8, 2.6, 0.9), {"standardize": True}, True),
        ((3, 14, -9), {}, False),
    ):
        book = teach(user, start=start, **settings)
        user.menu("The weight vector")
        set_threshold(user, 0.8)
        picture, w = Picture(user.canvas), np.diff(book.scores(book.start, [[1, 0], [0, 0], [0, 1]])) * (-1, 1)
        tail, tip = picture.one("arrow").points
        assert book.scores(book.start, tail) == approx(0, abs=1e-6)
        assert (tip - tail) / np.linalg.norm(tip - tail) == approx(w / np.linalg.norm(w))
        if to_scale:
            assert tip - tail == approx(w) and "w" in picture.texts
        else:
            shown = numbers(picture.label("w").text, "w, of length # (not to scale)")
            assert shown == figures([np.linalg.norm(w)], 3)


def test_the_trail_is_the_boundaries_of_earlier_steps_in_order(user):
    book = teach(user, 30, standardize=True)
    user.menu("A trail of earlier boundaries")
    set_threshold(user, 0.6)
    steps = []
    for line in Picture(user.canvas).all("line", "blend"):
        misses = np.abs(book.scores(book.path(30).T, line.points) - logit(0.6)).max(axis=0)
        assert misses.min() < 1e-6
        steps.append(misses.argmin())
    assert steps == sorted(set(steps)) and len(steps) > 6 and steps[0] == 0 and 15 < steps[-1] < 30


@pytest.mark.parametrize("method", ["gd", "perceptron"])
def test_a_point_grows_with_its_pull_and_one_held_out_has_none(user, method):
    book = teach(user, 3, held_out=0.3, method=method, learning_rate=0.4)
    plain = np.array([marker.size for marker in markers_of(user)])
    user.menu(PULL)
    for _ in range(2):
        pull = np.zeros(len(plain))
        pull[~book.held_out] = np.abs(book.errors(user.scene.theta))
        assert [marker.size for marker in markers_of(user)] == approx(plain * (0.5 + 1.9 * np.sqrt(pull)))
        user.key("Right")


def test_each_pin_keeps_its_own_boundary_under_its_own_name(user):
    teach(user, 12, learning_rate=0.02)
    for rate in ("0.5", "0.15"):
        user.key("P")
        user.type(user.workspace.toolbar.rate.box, rate)
        user.key("R", *["Right"] * 12)
    set_threshold(user, 0.7)
    picture = Picture(user.canvas)
    for name, rate in (("α = 0.15, p = 0.7", 0.15), ("α = 0.02", 0.02), ("α = 0.5", 0.5)):
        book = Textbook(lopsided(), learning_rate=rate)
        assert scores_along(picture.named(name), book, book.path(12)[-1]) == approx(logit(0.7))


@pytest.mark.parametrize(
    ("pinned", "current"),
    [
        ({"method": "perceptron"}, {"method": "gd"}),
        ({"method": "gd"}, {"method": "perceptron"}),
        (CURVED, {"degree": 1, "l2": 0.0}),
        ({"sum": True, "learning_rate": 0.01}, {"sum": False, "degree": 2}),
    ],
)
def test_a_pin_s_boundary_follows_its_own_settings_still_and_racing(user, pinned, current):
    book = teach(user, 6, **pinned)
    user.session.adjust(threshold=0.7)  # the perceptron has no box for it
    user.key("P")
    user.session.edit_settings("Change", **current)
    cut = 0 if book.method == "perceptron" else logit(0.7)
    still = 0 if "degree" in current else 6  # a new degree restarts every run
    for keys, steps in (([], still), (["R", *["Right"] * 4], 4)):
        user.key(*keys)
        user.settle()
        corners = np.vstack([line.points for line in Picture(user.canvas).all("line", "series 0")])
        assert book.scores(book.path(steps)[-1], corners) == approx(cut, abs=0.02)


@pytest.mark.parametrize("method", ["gd", "perceptron"])
def test_with_one_feature_the_label_is_the_height_and_the_s_curve_is_p(user, method):
    x, y = lopsided()
    book = teach(user, 2, points=(x[:, :1], y), start=(-0.9, 1.4), method=method)
    threshold = 0.3 if method == "gd" else 0.5
    if method == "gd":
        set_threshold(user, threshold)
    picture, (b, w) = Picture(user.canvas), user.scene.theta
    across = np.linspace(picture.low[0], picture.high[0], 900)
    heights = expit(b + w * across) if method == "gd" else b + w * across >= 0
    assert picture.apart(picture.one("line", "accent"), across, heights) < 1.2
    assert in_order(picture.places("circle triangle")) == approx(in_order(np.c_[book.points, y]), abs=0.01)
    assert picture.all("line", "text")[-1].points[:, 0] == approx((logit(threshold) - b) / w)
    assert picture.places("line", "muted")[:, 1] == approx([threshold] if method == "gd" else [])
    assert [float(text) for text in picture.y_ticks] == approx(list(picture.y_ticks.values()))


@pytest.mark.parametrize("method", ["sgd", "perceptron"])
def test_the_next_ring_is_on_the_point_that_the_step_then_uses(user, method):
    book = teach(user, 2, method=method, held_out=0.3)
    for _ in range(5):
        picture, theta = Picture(user.canvas), user.scene.theta
        ring = picture.one("ring", "accent")
        (row,) = np.flatnonzero(np.isclose(book.X[:, 1:], ring.at).all(axis=1))
        assert np.abs(picture.label("next").pixels - ring.pixels).max() < 35
        assert method == "sgd" or row == user.scene.step
        user.key("Right")
        assert user.scene.theta == approx(theta - 0.1 * book.step(theta, row)[2])


def test_the_chosen_point_is_ringed_and_numbered_from_one(user):
    book = teach(user, 2, view={"tab": "step"}, held_out=0.3)
    user.click(*book.points[16])
    picture = Picture(user.canvas)
    assert picture.one("ring", "accent").at == approx(book.points[16]) and "point 17" in picture.texts


def test_a_new_seed_holds_out_other_points_and_trains_on_the_rest(user):
    first = teach(user, held_out=0.3).held_out
    user.key("M")
    user.type(user.workspace.toolbar.popup.controls["seed"], "5")
    user.workspace.toolbar.popup.close()
    user.focus()
    user.key("Right", "Right")
    book = Textbook(lopsided(), START, hollow(user))
    assert (book.held_out != first).any() and user.scene.theta == approx(book.path(2)[-1])
    assert [book.held_out[book.labels == label].sum() for label in (0, 1)] == approx(
        0.3 * np.bincount(book.labels), abs=1
    )
    assert (teach(user, held_out=0.3, seed=5).held_out == book.held_out).all()


def test_a_density_has_each_class_where_its_points_are(user):
    rng, labels = np.random.default_rng(0), np.arange(10_500) % 3 == 0
    middles = np.array([(-2, 1), (3, -2.5)])
    teach(user, points=(middles[labels + 0] + 0.2 * rng.normal(size=(len(labels), 2)), labels))
    picture = Picture(user.canvas)
    for label, middle in enumerate(middles):
        rows, columns = np.nonzero(showing(picture.screen, palette()[f"class_{label}"], 40))
        assert (np.median(columns), np.median(rows)) == approx(picture.to_pixels(middle), abs=3)
