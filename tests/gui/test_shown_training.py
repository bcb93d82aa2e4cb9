"""The Training tab's curves, read against their own axes' labels, are the textbook's."""

import numpy as np
import pytest
from lecturer import on_screen, read
from marks import Picture
from pytest import approx
from sklearn.svm import SVC
from textbook import Textbook, apart, figures, lopsided, numbers, teach


def pictures(user):
    return Picture(user.tab.loss_plot), Picture(user.tab.norm_plot)


def place(picture, steps, log=True):
    """Where the step axis's labels put these steps. Its log scale is that of 1 + t."""
    warp = np.log1p if log else np.asarray
    written = [read(text.replace("10⁴", "10000")) for text in picture.x_ticks]
    unit = max(picture.x_ticks.values()) / warp(max(written))
    assert len(written) > 2 and unit * warp(written) == approx(list(picture.x_ticks.values()))
    return unit * warp(steps)


def assert_curve(picture, line, values, log=True):
    across = place(picture, np.arange(len(values)), log)
    assert picture.apart(line, across, values) < 0.7
    assert picture.holds(np.column_stack([across, values])).all()
    assert picture.one("dot", line.color).at == approx((across[-1], values[-1]))


def norms(path):
    return np.linalg.norm(path[:, 1:], axis=1)


@pytest.mark.parametrize(
    ("settings", "log", "titles"),
    [
        ({}, True, ("Loss", "Weight norm ‖w‖")),
        ({"standardize": True, "penalize_intercept": True}, False, ("Loss", "Standardized ‖w‖")),
        ({"sum": True, "learning_rate": 0.01}, True, ("Loss (sum)", "Weight norm ‖w‖")),
    ],
)
def test_each_curve_level_and_number(user, settings, log, titles):
    book = teach(user, 40, {"log_steps": log}, l2=0.3, held_out=0.3, **settings)
    tab, path, best, (loss, norm) = user.tab, book.path(40), book.optimum(), pictures(user)
    curves = {
        "with penalty": [book.objective(theta) for theta in path],
        "loss alone": [book.loss(theta) for theta in path],
        "held out": [book.loss(theta, held=True) for theta in path],
    }
    for name, values in curves.items():
        assert_curve(loss, loss.named(name), values, log)
    assert_curve(norm, norm.one("line", "accent"), norms(path), log)
    for picture, level in ((loss, book.objective(best)), (norm, np.linalg.norm(best[1:]))):
        assert picture.named("optimum").points[:, 1] == approx(level)
        assert numbers(picture.entry("optimum"), "optimum #") == figures([level], 4)
        assert [read(text) for text in picture.y_ticks] == approx(list(picture.y_ticks.values()))
    shown = numbers(f"{tab.loss.text()} {tab.others.text()} {tab.norm.text()}", "# loss alone # held out # #")
    assert shown == figures([*(values[-1] for values in curves.values()), norms(path)[-1]], 4)
    assert (tab.loss_title.text(), tab.norm_title.text()) == (titles[0] + " + penalty", titles[1])
    assert loss.named("with penalty").size > loss.named("loss alone").size
    assert norm.texts == ["step (log scale)" if log else "step"]


def test_the_curves_end_at_the_playhead_after_going_back(user):
    book = teach(user, 40)
    user.key(*["Left"] * 15)
    loss, _ = pictures(user)
    assert_curve(loss, loss.one("line", "accent"), [book.loss(theta) for theta in book.path(25)])
    assert user.workspace.transport.step.text() == "step 25"


def test_the_log_loss_axis_is_in_powers_of_ten_and_leaves_the_norm_alone(user):
    book = teach(user, 6, points=apart(), method="newton", l2=1e-4)
    user.key("Shift+L")
    (loss, norm), path = pictures(user), book.path(6)
    assert_curve(loss, loss.named("with penalty"), np.log10([book.objective(theta) for theta in path]))
    assert loss.named("optimum").points[:, 1] == approx(np.log10(book.objective(book.optimum())))
    assert len(loss.y_ticks) > 2 and np.log10([read(text) for text in loss.y_ticks]) == approx([*loss.y_ticks.values()])
    assert_curve(norm, norm.one("line", "accent"), norms(path))


def test_the_perceptron_s_curve_counts_mistakes(user):
    book = teach(user, 40, method="perceptron", held_out=0.3, l2=0.3)
    (loss, _), path = pictures(user), book.path(40)
    assert_curve(loss, loss.named("training"), [book.loss(theta) for theta in path])
    assert_curve(loss, loss.named("held out"), [book.loss(theta, held=True) for theta in path])
    assert set(loss.legend) == {"training", "held out"} and read(user.tab.loss.text()) == book.loss(path[-1])


