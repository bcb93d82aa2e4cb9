"""Install, use and uninstall Windows' downloads under Wine: `python -m installer.checks.windows --help`."""

import argparse
import shlex
import subprocess
import tempfile
import zipfile
from pathlib import Path

from installer.checks.screen import expect, wait_for
from installer.checks.tour import Tour
from installer.project import download, workshop

_KEYS = (r"HKCU\Software\Classes\.logit", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\LogitLab")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", default="wine", metavar="COMMAND", help="runs an .exe (wine)")
    parser.add_argument("--prefix", type=Path, required=True, help="that Wine's prefix, which should be a spare one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.prefix / "drive_c", prefix="check") as scratch:
        check(shlex.split(options.wine), Path(scratch))


def check(wine: list[str], scratch: Path) -> None:
    drive = scratch.parent

    def spelled(path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(drive).parts])

    def registry(key: str) -> str:
        done = subprocess.run([*wine, "reg", "query", key], capture_output=True, text=True, errors="replace")
        return "" if done.returncode else done.stdout

    def tour(folder: Path) -> Tour:
        windowed, console = ([*wine, spelled(folder / name)] for name in ("Logit Lab.exe", "logit-lab.exe"))
        return Tour(windowed, console, work, spelled, pictures, to_last_type=("Tab", "End", "shift+Tab"))

    home, work, pictures = scratch / "Zoé Müller" / "Logit Lab", scratch / "My work", workshop("windows") / "check"
    work.mkdir()
    pictures.mkdir(parents=True, exist_ok=True)
    before = registry(r"HKCU\Environment")
    # NSIS takes all that follows /D= as the folder, and refuses the quotes that one argument would be given.
    install = [*wine, str(download("windows", "-setup.exe")), "/S", *f"/D={spelled(home)}".split(" ")]
    subprocess.run(install, check=True)
    (stale := home / "_internal" / "assets" / "icon.svg").write_text("an older version's")
    subprocess.run(install, check=True)
    expect(stale.read_text().startswith("<svg"), "installing again replaces the files")
    shortcuts = [*drive.glob("users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Logit Lab.lnk")]
    expect(shortcuts and all(map(registry, _KEYS)), "it has a Start menu entry, a file type and an uninstaller")
    expect(registry(r"HKCU\Environment").count(scratch.name) == 1, "it is on the PATH, once")
    tour(home).take()

    (mine := home / "my scene.logit").write_bytes((work / "trained.logit").read_bytes())
    subprocess.run([*wine, spelled(home / "Uninstall Logit Lab.exe"), "/S"], check=True)
    wait_for(lambda: not any(map(registry, _KEYS)), "the uninstaller")
    expect([*home.iterdir()] == [mine] and not shortcuts[0].exists(), "uninstalling leaves only the user's scene")
    expect(any(drive.glob("users/*/AppData/Local/logit-lab/preferences.ini")), "the preferences stay")
    expect(registry(r"HKCU\Environment").split() == before.split(), "the PATH is as it was")

    with zipfile.ZipFile(download("windows", ".zip")) as archive:
        archive.extractall(scratch / "Clé USB")
    portable = tour(stick := scratch / "Clé USB" / "Logit Lab")
    expect(portable.report("--example", "penguins", "--export", work / "a.png")["rows_used"], "the zip runs")
    next(stick.rglob("Qt6Core.dll")).unlink()
    portable.refusal("no-qt")
    print("Now look at the pictures in", pictures)


if __name__ == "__main__":
    main()
