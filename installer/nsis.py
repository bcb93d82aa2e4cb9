"""Windows' installer, made by NSIS from windows/setup.nsi."""

import os
import shutil
import subprocess
from pathlib import Path

from installer.archives import frozen
from installer.project import HERE, ROOT, SYSTEM, VERSION, download, workshop

_LIMIT = 45_000_000


def compiler() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit("The installer needs NSIS 3. On Windows: winget install NSIS.NSIS. On Debian: apt install nsis")


def installer() -> Path:
    folder, path = frozen("windows"), download("windows", "-setup.exe")
    removals = workshop("windows") / "removals.nsh"
    removals.write_text(removal_script(folder), "utf-8-sig")
    names = {
        "VERSION": VERSION,
        "FOLDER": folder,
        "ICON": workshop("windows") / "icons" / "icon.ico",
        "LICENCE": ROOT / "LICENSE",
        "REMOVALS": removals,
        "OUTPUT": path,
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*")) // 1024,
        # NSIS for Windows has only 32-bit stubs, and Wine often runs only 64-bit programs.
        "TARGET": "x86-unicode" if SYSTEM == "windows" else "amd64-unicode",
    }
    defines = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run([compiler(), "-V2", *defines, HERE / "windows" / "setup.nsi"], check=True)
    if path.stat().st_size > _LIMIT:
        raise SystemExit(f"{path.name} is over {_LIMIT / 1e6:.0f} MB. See what has crept into {folder}.")
    return path


def removal_script(folder: Path) -> str:
    """Names each file, so that whatever the user saved among them stays. RMDir leaves a folder that is not empty."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):  # a folder comes after what is in it
        name = "\\".join(path.relative_to(folder).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
