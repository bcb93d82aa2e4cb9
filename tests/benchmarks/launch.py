"""From starting Python to the first paint, beside a bare pyqtgraph window; and 100 launches that close in mid-work."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig import table

from gui.words.language import codes

ON_FIRST_PAINT = """
import os, sys
from PySide6.QtCore import QTimer
import pyqtgraph as pg
paint, painted = pg.GraphicsView.paintEvent, []
def watched(view, event):
    paint(view, event)
    if not painted:
        painted.append(QTimer.singleShot(0, lambda: then(view.window())))
pg.GraphicsView.paintEvent = watched
then = lambda window: os._exit(0)
"""
BARE = "pg.mkQApp(); plot = pg.PlotWidget(); plot.plot([1, 2]); plot.resize(1280, 720); plot.show(); pg.exec()"
OURS = "import main; sys.exit(main.main())"
CLOSE_WHILE_BUSY = """
from pathlib import Path
def then(window, k=int(os.environ["LAUNCH"]), folder=Path(os.environ["XDG_DATA_HOME"])):
    from gui.files.spreadsheets import save_points
    window.workspace.session.show_tab(["training", "threshold", "step", "landscape"][k % 4])
    count = 1 if k % 3 else 20_000
    window.workspace.session.edit_points("Add", lambda data: data.added([[k / 50, 0]] * count, [1] * count))
    window.workspace.playback.toggle()
    [
        window.workspace.sweep.toggle,
        window.workspace.open_following_lesson,
        lambda: window.workspace.documents.exporter.save_animation(folder / "a.gif"),
        lambda: window.workspace.documents.exporter.write(save_points, folder / "a.csv"),
        lambda: window.workspace.documents.saver.save_to(folder / "a.logit"),
    ][k % 5]()
    QTimer.singleShot(k * 7 % 300, window.close)
"""


def launch(program, home, *arguments, number=0):
    began, environment = time.perf_counter(), os.environ | {"XDG_DATA_HOME": home, "LAUNCH": str(number)}
    done = subprocess.run(
        [sys.executable, "-c", ON_FIRST_PAINT + program, *arguments], env=environment, capture_output=True
    )
    return time.perf_counter() - began, done


def main():
    compileall.compile_dir("core", quiet=1)  # as pyqtgraph is, and as any second launch would find them
    compileall.compile_dir("gui", quiet=1)
    with tempfile.TemporaryDirectory() as home:
        rounds = [
            [launch(BARE, home), *(launch(OURS, home, "--language", code) for code in codes())] for _ in range(15)
        ]
        bare, *ours = (statistics.median(seconds for seconds, _ in each) for each in zip(*rounds, strict=True))
        options = "--example", "separable", "--speed", "max"
        ends = [launch(CLOSE_WHILE_BUSY + OURS, home, *options, number=k)[1] for k in range(100)]
        logged = "".join(path.read_text() for path in Path(home).rglob("errors.log"))
    clean = [done for done in ends if not (done.returncode or b"Error" in done.stderr)]
    row = [f"{bare:.2f} s", *(f"{each:.2f} s ({each / bare:.2f}x)" for each in ours), f"{len(clean)} of {len(ends)}"]
    table("Launch", ["Bare pyqtgraph", *codes(), "Clean exits while playing or exporting"], [row])
    assert not logged and clean == ends, logged + "".join(done.stderr.decode() for done in ends)


if __name__ == "__main__":
    main()
