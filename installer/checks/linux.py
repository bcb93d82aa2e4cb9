"""Use and time the Linux archive, as a plain user in a bare chroot: `python -m installer.checks.linux ROOT`."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from installer.checks.screen import expect, wait_for, window, xdotool
from installer.checks.tour import Tour
from installer.project import ROOT, download, workshop

_USER = 1000
_LAUNCHES = 9
_NOISE = 1.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="made by: debootstrap --variant=minbase bookworm ROOT")
    root = parser.parse_args().root.resolve()
    expect(not (root / "usr/share/fonts").exists() and not (root / "usr/bin/python3").exists(), "the system is bare")
    with tempfile.TemporaryDirectory(dir=root / "home", prefix="user") as home:
        check(root, Path(home))


def check(root: Path, home: Path) -> None:
    def spelled(path: Path) -> str:
        return str("/" / path.relative_to(root))

    variables = [f"HOME={spelled(home)}", f"DISPLAY={os.environ['DISPLAY']}", "LANG=C.UTF-8", "PATH=/usr/bin:/bin"]
    as_user = ["chroot", f"--userspec={_USER}:{_USER}", str(root), "env", "-i", *variables]
    work, apps, pictures = home / "My work", home / "Mes applis é", workshop("linux") / "check"
    pictures.mkdir(parents=True, exist_ok=True)
    shutil.chown(home, _USER, _USER)
    archive = Path(shutil.copy(download("linux", ".tar.gz"), home))
    subprocess.run([*as_user, "mkdir", spelled(work), spelled(apps)], check=True)
    subprocess.run([*as_user, "tar", "-xf", spelled(archive), "-C", spelled(apps)], check=True)
    (folder,) = apps.iterdir()
    subprocess.run([*as_user, spelled(folder / "add-to-menu")], check=True)
    entry = home / ".local/share/applications/logit-lab.desktop"
    expect(subprocess.run(["desktop-file-validate", entry]).returncode == 0, "the desktop entry is valid")
    windowed, console = ([*as_user, spelled(path)] for path in (folder / "Logit Lab", folder / "logit-lab"))
    Tour(windowed, console, work, spelled, pictures).take()
    subprocess.run([*as_user, spelled(folder / "add-to-menu"), "--remove"], check=True)
    expect(not entry.exists() and (work / "trained.logit").exists(), "leaving the menu leaves the user's work")

    # Both outside the chroot, so that they see the same fonts; and in turns, so that they share the machine's load.
    commands = [[str(folder / "Logit Lab")], [sys.executable, str(ROOT / "main.py")]]
    rounds = [[launch(command, home / "data") for command in commands] for _ in range(_LAUNCHES + 1)]
    packed, checkout = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    expect(packed <= checkout * _NOISE, f"the window is up in {packed:.2f} s, and the checkout's in {checkout:.2f} s")
    print("Now look at the pictures in", pictures)


def launch(command: list[str], data: Path) -> float:
    """Seconds until the window is on the screen."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | {"XDG_DATA_HOME": str(data)}) as program:
        window("^Logit Lab$")
        seconds = time.perf_counter() - start
        program.terminate()
    wait_for(lambda: not xdotool("search", "--onlyvisible", "--name", "^Logit Lab$"), "the window to close")
    return seconds


if __name__ == "__main__":
    main()
