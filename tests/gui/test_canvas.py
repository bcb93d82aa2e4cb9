import numpy as np
import pytest
from lecturer import RIGHT, SHIFT, has_color_at, pixels, read, showing
from marks import Picture
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from pytest import approx
from scenes import SIX, scene_of
from scipy.special import expit

from gui.theme import look

ZEROS = [(-3, -1), (-2, -2.5), (-1, 0.5), (-3.5, 1.5), (1.5, 1)]
ONES = [(3, 1), (2, 2.5), (1, -0.5), (3.5, -1.5), (-0.5, -1)]


def draw(user):
    for zero, one in zip(ZEROS, ONES, strict=True):
        user.click(*zero)
        user.click(*one, RIGHT)


def test_click_play_and_find_the_boundary_and_both_curves(user):
    draw(user)
    assert user.scene.data.x[::2] == approx(np.array(ZEROS), abs=0.03)
    assert user.scene.data.y.tolist() == [False, True] * 5
    QTest.mouseMove(user.canvas.viewport(), QPoint(2, 2))  # or its reading would cover part of the line
    user.key("F", "Space")
    user.wait_until(lambda: not user.workspace.playback.playing)
    assert user.verdict.startswith("Converged")
    b, w1, w2 = user.frame.optimum.theta
    for y in (-3.5, -2, 2, 3.5):
        assert has_color_at(user.canvas, -(b + w2 * y) / w1, y, look.colors.text, reach=1)
        assert not has_color_at(user.canvas, -(b + w2 * y) / w1 + 0.2, y, look.colors.text, reach=1)
    for name, measure in (("loss_plot", 0), ("norm_plot", 2)):
        plot = user.window.findChild(QWidget, name)
        for step in (0, 3, 20, 150):
            place = np.log1p(step) / np.log1p(10 ** np.ceil(np.log10(user.scene.step)))
            assert has_color_at(plot, place, user.frame.history.values[step, measure], look.colors.accent)
    assert read(user.tab.loss.text()) == approx(user.frame.optimum.loss, rel=1e-3)


@pytest.mark.parametrize("degree", [1, 2])
def test_the_shade_is_linear_in_the_probability(user, degree):
    user.load(scene_of([[4, 4]], [1], start=[0.3, 0.8, -0.4], degree=degree))
    picture = pixels(user.canvas)
    for x, y in ((-3, 0), (-1.2, 0), (1.5, -1), (4, -2)):
        p = expit(0.3 + 0.8 * x - 0.4 * y)
        full = np.array([int(look.colors.shades[int(p > 0.5)][k : k + 2], 16) for k in (1, 3, 5)])
        at = user.spot(x, y)
        assert picture[at.y(), at.x()] == approx(255 + (full - 255) * abs(2 * p - 1), abs=3)


@pytest.mark.parametrize(
    ("start", "on_line"), [([-1, 1, 0], (1, 1.2)), ([2, 0, 1], (1.2, -2)), ([0, 1e9, 1e9], (1, -1))]
)
def test_the_boundary_at_any_angle(user, start, on_line):
    user.load(scene_of([[4, 4]], [1], start=start))
    assert has_color_at(user.canvas, *on_line, look.colors.text, reach=1)


def test_zero_weights_have_no_boundary(user):
    user.load(scene_of([[4, 4]], [1]))
    assert not showing(pixels(user.canvas)[60:-60, 80:-80], look.colors.text).any()


def test_a_curved_boundary_is_where_the_score_meets_the_threshold(user):
    user.load(scene_of([[4, 4]], [1], start=[-4, 0, 0, 1, 0, 1], degree=2))
    user.session.adjust(threshold=float(expit(5)))
    user.paint()
    assert all(has_color_at(user.canvas, 3 * np.cos(a), 3 * np.sin(a), look.colors.text, reach=1) for a in range(6))


def test_classes_differ_in_colour_and_mistakes_are_ringed(user):
    user.load(scene_of([[-2, 0], [2, 0], [3, 3]], [0, 1, 0], start=[0, 1, 0]))
    assert has_color_at(user.canvas, -2, 0, look.colors.class_0) and has_color_at(
        user.canvas, 2, 0, look.colors.class_1
    )
    picture = pixels(user.canvas)
    ringed = [
        showing(picture[at.y() - 14 : at.y() + 14, at.x() - 14 : at.x() + 14], look.colors.text, 60).any()
        for at in (user.spot(2, 0), user.spot(3, 3))
    ]
    assert ringed == [False, True]


def test_one_feature_is_drawn_under_its_s_curve(user):
    user.load(scene_of(*SIX), 300, view={"bounds": None})
    b, w = user.scene.theta
    assert all(has_color_at(user.canvas, x, expit(b + w * x), look.colors.accent) for x in (1.5, 4.5, 5.5))
    assert has_color_at(user.canvas, 3, 1, look.colors.class_1)
    user.click(2.5, 0.5, RIGHT)
    assert user.scene.data.x[-1] == approx([2.5], abs=0.02)


def test_many_points_are_a_density(user):
    user.load("overlapping", size=50_000)
    assert has_color_at(user.canvas, 2, 1.5, look.colors.class_1) and has_color_at(
        user.canvas, -2, -1.5, look.colors.class_0
    )
    assert user.verdict.startswith("The classes overlap")


