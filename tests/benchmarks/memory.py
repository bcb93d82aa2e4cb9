"""Peak resident memory of the window, each case in a process of its own, beside a bare pyqtgraph window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PEAK = """import resource
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))"""
BARE = f"""
import sys, pyqtgraph as pg
pg.mkQApp(); plot = pg.PlotWidget(); plot.plot([1, 2]); plot.resize(1280, 720); plot.show(); pg.mkQApp().processEvents()
{PEAK}
"""
# The program itself, without the rig, for three seconds.
LAUNCHED = f"""
import os, sys, threading, main
def report():
    exec({PEAK!r})
    sys.stdout.flush()
    os._exit(0)
threading.Timer(3, report).start()
sys.argv[1:] = "--example", "overlapping"
main.main()
"""


def steps(window, rig):
    rig.load(window, 100, "separable", learning_rate=0.1)
    window.workspace.playback.set_speed(float("inf"))
    window.workspace.playback.play(10_000_000)
    while window.workspace.playback.playing:
        rig.spin(0.1)
    assert window.workspace.session.scene.step == 10_000_000


def edits(window, rig):
    rig.load(window, 100_000)
    for k in range(10_000):
        moves = (
            lambda data: data.added([0, 0], [1]),
            lambda data, k=k: data.moved(k, [1, 1]),
            lambda data, k=k: data.without([k]),
        )
        window.workspace.session.edit_points("Edit", moves[k % 3])
        rig.paint()


def table(window, rig):
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "million.csv")).open("w") as file:
            file.writelines(
                f"{k % 1009 / 7:.6f},{k % 997 / 3:.6f},{k % 1009 + k % 400 > 700:d}\n" for k in range(1_000_000)
            )
        window.workspace.documents.opener.open(path)
        rig.settle(window)
    assert len(window.workspace.session.scene.data) == 1_000_000


def degree_6(window, rig, example="overlapping"):
    rig.load(window, 1_000_000, example)
    window.workspace.session.edit_settings("Degree", degree=6)
    for clicks in (0, 1, 3):
        rig.quick_clicks(window, clicks)
        rig.settle(window)
        rig.play(window, float("inf"), 0.5)
    assert len(window.workspace.session.scene.data) == 1_000_004


CASES = {
    "After 10,000,000 steps": steps,
    "After 10,000 edits at 100,000 points": edits,
    "With a million-row CSV open": table,
    "A million points at degree 6, and four clicks": degree_6,
    "The same, from separable points": lambda window, rig: degree_6(window, rig, "separable"),
}


def main():
    if sys.argv[1:]:
        import rig

        CASES[sys.argv[1]](rig.open_window(), rig)
        print(rig.peak_megabytes())
        return
    # Measured before this process grows, since a child starts with its parent's peak.
    commands = ["-c", BARE], ["-c", LAUNCHED], *([__file__, name] for name in CASES)
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_DATA_HOME": home}
        bare, *peaks = (float(subprocess.check_output([sys.executable, *each], env=environment)) for each in commands)
    import rig

    names = "At the start, with an example", *CASES
    rows = [[name, f"{peak:.0f} MB", f"{peak / bare:.1f}"] for name, peak in zip(names, peaks, strict=True)]
    rig.table("Peak memory", ["When", "Logit Lab", f"Times a bare pyqtgraph window ({bare:.0f} MB)"], rows)


if __name__ == "__main__":
    main()
