"""The names and places that every step of the build shares."""

import platform
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).absolute().parents[1]
HERE = ROOT / "installer"
DIST = ROOT / "dist"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = _PROJECT["version"]
DESCRIPTION: str = _PROJECT["description"]
REQUIREMENTS: list[str] = _PROJECT["dependencies"] + _PROJECT["optional-dependencies"]["package"]

NAME = "Logit Lab"  # the folder, and the program with no console
COMMAND = "logit-lab"  # the program for a terminal
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def workshop(system: str = SYSTEM) -> Path:
    """The folder for one system's intermediate files."""
    return ROOT / "build" / system


def download(system: str, ending: str) -> Path:
    machine = platform.machine().lower().replace("amd64", "x86_64")
    return DIST / f"{COMMAND}-{VERSION}-{system}-{machine}{ending}"
