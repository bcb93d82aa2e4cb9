"""Checks what Qt needs on Linux, since Qt itself aborts the process when something is missing.

Run as a program, it prints the Debian packages to install; with the argument "no", only those needed with no window.
"""

import ctypes
import os
import sys
from pathlib import Path

# Each library, with the Debian and Ubuntu package that has it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def missing_packages(x11: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in (_ALWAYS | _FOR_X11 if x11 else _ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def obstacle(window: bool) -> str:
    """Why Qt cannot start, or nothing if it can."""
    from gui.words.templates import tr  # not at the top, since `run` starts this file by itself

    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = window and sys.platform == "linux" and platform == "xcb"
    if x11 and not os.environ.get("DISPLAY"):
        return tr("There is no display to open a window on. --report and --export need none.")
    missing = missing_packages(x11)
    if not missing:
        return ""
    return tr(
        "Qt needs system libraries that are missing. On Debian or Ubuntu: sudo apt install {packages}",
        packages=" ".join(missing),
    )


if __name__ == "__main__":
    has_fonts = sys.platform != "linux" or any(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    print(*missing_packages(x11=sys.argv[1:] != ["no"]), *([] if has_fonts else ["fonts-dejavu-core"]))
