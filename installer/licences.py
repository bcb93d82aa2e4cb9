"""Traces each bundled file to its package, and writes that package's licence. A file with no owner stops the build."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installer.project import HERE, ROOT, SYSTEM

Texts = dict[str, str]  # by title

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.I)
_MICROSOFT_RUNTIME = re.compile(r"(vcruntime|msvcp|concrt)140.*\.dll", re.I)
# The notices name these, and the packages that use them come with no copy.
_STANDARD = "LGPL-3.0 GPL-3.0 LGPL-2.1 GPL-2.0 Apache-2.0 MPL-2.0 MIT BSD-2-Clause BSD-3-Clause Zlib Libpng FTL ICU"


def write(sources: Iterable[Path], folder: Path) -> list[Path]:
    unclaimed = {_key(path) for path in sources}
    texts = _notices()
    for claim in (_from_conda, _from_wheels, _from_debian):
        texts |= claim(unclaimed)
    ours = [ROOT / name for name in ("core", "gui", "assets", "installer", "main.py", "LICENSE", "pyproject.toml")]
    covered = [_key(path) for path in (*ours, folder.parent, Path(sys.base_prefix))]
    strays = [path for path in unclaimed if not any(map(path.is_relative_to, covered))]
    if strays := [path for path in strays if not _MICROSOFT_RUNTIME.fullmatch(path.name)]:
        raise SystemExit("No licence was found for:\n" + "\n".join(sorted(map(str, strays))))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for title, text in texts.items():
        (folder / f"{title}.txt").write_text(text, "utf-8")
    return sorted(folder.iterdir())


def _key(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(f"--- {path.name} ---\n\n{path.read_text('utf-8', errors='replace')}" for path in paths)


def _notices() -> Texts:
    """Whatever is in every download, or has no text in its own package."""
    spdx = Path(str(metadata.distribution("spdx").locate_file("spdx/data")))
    texts = {f"Text of {name}": (spdx / f"{name}.txt").read_text("utf-8") for name in _STANDARD.split()}
    qt = (HERE / "notices" / "qt.txt").read_text("utf-8").format(version=metadata.version("PySide6-Essentials"))
    texts["Qt and PySide6"] = "\n\n".join([qt, texts["Text of LGPL-3.0"], texts["Text of GPL-3.0"]])
    python = [*Path(sys.base_prefix).glob("LICENSE*.txt"), *Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt")]
    if not python:
        raise SystemExit("This Python has no LICENSE.txt. Build with one from python.org.")
    texts[f"Python {sys.version.split()[0]}"] = _read(python[:1])
    texts["PyInstaller's launcher"] = _wheel_text(metadata.distribution("pyinstaller"))
    if SYSTEM == "windows":
        texts["Microsoft's C++ runtime"] = (HERE / "notices" / "microsoft.txt").read_text("utf-8")
    return texts


def _from_wheels(unclaimed: set[Path]) -> Texts:
    texts = {}
    for wheel in metadata.distributions():
        base = Path(str(wheel.locate_file("")))
        owned = unclaimed & {_key(base / file) for file in wheel.files or []}
        if not owned:
            continue
        if re.match(r"pyside6|shiboken6|pyinstaller$", wheel.name, re.I):  # among the notices
            unclaimed -= owned
        elif text := _wheel_text(wheel):
            texts[f"{wheel.name} {wheel.version}"] = text + _crates(wheel)
            unclaimed -= owned
    return texts


def _wheel_text(wheel: metadata.Distribution) -> str:
    files = [file for file in wheel.files or [] if file.parts[0].endswith("-info") and _LICENCE_FILE.search(str(file))]
    return _read(Path(str(file.locate())) for file in sorted(files, key=lambda file: len(file.parts)))


def _crates(wheel: metadata.Distribution) -> str:
    """A wheel that is written in Rust lists what it was compiled from."""
    lines = [
        f"{part['name']} {part['version']}: {licence.get('expression', '')}. {part.get('author', '')}"
        for file in wheel.files or []
        if file.name.endswith(".cyclonedx.json")
        for part in json.loads(file.read_text("utf-8"))["components"]
        for licence in part.get("licenses", [])
    ]
    return "\n".join(["\n\n--- Compiled from ---\n", *lines]) if lines else ""


def _from_conda(unclaimed: set[Path]) -> Texts:
    """conda's Python takes libffi, zlib and so on from packages of their own."""
    texts, prefix = {}, Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        owned = unclaimed & {_key(prefix / file) for file in package["files"] if "site-packages" not in file}
        if owned and package["name"] != "python":
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            files = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix.lower() != ".rtf"]
            texts[f"{package['name']} {package['version']}"] = f"Licence: {package['license']}\n\n{_read(files)}"
            unclaimed -= owned
    return texts


def _from_debian(unclaimed: set[Path]) -> Texts:
    if SYSTEM != "linux" or not shutil.which("dpkg-query"):
        return {}
    # Where /lib is a link to /usr/lib, dpkg knows each file by only one of its two names.
    names = {
        prefix + str(path.resolve()).removeprefix("/usr"): path
        for path in unclaimed
        for prefix in ("", "/usr")
        if path.parts[1] in ("usr", "lib", "lib64")
    }
    texts = {}
    for line in _dpkg("--search", *names).splitlines():
        owner, _, name = line.partition(": ")
        if name in names and not owner.startswith("diversion"):
            package = owner.split(", ")[0]
            source = _dpkg("--show", "--showformat=${source:Package} ${source:Version}", package)
            origin = f"Copied unchanged from the Debian or Ubuntu package {package}. Its source package is {source}."
            text = _read([Path("/usr/share/doc", package.split(":")[0], "copyright")])
            texts[package.split(":")[0]] = f"{origin}\n\n{text}"
            unclaimed.discard(names[name])
    return texts


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout
