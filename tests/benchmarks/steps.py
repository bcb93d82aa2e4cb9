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

from gui.files.scene_file import save_scene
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


if __name__ == "__main__":
    main()
