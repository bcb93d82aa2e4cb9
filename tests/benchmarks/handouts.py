"""Each built-in lesson handed out from the window: the time, the longest stall, and the file's size."""

import tempfile
from functools import partial
from pathlib import Path

from rig import longest_stall, open_window, table

from gui.files.lessons.reader import open_lesson
from gui.files.places import LESSONS, lesson_path


def measure(exporter, save, lesson, path):
    seconds, stall = longest_stall(partial(save, lesson, path), lambda: not exporter.busy)
    return f"{seconds:.2f} s ({stall:.0f})", f"{path.stat().st_size / 1e6:.2f} MB"


def main():
    window, rows = open_window(), []
    exporter = window.workspace.documents.exporter
    with tempfile.TemporaryDirectory() as folder:
        for name in LESSONS:
            lesson = open_lesson(lesson_path(name))
            slides = measure(exporter, exporter.save_slides, lesson, Path(folder, f"{name}.pdf"))
            page = measure(exporter, exporter.save_web_page, lesson, Path(folder, f"{name}.html"))
            rows.append([name, len(lesson.cards), *slides, *page])
    header = ["Lesson", "Cards", "PDF (aim: 2 s)", "Size", "HTML (aim: 10 s)", "Size (aim: 5 MB)"]
    table("Handouts (longest stall in ms)", header, rows)


if __name__ == "__main__":
    main()
