"""The least-squares fit, the contours and the surface are where the textbook puts them."""

from dataclasses import replace

import numpy as np
import pytest
from lecturer import pixels, showing
from marks import Picture, distances
from PySide6.QtCore import QPoint
from pytest import approx
from scipy.special import expit
from textbook import teach

from core.limits import InputError
from core.model.dataset import Dataset
from core.scene.scene import Scene, View
from gui.documents.exports import export
from gui.documents.painted.pictures import picture_writer
from gui.files.scene_file import decode, encode
from gui.theme import look

CURVED = {"degree": 2, "standardize": True, "l2": 0.05}


def stalks(picture):
    return [line for line in picture.all("line") if line.color in ("class_0", "class_1")]


@pytest.mark.parametrize("settings", [{"held_out": 0.3}, CURVED])
def test_the_least_squares_boundary_is_where_the_fit_equals_the_threshold(user, settings):
    book = teach(user, 9, **settings)
    user.session.adjust(threshold=0.4)
    user.menu("The least-squares fit")
    user.paint()
    picture, theta = Picture(user.canvas), np.linalg.lstsq(book.X, book.y * 1.0)[0]
    assert picture.legend["least squares"][0] == "bad"
    corners = np.vstack([line.points for line in picture.all("line", "bad")])
    assert book.scores(theta, corners) == approx(0.4, abs=1e-3)
    user.key("Alt+4")
    assert not Picture(user.canvas).all("line", "bad")


def test_with_one_feature_the_line_is_seen_to_leave_the_unit_interval(user):
    user.load("one-feature", view={"overlays": frozenset({"least-squares"})})
    picture, data = Picture(user.canvas), user.scene.data
    x, height = picture.named("least squares").points.T
    assert height == approx(np.polyval(np.polyfit(data.x[:, 0], data.y, 1), x))
    assert picture.low[1] < height.min() < 0 and 1 < height.max() < picture.high[1]
    user.key("T")
    assert "already is the curve" in user.message and not user.scene.view.surface


@pytest.mark.parametrize("settings", [{}, CURVED])
def test_each_contour_is_labelled_with_its_probability(user, settings):
    book = teach(user, 9, {"overlays": frozenset({"contours"})}, **settings)
    labels = [text for text in Picture(user.canvas).all("text", "text") if text.text.startswith("0.")]
    assert len(labels) >= 4
    for label in labels:
        assert expit(book.scores(user.scene.theta, label.points)) == approx(float(label.text), abs=0.03)


@pytest.mark.parametrize("settings", [{}, CURVED])
def test_stalks_join_the_points_to_the_surface_and_the_plane_cuts_it_at_the_boundary(user, settings):
    book = teach(user, 9, **settings)
    user.session.adjust(threshold=0.3)
    user.key("T", "Right")
    picture, order = Picture(user.canvas), np.argsort(book.labels, kind="stable")
    feet, tips = np.array([line.pixels for line in stalks(picture)]).transpose(1, 0, 2)
    assert np.array([marker.pixels[0] for marker in picture.markers])[order] == approx(feet, abs=1)
    # The camera is whatever linear map puts the points where they are.
    points = np.c_[np.ones(len(order)), book.points[order]]
    camera = np.linalg.lstsq(np.c_[points, book.labels[order]], feet)[0]
    assert np.c_[points, book.labels[order]] @ camera == approx(feet) and camera[3, 1] < -100
    assert np.c_[points, expit(book.scores(user.scene.theta))[order]] @ camera == approx(tips)
    cut = np.vstack([line.pixels for line in picture.all("line", "text")])
    places = (cut - camera[0] - 0.3 * camera[3]) @ np.linalg.inv(camera[1:3])
    assert expit(book.scores(user.scene.theta, places)) == approx(0.3, abs=0.01)


def test_edge_on_it_is_the_sigmoid_of_the_score_at_every_step(user):
    book = teach(user, 3)
    user.key("Shift+T")
    for _ in range(2):
        user.key("Right")
        picture, z = Picture(user.canvas), book.scores(user.scene.theta)
        across = np.polyfit(z, [marker.pixels[0, 0] for marker in picture.markers], 1)
        up = np.polyfit(book.labels * 1.0, [marker.pixels[0, 1] for marker in picture.markers], 1)
        wanted = np.c_[np.polyval(across, z), np.polyval(up, expit(z))]
        assert across[0] > 0 and distances(wanted, picture.named("p(").pixels).max() < 1.5
        ticks = [text for text in picture.all("text", "muted") if text.pixels[0, 1] > up[1] + 8]
        ticks = {float(t.text.replace("−", "-")): t.pixels[0, 0] for t in ticks}
        assert len(ticks) > 1 and np.polyval(across, list(ticks)) == approx(list(ticks.values()), abs=2)


def test_a_drag_turns_it_edits_nothing_and_is_saved(user, tmp_path):
    teach(user, 3, {"surface": True})
    data, middle = user.scene.data, user.canvas.axes.rect.center().toPoint()
    user.click(0, 0)
    user.key("Return", "Delete")
    user.drag_pixels(user.canvas.viewport(), middle, middle + QPoint(50, 25))
    assert user.scene.data is data and (user.scene.view.turn, user.scene.view.tilt) == approx((-5, 32))
    assert decode(encode(user.scene), "saved").view == user.scene.view
    picture_writer(user.stage, tmp_path / "surface.svg")()
    assert "threshold 0.5" in (tmp_path / "surface.svg").read_text("utf-8")
    with pytest.raises(InputError):
        replace(View(), tilt=-1)


def test_hiding_the_boundary_leaves_only_the_points(user):
    book = teach(user, 3, {"surface": True, "hidden": frozenset({"boundary"})})
    picture = Picture(user.canvas)
    assert len(picture.markers) == len(book.labels)
    assert not (stalks(picture) or picture.all("area") or picture.all("line", "text"))


def test_many_points_are_sampled_and_it_says_so(user):
    user.load("overlapping", size=5000, view={"surface": True})
    assert len(Picture(user.canvas).markers) == 400 and "400 of the 5,000" in user.stage.plane.facts.text()


def test_it_draws_whatever_the_scene(user):
    for scene in (Scene.of(Dataset.empty()), "worked-update", "badly-scaled", "overfitting", "overconfident"):
        user.load(scene, view={"surface": True, "overlays": frozenset({"least-squares", "contours"})})
        for threshold in (0.0, 1.0):
            user.session.adjust(threshold=threshold)
            user.key("Shift+T", "T", "T")
            user.canvas.grab()


def test_least_squares_on_many_points_follows_from_a_thread(user):
    user.load("overlapping", size=40_000)
    assert not user.frame.has_least_squares
    user.menu("The least-squares fit")
    user.settle()
    assert user.frame.has_least_squares and showing(pixels(user.canvas)[:300], look.colors.bad).sum() > 100


@pytest.mark.parametrize("ending", [".png", ".svg", ".pdf", ".gif"])
def test_the_surface_is_exported(user, tmp_path, ending):
    files = []
    for surface in (False, True):
        user.load("overlapping", 3, view={"surface": surface})
        export(user.frame, path := tmp_path / f"{surface}{ending}")
        files.append(path.read_bytes())
    assert abs(len(files[0]) - len(files[1])) > 500
    assert ending != ".svg" or (b"threshold 0.5" in files[1] and b"threshold 0.5" not in files[0])