def test_the_growth_guide_rises_with_ln_t_at_the_max_margin_s_norm(user):
    book = teach(user, 2000, points=apart(), learning_rate=0.5)
    user.menu("The norm's growth in ln t")
    machine = SVC(kernel="linear", C=1e8, tol=1e-9).fit(np.vstack([book.X, -book.X]), np.append(book.y, ~book.y))
    (_, norm), slope = pictures(user), np.linalg.norm(machine.coef_[0, 1:])
    assert numbers(norm.entry("theory"), "theory: # ln t + constant") == figures([slope], 3)
    across, heights = norm.named("theory").points.T
    steps = np.expm1(across / place(norm, np.e - 1))
    assert heights == approx(norms(book.path(2000))[-1] + slope * np.log(steps / 2000), abs=0.01)
    assert steps.min() < 1000 and steps.max() >= 2000
    user.type(user.workspace.toolbar.penalty.box, "0.1")
    assert not any(text.startswith("theory") for text in Picture(user.tab.norm_plot).legend)


def test_the_leg_before_keeps_its_shape_left_of_the_edit(user):
    books = [teach(user, 12)]
    for rate, steps in ((0.4, 5), (0.03, 8)):
        books.append(Textbook(lopsided(), user.scene.theta, learning_rate=rate))
        user.type(user.workspace.toolbar.rate.box, str(rate))
        user.key(*["Right"] * steps)
    paths = [book.path(steps) for book, steps in zip(books, (12, 5, 8), strict=True)]
    losses = [[books[0].loss(theta) for theta in path] for path in paths]
    for picture, legs in zip(pictures(user), (losses, [norms(path) for path in paths]), strict=True):
        assert_curve(picture, picture.one("line", "accent"), legs[-1])
        left = picture.low[0]
        for line, values in zip(picture.all("line", "blend"), legs[-2:-1], strict=True):
            shares = np.log1p(np.arange(len(values))) / np.log(len(values))
            assert picture.apart(line, left + shares * (line.at[0] - left), values) < 0.7
            left = line.at[0]
        assert left == approx(0, abs=1e-9) and picture.label("earlier").at[0] < 0
    assert "steps since the edit at step 17 (log scale)" in picture.texts and "+10" in picture.x_ticks


def test_a_pinned_run_has_its_own_curves_still_and_racing(user):
    pinned = teach(user, 30, l2=0.2)
    user.key("P")
    user.type(user.workspace.toolbar.penalty.box, "0")
    for keys, steps in (([], 30), (["R", *["Right"] * 9], 9)):
        user.key(*keys)
        (loss, norm), path = pictures(user), pinned.path(steps)
        assert_curve(loss, line := loss.named("λ = 0.2"), [pinned.objective(theta) for theta in path])
        assert_curve(norm, norm.one("line", line.color), norms(path))
    own = Textbook(lopsided())
    assert_curve(loss, loss.named("λ = 0:"), [own.loss(theta) for theta in own.path(9)])


def test_pins_are_named_by_each_setting_that_differs(user):
    for before, change, names in (
        ({}, {"method": "newton"}, ["Newton's method", "Gradient descent"]),
        ({"method": "sgd"}, {"seed": 4}, ["seed 4", "seed 0"]),
        ({"l2": 0.1}, {"penalize_intercept": True}, ["b penalized", "b free"]),
        ({}, {"degree": 3}, ["degree 3, standardized", "degree 1, raw"]),
        ({}, {"sum": True}, ["sum", "mean"]),
        ({}, {"held_out": 0.25}, ["25% held out", "0% held out"]),
        ({}, {}, ["current run", "a run of 3 steps"]),
    ):
        teach(user, 3, **before)
        user.key("P")
        user.session.edit_settings("Change", **change)
        user.paint()
        legend = {style[0]: text for text, style in Picture(user.tab.loss_plot).legend.items()}
        assert [legend[color].split(":")[0].split(", from")[0] for color in ("accent", "series 0")] == names


def test_a_race_is_scaled_for_the_runs_that_settle_and_prints_each_value(user):
    teach(user, 0, learning_rate=5)
    user.type(user.workspace.toolbar.rate.box, "5")
    user.key("Shift+R", "Space")
    user.type(user.workspace.toolbar.rate.box, "0.1")
    user.key("R", *["Right"] * 30)
    calm, wild = Textbook(lopsided()), Textbook(lopsided(), learning_rate=50)
    loss, norm = pictures(user)
    assert norm.high[1] < 2 * norms(calm.path(30)).max() < norms(wild.path(30)).max()
    assert numbers(loss.entry("α = 0.1"), "α = 0.1: #") == figures([calm.loss(calm.path(30)[-1])], 3)
    assert any(text.endswith("↑") for text in norm.legend)


@pytest.mark.parametrize("settings", [{}, {"held_out": 0.3, "l2": 0.01}])
def test_late_in_a_run_the_screen_keeps_up_though_the_curves_are_seldom_drawn(user, settings):
    user.load("overlapping", 300, learning_rate=0.01, **settings)
    painted, plot = [], user.tab.loss_plot
    plot.add_layer(painted.append).setRect(plot.axes.rect)
    for _ in range(3):
        for _ in range(31):
            user.session.go_to(user.scene.offset + 1)
            user.paint()
        as_played = on_screen(user.window)
        user.session.adjust(threshold=0.5)  # draws everything afresh
        user.paint()
        assert np.abs(as_played - on_screen(user.window)).max() < 140  # half a pixel's shift of a dark line
    assert 8 < len(painted) < 70
