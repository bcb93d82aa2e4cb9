"""What the benchmarks share: a real window at 1280x720, and ways to time it."""

import gc
import resource
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.scene import edits
from gui.application import application
from gui.files.sources import configured, example_scene
from gui.shell.window import Window

SIZES = (100, 10_000, 100_000, 1_000_000)


def open_window():
    application()
    window = Window(example_scene("overlapping"), Path(tempfile.mkdtemp()))
    window.resize(1280, 720)
    window.show()
    spin(0.4)
    gc.freeze()  # as the app does
    return window


def load(window, size, example="overlapping", view=None, share=None, decimals=None, **settings):
    """The rate is small, so that the run never stops by converging. Rounding to `decimals` makes ties."""
    scene = example_scene(example, size, share=share)
    if decimals is not None:
        scene = edits.with_points(scene, replace(scene.data, x=scene.data.x.round(decimals)))
    scene = configured(scene, {"learning_rate": 1e-4, **settings})
    window.workspace.playback.pause()
    window.workspace.session.load("Load", edits.with_view(scene, **(view or {})))
    settle(window)


def settle(window):
    paint()
    while not window.workspace.stage.settled or window.workspace.documents.busy:
        spin(0.002)
    paint()


def paint():
    for _ in range(2):  # the first pass may only post the request to repaint
        QApplication.processEvents()


def spin(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def quick_clicks(window, count):
    """On the canvas, a tenth of a second apart."""
    canvas = window.workspace.stage.plane.canvas
    for k in range(count):
        at = canvas.axes.rect.center() + QPointF(30 * k, 0)
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())
        spin(0.1)


def cost(act, repeats=60, clock=time.perf_counter):
    """Median milliseconds from doing something to having painted it."""
    times, schedulers = (
        [],
        [w.workspace.session.scheduler for w in QApplication.topLevelWidgets() if isinstance(w, Window)],
    )
    for k in range(repeats):
        began = clock()
        act(k)
        for scheduler in schedulers:  # a slow edit counts until it is on screen
            scheduler.catch_up()
        paint()
        times.append(clock() - began)
    return 1000 * statistics.median(times)


def longest_stall(start, finished):
    """Seconds until `finished()`, and the most milliseconds for which the window could not answer."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    start()
    spin(0.002)
    while not finished():
        spin(0.002)
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], 1000 * max(b - a for a, b in pairwise(ticks))


def play(window, speed, seconds, warm_up=0.3):
    """Frames a second, steps a second, and the longest gap between frames in milliseconds."""
    frames, session = [], window.workspace.session

    def note():
        frames.append((time.perf_counter(), session.scene.step))

    window.workspace.playback.set_speed(speed)
    window.workspace.playback.play()
    spin(warm_up)
    session.changed.connect(note)
    spin(seconds)
    session.changed.disconnect(note)
    window.workspace.playback.pause()
    (first, began), (last, ended) = frames[0], frames[-1]
    gap = max(frames[k + 1][0] - frames[k][0] for k in range(len(frames) - 1))
    return (len(frames) - 1) / (last - first), (ended - began) / (last - first), 1000 * gap


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def table(title, header, rows):
    print(f"\n### {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