def test_dragging_a_point_across_flips_the_verdict_at_once_and_is_one_undo_step(user):
    user.load("separable", 50)
    before, seen = user.scene, []
    start = user.spot(*before.data.x[0])
    user.drag_pixels(
        user.canvas.viewport(), start, user.spot(4.5, 3.5), moves=8, midway=lambda: seen.append(user.verdict)
    )
    assert user.scene.data.x[0] == approx([4.5, 3.5], abs=0.04)
    assert seen[0].startswith("The classes overlap")
    assert has_color_at(user.canvas, 4.5, 3.5, look.colors.class_0)
    assert (user.scene.step, len(user.scene.earlier)) == (50, 1)
    user.key("Ctrl+Z")
    assert user.verdict.startswith("Separable")
    assert (user.scene.data.x == before.data.x).all() and (user.scene.theta == before.theta).all()
    user.key("Ctrl+Shift+Z")
    assert user.scene.data.x[0] == approx([4.5, 3.5], abs=0.04)


def test_a_drag_while_playing_is_one_leg(user):
    user.load("overlapping", 20)
    user.drag_pixels(
        user.canvas.viewport(), user.spot(*user.scene.data.x[0]), user.spot(4, 4), midway=lambda: user.session.go_to(2)
    )
    assert (user.scene.leg.first_step, user.scene.step, len(user.scene.earlier)) == (20, 22, 1)


def test_spray_erase_flip_and_clear_each_undo_in_one_step(user):
    user.key("1", "S")
    user.drag((-3, 0), (3, 0))
    sprayed = len(user.scene.data)
    assert sprayed >= 8 and user.scene.data.y.all()
    user.key("S")
    user.click(*user.scene.data.x[-1], held=SHIFT)
    assert user.scene.data.y.sum() == sprayed - 1
    user.press(user.workspace.toolbar.tools["erase"])
    user.drag(user.scene.data.x[0], user.scene.data.x[-1])
    left = len(user.scene.data)
    assert left <= sprayed - 2
    user.press(user.workspace.toolbar.clear)
    states = []
    for _ in range(4):
        user.key("Ctrl+Z")
        states.append(len(user.scene.data))
    assert states == [left, sprayed, sprayed, 0]


def test_pan_zoom_and_fit_keep_the_scales_equal(user):
    draw(user)
    user.drag((5, -4), (3, -3))
    assert user.canvas.axes.data_at(user.canvas.axes.rect.center()) == approx((2, -1), abs=0.05)
    at, height = QPointF(user.spot(1, 1)), user.canvas.axes.y.length
    wheel = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(user.canvas.viewport(), wheel)
    assert user.canvas.axes.y.length < height / 2
    assert user.canvas.axes.data_at(at) == approx((1, 1), abs=0.03)
    user.key("Home")
    axes = user.canvas.axes
    assert all(axes.rect.contains(axes.point(*point)) for point in ZEROS + ONES)
    assert axes.x.length / axes.rect.width() == approx(axes.y.length / axes.rect.height())
    assert len(user.scene.data) == 10


def test_the_line_slides_by_its_middle_and_turns_by_an_end(user):
    user.load(scene_of([[4, 4], [-4, 4]], [1, 0], start=[0, 2, 0]), 0)
    user.drag((0, 0), (1.5, 0))
    assert user.scene.theta == approx([-3, 2, 0], abs=0.06)
    user.drag((1.5, 3), (4.5, 0))
    assert user.scene.theta == approx([0, 0, -2], abs=0.06)
    assert user.scene.restart.weights == approx(user.scene.theta)


def test_the_hover_follows_the_training(user):
    user.load(scene_of([[2, -1]], [1]))
    QTest.mouseMove(user.canvas.viewport(), user.spot(2, -1))
    assert user.canvas.hover is not None
    user.paint()
    user.key("Right")
    reading = Picture(user.canvas).label("z = ")
    assert reading.text == "z = 0.3   odds 1.35 : 1   p = 0.574" and reading.at[1] < user.canvas.axes.y.low


def test_points_can_be_placed_moved_and_erased_from_the_keyboard(user):
    user.key(*["Ctrl+Shift+Right"] * 7, "Return", *["Ctrl+Shift+Up"] * 7, "Shift+Return")
    step = 14 * user.canvas.axes.x.length / user.canvas.axes.rect.width()
    assert user.scene.data.x == approx(np.array([[7, 0], [7, 7]]) * step, abs=0.02)
    assert user.scene.data.y.tolist() == [False, True]
    user.key("Alt+Left")
    assert user.scene.data.x[1] == approx(np.array([6, 7]) * step, abs=0.03)
    user.key("Delete")
    assert len(user.scene.data) == 1


@pytest.mark.parametrize(
    "overlay",
    [
        "The optimum's line",
        "The max-margin line",
        "The weight vector",
        "A trail of earlier boundaries",
        "Points sized by their pull |p − y|",
    ],
)
def test_overlays_are_off_at_first_and_each_draws_something(user, overlay):
    user.load("overlapping" if "optimum" in overlay else "separable", 12)
    plain = pixels(user.canvas)[:-70]
    user.menu(overlay)
    assert (pixels(user.canvas)[:-70] != plain).any(axis=-1).sum() > 300
    user.menu(overlay)
    assert (pixels(user.canvas)[:-70] == plain).all()
