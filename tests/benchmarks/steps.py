"""Steps a second with the loss recorded: through --report, in the window, and in a loop on scikit-learn."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from rig import SIZES, load, open_window, play, table
from sklearn._loss.loss import HalfBinomialLoss
from sklearn.linear_model._linear_loss import LinearModelLoss

from core.scene.run import Run
from gui.files.scene_file import save_scene
from gui.files.sources import configured, example_scene
from gui.state.playback import FASTEST


def scikit_learn_rate(data, seconds=1.5):
    model, theta, losses = LinearModelLoss(HalfBinomialLoss(), fit_intercept=True), np.zeros(3), []
    x, y = np.ascontiguousarray(data.x), data.y.astype(float)
    began = time.perf_counter()
    while time.perf_counter() - began < seconds:
        for _ in range(10):
            loss, gradient = model.loss_gradient(theta, x, y)
            theta -= 1e-4 * gradient
            losses.append(loss)
    return len(losses) / (time.perf_counter() - began)


def report_rate(scene, steps):
    """The time of the steps alone: the same command with none is subtracted."""

    def seconds(count):
        began = time.perf_counter()
        command = [sys.executable, "main.py", str(path), "--report", "--steps", str(count)]
        assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["steps"] == count
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        save_scene(scene, path := Path(folder, "points.logit"))
        return steps / (min(seconds(steps), seconds(steps)) - min(seconds(0), seconds(0)))


def walking_rate(size, seconds=0.3, **settings):
    """The best of many walks, with no window."""
    run = Run(configured(example_scene("overlapping", size), {"learning_rate": 1e-5, **settings}).leg)
    count, times = max(4, min(2000, 2_000_000 // size)), []
    while sum(times) < seconds:
        began = time.perf_counter()
        run.walk(run.history.last, count)
        times.append(time.perf_counter() - began)
    return count / min(times)


def variants():
    """Each should run at half the rate of its plain method, or more."""
    cases = {
        "Gradient descent, L1": ("gd", {"l1": 0.01}),
        "Stochastic descent, L1": ("sgd", {"l1": 0.01}),
        "Stochastic descent, batches of 32": ("sgd", {"batch_size": 32}),
    }
    rows = []
    for name, (method, change) in cases.items():
        for size in SIZES:
            plain, varied = walking_rate(size, method=method), walking_rate(size, method=method, **change)
            rows.append([name, f"{size:,}", f"{plain:,.0f}", f"{varied:,.0f}", f"{varied / plain:.0%}"])
    table("L1 and batches", ["Variant", "Points", "Plain, steps/s", "Variant, steps/s", "Share"], rows)


def main():
    window, rows = open_window(), []
    for size in SIZES:
        load(window, size, learning_rate=1e-5)
        scene = window.workspace.session.scene
        theirs, ours = scikit_learn_rate(scene.data), report_rate(scene, 800_000_000 // (size + 700))
        frames, steps, gap = play(window, FASTEST, 3)
        rows.append(
            [
                f"{size:,}",
                f"{theirs:,.0f}",
                f"{ours:,.0f}",
                f"{ours / theirs:.1f}x",
                f"{steps / ours:.0%}",
                f"{frames:.0f}",
                f"{gap:.0f} ms",
            ]
        )
    header = [
        "Points",
        "scikit-learn, steps/s",
        "--report, steps/s",
        "Faster by",
        "Fastest playback",
        "Frames/s",
        "Longest frame",
    ]
    table("Steps", header, rows)
    variants()


if __name__ == "__main__":
    main()
