"""While a point is dragged into the other class, how smooth the picture is and how far the line lags the best fit."""

import time

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from rig import load, open_window, paint, table

from gui.canvas.field import FlatField

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
MOVES = 60


def lag(frame, axes):
    """The most pixels between the ends of the boundary and those of the best fit's."""
    (ours,), (best,) = (FlatField(model, axes).lines(0) for model in (frame.model, frame.optimum.model))
    return np.linalg.norm(ours[[0, -1]] - best[[0, -1]], axis=1).max()


def measure(window, size):
    workspace = window.workspace
    session, canvas = workspace.session, workspace.stage.plane.canvas
    load(window, size, learning_rate=0.1)
    session.go_to(10**6, 10)
    workspace.playback.play()
    start = canvas.axes.point(*session.scene.data.x[0])
    way, times, lags = QPointF(canvas.axes.point(4, 3.5) - start), [], []
    QTest.mousePress(canvas.viewport(), LEFT, PLAIN, start.toPoint())
    for k in range(2, MOVES + 1):
        began = time.perf_counter()
        QTest.mouseMove(canvas.viewport(), (start + way * (k / MOVES)).toPoint())
        paint()
        times.append(time.perf_counter() - began)
        lags.append(lag(session.frame, canvas.axes))
    QTest.mouseRelease(canvas.viewport(), LEFT, PLAIN, (start + way).toPoint())
    return f"{1 / np.mean(times):.0f}", f"{max(lags):.1f}"


def main():
    window = open_window()
    rows = [[f"{size:,}", *measure(window, size)] for size in (60, 300, 1000)]
    table("Dragging a point while the run plays", ["Points", "Frames a second", "Largest lag, in px"], rows)


if __name__ == "__main__":
    main()
