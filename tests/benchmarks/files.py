"""Each import and export from the window: how long it takes, and the longest that the window cannot answer."""

import tempfile
import time
from pathlib import Path

import numpy as np
from rig import SIZES, load, longest_stall, open_window, settle, table

from gui.files.script import save_script
from gui.files.spreadsheets import save_history, save_points


def write_tables(folder, size):
    """A clean one, and one with decimal commas, quoted words and missing values."""
    a, b, noise = np.random.default_rng(0).normal(size=(3, size))
    np.savetxt(folder / "clean.csv", np.column_stack([a, b, a + b > noise]), fmt=("%.6f", "%.6f", "%d"), delimiter=",")
    with (folder / "messy.csv").open("w") as file:
        for x1, x2, is_1 in zip(a, b, a + b > noise, strict=True):
            first = "NA" if x1 > 2.33 else f"{x1:.6f}"
            file.write(f'{first};{x2:.6f};"{"Yes" if is_1 else "no"}"\n'.replace(".", ","))


def measure(window, size, folder):
    opener, saver, exporter, results = (
        window.workspace.documents.opener,
        window.workspace.documents.saver,
        window.workspace.documents.exporter,
        {},
    )

    def timed(name, start):
        seconds, stall = longest_stall(start, lambda: not (window.workspace.documents.busy))
        assert "Cannot" not in window.workspace.toast.text()
        results[name] = f"{seconds:.2f} s ({stall:.0f})"
        settle(window)

    write_tables(folder, size)
    began = time.perf_counter()
    np.loadtxt(folder / "clean.csv", delimiter=",")
    results["`numpy.loadtxt` on the clean CSV"] = f"{time.perf_counter() - began:.2f} s"
    for kind in ("clean", "messy"):
        timed(f"Open a {kind} CSV", lambda kind=kind: opener.open(folder / f"{kind}.csv"))
        assert len(window.workspace.session.scene.data) > 0.95 * size
    load(window, size)
    window.workspace.session.go_to(100, 60)
    timed("Save a scene", lambda: saver.save_to(folder / "a.logit"))
    timed("Open a scene", lambda: opener.open(folder / "a.logit"))
    for kind in ("png", "svg", "pdf"):
        timed(kind.upper(), lambda kind=kind: exporter.save_picture(window.workspace.stage, folder / f"a.{kind}"))
    timed("GIF", lambda: exporter.save_animation(folder / "a.gif"))
    for name, writer in (("History", save_history), ("Points", save_points), ("Script", save_script)):
        timed(name, lambda writer=writer: exporter.write(writer, folder / "a.txt"))
    timed("Copy the step's table", exporter.copy_step_table)
    return results


def main():
    window = open_window()
    with tempfile.TemporaryDirectory() as folder:
        columns = [measure(window, size, Path(folder)) for size in SIZES]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    table("Files, 100 steps into a run (longest stall in ms)", ["Points", *(f"{size:,}" for size in SIZES)], rows)


if __name__ == "__main__":
    main()
