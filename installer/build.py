"""Build this system's downloads into dist/: `./run package`, or on Windows `py installer\\build.py`."""

import argparse
import shlex
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

sys.path.insert(0, str(Path(__file__).absolute().parents[1]))

from installer import archives, nsis
from installer.project import DIST, HERE, REQUIREMENTS, ROOT, SYSTEM, workshop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["freeze", "pack"], help="make the folder, or the downloads from that folder")
    parser.add_argument("--windows-python", metavar="COMMAND", help="build for Windows, with a Python under Wine")
    options = parser.parse_args()
    system = "windows" if options.windows_python else SYSTEM
    if system == "windows" and options.only != "freeze":
        nsis.compiler()  # refuse now, not minutes later
    if options.only != "pack":
        if options.windows_python:
            command = [*shlex.split(options.windows_python), "installer/build.py", "--only", "freeze"]
            subprocess.run(command, cwd=ROOT, check=True)
        else:
            freeze()
    if options.only != "freeze":
        for path in pack(system):
            print(f"{path.relative_to(ROOT)}  {path.stat().st_size / 1e6:.1f} MB")


def freeze() -> None:
    places = ["--distpath", str(workshop()), "--workpath", str(workshop() / "work")]
    command = [_equipped_python(), "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([*command, str(HERE / "logit-lab.spec")], cwd=ROOT, check=True)


def pack(system: str) -> list[Path]:
    DIST.mkdir(exist_ok=True)
    if system == "windows":
        return [archives.for_windows(), nsis.installer()]
    return [archives.for_macos() if system == "macos" else archives.for_linux()]


def _equipped_python() -> str:
    """This one if it has the tools, and else one that is made for the purpose."""
    if all(find_spec(name) for name in ("PyInstaller", "spdx", "PySide6")):
        return sys.executable
    home = workshop() / "venv"
    python = home / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
    return str(python)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped, because this failed: {shlex.join(map(str, error.cmd))}")
