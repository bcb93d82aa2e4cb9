"""The downloads that only need unpacking."""

import subprocess
import tarfile
import zipfile
from pathlib import Path

from installer.project import COMMAND, HERE, NAME, ROOT, VERSION, download, workshop


def frozen(system: str) -> Path:
    folder = workshop(system) / (f"{NAME}.app" if system == "macos" else NAME)
    if not folder.is_dir():
        raise SystemExit(f"There is nothing to pack in {folder}. Build without --only first.")
    return folder


def for_windows() -> Path:
    folder, path = frozen("windows"), download("windows", ".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, file.relative_to(folder.parent))
        archive.write(ROOT / "LICENSE", f"{NAME}/LICENSE.txt")
    return path


def for_linux() -> Path:
    parts = {
        "": frozen("linux"),
        "LICENSE": ROOT / "LICENSE",
        "add-to-menu": HERE / "linux" / "add-to-menu",
        "desktop/logit-lab.desktop": HERE / "linux" / "logit-lab.desktop",
        "desktop/logit-lab.xml": HERE / "linux" / "logit-lab.xml",
        "desktop/logit-lab.svg": ROOT / "assets" / "icon.svg",
        "desktop/logit-lab.png": workshop("linux") / "icons" / "icon.png",
    }
    path = download("linux", ".tar.gz")  # a bare system has gzip, but not always xz
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for name, source in parts.items():
            archive.add(source, str(Path(f"{COMMAND}-{VERSION}-linux", name)), filter=_for_anyone)
    return path


def for_macos() -> Path:
    """ditto keeps the bundle's links and its signature."""
    path = download("macos", ".zip")
    subprocess.run(["ditto", "-c", "-k", "--keepParent", frozen("macos"), path], check=True)
    return path


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    mode = 0o755 if member.mode & 0o100 else 0o644
    return member.replace(uid=0, gid=0, uname="", gname="", mode=mode, deep=False)
