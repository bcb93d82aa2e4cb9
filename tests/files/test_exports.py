import csv
import errno
import json
import os
import runpy

import numpy as np
import pytest
from pytest import approx
from scenes import YEARS, after, noisy, scene_of
from scipy.special import expit

from core.limits import InputError
from core.methods import METHODS
from core.model.dataset import Dataset
from core.scene import edits
from core.scene.scene import Scene
from gui.files import spreadsheets
from gui.files.disk import write_bytes
from gui.files.report import report
from gui.files.script import save_script
from gui.files.spreadsheets import save_history, save_points

AWKWARD = ("=1+1", '"; import os\n"""\\'), ("<b>x", "@SUM(1)")


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"l2": 0.05, "sum": True, "penalize_intercept": True},
        {"degree": 3, "standardize": True, "held_out": 0.2, "l2": 0.1},
    ],
)
def test_the_script_reproduces_the_run_and_its_scikit_learn_call_finds_the_optimum(tmp_path, method, settings):
    scene = after(scene_of(*noisy(40), start=[-2, 3, -1], method=method, learning_rate=0.02, **settings), 2).scene
    frame = after(edits.with_points(scene, scene.data.added([1, 2], [0])), 3 if method == "newton" else 1100)
    save_script(frame, tmp_path / "run.py")
    result = runpy.run_path(tmp_path / "run.py")
    assert [result["bias"], *result["weights"]] == approx(frame.model.coefficients, rel=1e-9)
    peer = result["scikit_learn"]()
    if frame.optimum:
        found = peer.coef_[0] if settings.get("penalize_intercept") else np.r_[peer.intercept_, peer.coef_[0]]
        assert found == approx(frame.optimum.theta, abs=1e-5)


def test_the_script_handles_one_point_and_a_constant_column(tmp_path):
    frame = after(scene_of([[2, -1]], [1], standardize=True), 5)
    save_script(frame, tmp_path / "run.py")
    assert runpy.run_path(tmp_path / "run.py")["bias"] == approx(frame.model.coefficients[0])


def test_names_stay_text_in_the_script_and_in_spreadsheets(tmp_path):
    frame = after(Scene.of_table(Dataset.of(*noisy(5), *AWKWARD)), 3)
    save_script(frame, tmp_path / "run.py")
    result = runpy.run_path(tmp_path / "run.py")
    assert (tuple(result["features"]), tuple(result["classes"])) == AWKWARD and "os" not in result
    save_points(frame, tmp_path / "points.csv")
    save_history(frame, tmp_path / "history.csv")
    points, history = rows_of(tmp_path / "points.csv"), rows_of(tmp_path / "history.csv")
    assert points[0][:2] == ["'=1+1", AWKWARD[0][1]]
    assert not any(cell.startswith(("=", "@", "+")) for row in points + history for cell in row)


def test_the_history_has_every_step_in_the_data_s_units(tmp_path):
    x, y = noisy(20)
    frame = after(scene_of(x * 50 + 300, y, standardize=True, learning_rate=0.001), 5000)
    save_history(frame, tmp_path / "history.csv")
    header, *rows = rows_of(tmp_path / "history.csv")
    table = np.array(rows, dtype=float)
    assert header == ["step", "loss", "objective", "standardized_weight_norm", "bias", "weight of x1", "weight of x2"]
    assert table[:, 0].tolist() == list(range(5001))
    z = table[4321, 4] + (x * 50 + 300) @ table[4321, 5:]
    assert table[4321, 1] == approx(np.logaddexp(0, np.where(y, -z, z)).mean())


def test_a_very_long_history_is_written_at_its_checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "EVERY_STEP", 2000)
    frame = after(scene_of(*noisy(20), learning_rate=0.001), 5001)
    save_history(frame, tmp_path / "history.csv")
    table = np.array(rows_of(tmp_path / "history.csv")[1:], dtype=float)
    assert table[-3:, 0].tolist() == [4992, 5000, 5001] and table[-1, 4:].tolist() == frame.iterate.theta.tolist()


def test_points_come_with_their_predictions(tmp_path):
    save_points(after(scene_of([[-1], [2]], [1, 1], start=[0, 1])), tmp_path / "points.csv")
    assert rows_of(tmp_path / "points.csv") == [
        ["x1", "class", "z", "p", "predicted"],
        ["-1.0", "Class 1", "-1.0", repr(float(expit(-1))), "Class 0"],
        ["2.0", "Class 1", "2.0", repr(float(expit(2))), "Class 1"],
    ]


def test_a_full_disk_harms_no_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "kept.csv").write_bytes(b"precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_history(after(scene_of(*noisy(5)), 3), path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"precious"]


@pytest.mark.parametrize("name", ["missing/a.csv", "file/a.csv", "folder"])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="Cannot write"):
        write_bytes(tmp_path / name, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")
def test_saving_keeps_a_file_s_permissions_and_follows_a_link(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_bytes(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize("offset", [0, 20_238_000])
def test_the_weights_of_years_and_dates_give_the_scores_back_in_every_export(tmp_path, offset):
    x = np.array(YEARS[0]) + offset
    frame = after(scene_of(x, YEARS[1], degree=5, standardize=True), 30)
    save_script(frame, tmp_path / "run.py")
    save_history(frame, tmp_path / "history.csv")
    script, (header, *_, last), found = (
        runpy.run_path(tmp_path / "run.py"),
        rows_of(tmp_path / "history.csv"),
        json.loads(report(frame)),
    )
    (origin,) = found["centred"]["origin"]
    assert found["bias"] is found["weights"] is None and script["origin"] == [origin]
    assert header[-1] == f"weight of (x1 − {origin:.0f})⁵"
    for bias, *weights in (
        [script["bias"], *script["weights"]],
        map(float, last[4:]),
        [found["centred"]["bias"], *found["centred"]["weights"]],
    ):
        assert np.polyval([*weights[::-1], bias], x[:, 0] - origin) == approx(frame.scores, abs=1e-7)
