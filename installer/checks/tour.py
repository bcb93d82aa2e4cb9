"""What a lecturer does with a download, on any system. The screenshots are for a person to look at."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import openpyxl
from PIL import Image

from installer.checks.screen import enter, expect, photograph, press, type_line, wait_for, xdotool


@dataclass(frozen=True)
class Tour:
    """`windowed` and `console` start the two programs. `spelled` is a path as they see it."""

    windowed: list[str]
    console: list[str]
    work: Path
    spelled: Callable[[Path], str]
    pictures: Path
    to_last_type: tuple[str, ...] = ()  # keys for a Save dialog that adds its type's ending to any name

    def take(self) -> None:
        self.command_line()
        self.workbook()
        self.lesson()
        self.refusal("bad-file", self.spelled(self.work / "absent é.logit"))

    def run(self, *arguments: str | Path) -> str:
        words = [self.spelled(word) if isinstance(word, Path) else word for word in arguments]
        done = subprocess.run([*self.console, *words], capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise SystemExit(f"FAILED: {words}\n{done.stdout}{done.stderr}")
        return done.stdout

    def report(self, *arguments: str | Path) -> dict[str, object]:
        printed = self.run(*arguments, "--report")
        return dict(json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0])

    def command_line(self) -> None:
        """Reaches each library that is imported late."""
        table = self.work / "années.csv"
        table.write_text("durée;réussi\n1,5;échec\n2;échec\n3;succès\n4;échec\n5;succès\n", "cp1252")
        exports = [word for kind in ("png", "svg", "gif", "py") for word in ("--export", self.work / f"run.{kind}")]
        expect(self.report(table, "--steps", "3", *exports)["rows_used"] == 5, "a table in cp1252 is read")
        with Image.open(self.work / "run.gif") as film:
            expect(getattr(film, "n_frames", 0) == 4, "the GIF has a frame for each step")
        self.run("--lesson", "sigmoid", "--export", self.work / "slides.pdf", "--export", self.work / "page.html")
        expect("image/webp" in (self.work / "page.html").read_text("utf-8"), "the web page has its WebP pictures")
        self.read(self.work / "slides.pdf", "sigmoid")

    def workbook(self) -> None:
        book = openpyxl.Workbook()
        for row in [("Durée", "Réussi"), *((k / 4, int(k + 7 * (k % 3) > 26)) for k in range(40))]:
            book.active.append(row)
        book.save(path := self.work / "Résultats de mai.xlsx")
        program = subprocess.Popen([*self.windowed, self.spelled(path)])
        enter("de mai.*Logit Lab")
        press("space", then=3)
        press("space")
        photograph(self.pictures / "trained.png")
        self.save_through_dialog(["ctrl+s"], "Save", self.work / "trained.logit")
        self.save_through_dialog(["ctrl+e", "Return"], "Export picture", self.work / "figure.pdf")
        press("alt+h", "Up", "Return")
        enter("About Logit Lab")
        photograph(self.pictures / "about.png")
        press("Escape")
        press("ctrl+q")
        expect(program.wait(30) == 0, "the window closes cleanly")
        saved = self.report(self.work / "trained.logit", "--steps", "0")
        expect(saved["rows_used"] == 40 and saved["steps"], f"the workbook was trained for {saved['steps']} steps")
        self.read(self.work / "figure.pdf", "Durée")

    def save_through_dialog(self, keys: list[str], title: str, path: Path) -> None:
        for key in keys:
            press(key)
        enter(title)
        if path.suffix == ".pdf" and self.to_last_type:
            press(*self.to_last_type)
        type_line(self.spelled(path))
        wait_for(path.exists, path.name)
        enter("Logit Lab$")

    def lesson(self) -> None:
        program = subprocess.Popen([*self.windowed, "--lesson", "sigmoid"])
        window = enter("Logit Lab$")
        press("F5", then=2)
        press("Next", "Next", "Next", then=2)
        photograph(self.pictures / "presenting.png")
        screen = xdotool("getdisplaygeometry").replace(" ", "x")
        expect(screen in xdotool("getwindowgeometry", window), "the lesson fills the screen")
        press("Escape", "ctrl+q")
        expect(program.wait(30) == 0, "the lesson closes cleanly")

    def refusal(self, name: str, *arguments: str) -> None:
        program = subprocess.Popen([*self.windowed, *arguments])
        enter("^Logit Lab$")
        photograph(self.pictures / f"{name}.png")
        press("Return")
        expect(program.wait(30) != 0, f"{name} is told in a dialog")

    def read(self, pdf: Path, word: str) -> None:
        text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", "1280", pdf, self.pictures / pdf.stem])
        expect(word in text, f"{pdf.name} is readable")
