"""A frame's CPU time in real playback, beside matplotlib blitting the same picture. Each has a process of its own."""

import statistics
import subprocess
import sys
import time

import numpy as np
from PySide6.QtCore import Qt, QTimer
from rig import load, open_window, spin, table

from core.scene.trainer import Trainer
from gui.application import application
from gui.files.sources import example_scene

RATE, SECONDS, ROUNDS = 30, 10, 5
SIZES = (100, 10_000, 100_000)


def per_frame(frames_so_far):
    """Milliseconds of the whole process, all its threads and Qt's flushing to the screen included."""
    spin(1)
    first, began = frames_so_far(), time.process_time()
    spin(SECONDS)
    return 1000 * (time.process_time() - began) / (frames_so_far() - first)


def ours(size):
    window = open_window()
    load(window, size, learning_rate=0.1)
    window.workspace.playback.set_speed(RATE)
    window.workspace.playback.play()
    return per_frame(lambda: window.workspace.session.scene.step)


def theirs(size):
    """Shading, line and both curves are redrawn. It takes no step and has no readouts, which favours it."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure
    from scipy.special import expit

    application()
    trainer = Trainer(example_scene("overlapping", size))
    trainer.go_to(400)
    frame, drawn = trainer.frame, []

    canvas = FigureCanvasQTAgg(Figure(figsize=(12.8, 7.2), dpi=100, layout="tight"))
    axes = canvas.figure.subplot_mosaic("AB;AC", width_ratios=(54, 46))
    data, history = frame.scene.data, frame.history
    grid = np.linspace(-6, 6, 100)
    axes["A"].scatter(*data.x.T, c=data.y, s=12)
    shading = axes["A"].imshow(
        np.zeros((100, 100)), extent=(-6, 6, -6, 6), vmin=0, vmax=1, alpha=0.4, animated=True, aspect="auto"
    )
    (line,) = axes["A"].plot([-6, 6], [0, 0], lw=2.3, animated=True)
    curves = [axes[name].plot(history.values[:100, k], lw=2.2, animated=True)[0] for name, k in (("B", 0), ("C", 2))]
    canvas.show()
    spin(0.3)
    canvas.draw()
    background = canvas.copy_from_bbox(canvas.figure.bbox)

    def draw():
        drawn.append(k := len(drawn) % 100)
        b, w1, w2 = history.thetas[k]
        canvas.restore_region(background)
        shading.set_data(expit(b + w1 * grid + w2 * grid[::-1, None]))
        line.set_ydata([(-b + 6 * w1) / w2, (-b - 6 * w1) / w2])
        for curve, measure in zip(curves, (0, 2), strict=True):
            curve.set_data(np.arange(100), history.values[k : k + 100, measure])
        for artist in (shading, line, *curves):
            artist.axes.draw_artist(artist)
        canvas.blit(canvas.figure.bbox)

    timer = QTimer(interval=round(1000 / RATE), timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(draw)
    timer.start()
    return per_frame(lambda: len(drawn))


def measured(who, size):
    return float(subprocess.check_output([sys.executable, __file__, who, str(size)]))


def main():
    rows = []
    for size in SIZES:
        rounds = [(measured("ours", size), measured("theirs", size)) for _ in range(ROUNDS)]
        our, their = map(statistics.median, zip(*rounds, strict=True))
        rows.append([f"{size:,}", f"{our:.2f} ms", f"{their:.1f} ms", f"{their / our:.1f}x"])
    table("A frame in playback", ["Points", "Logit Lab", "Blitted matplotlib", "Cheaper by"], rows)


if __name__ == "__main__":
    if sys.argv[1:]:
        print({"ours": ours, "theirs": theirs}[sys.argv[1]](int(sys.argv[2])))
    else:
        main()
