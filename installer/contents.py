"""What goes into a download, and what is left out to keep it small."""

import re
import shutil
from pathlib import Path

from gui.words import language
from installer.project import ROOT, SYSTEM

QT_LANGUAGES = ("fr", "ja", "zh_CN")

# Optional imports of the libraries. Without OpenSSL, hashlib uses Python's own digests.
EXCLUDED_MODULES = [
    *("scipy", "matplotlib", "pandas", "sklearn", "numba", "cupy", "h5py", "OpenGL", "IPython", "yaml", "psutil"),
    *("setuptools", "pytest", "hypothesis", "threadpoolctl", "defusedxml", "numpy.f2py", "numpy.testing"),
    *("tkinter", "ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses", "pydoc_data"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageQt", "PIL.ImageTk"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtPrintSupport"),
]

# Qt writes PNG and PDF with no plugin, and Pillow writes GIF and WebP.
_QT_PLUGINS = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qwayland-generic", "qoffscreen"),
    *("qsvg", "qsvgicon"),
    *("xdg-shell", "adwaita", "bradient", "qxdgdesktopportal"),  # Wayland's windows, and the desktop's file dialog
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),  # accents, Chinese and Japanese
}

# Nothing draws with OpenGL. The rest belong to Windows 10 itself, and a build under Wine would find stand-ins.
_UNWANTED = re.compile(r"(opengl32sw|ucrtbase|api-ms-win-.*|icu(uc|in|dt)?\d*|mscms|bcryptprimitives)\.dll", re.I)

# PyInstaller leaves these to the system, for the sake of graphics drivers. Qt links to them, but no driver is loaded.
_LINUX_LIBRARIES = ("libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libGLdispatch.so.0", "libxcb.so.1")
_LINUX_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf")


def modules() -> list[str]:
    """All of the app's own, however late they are imported, and those that compiled code imports unseen."""
    paths = [path.relative_to(ROOT) for top in ("core", "gui") for path in (ROOT / top).rglob("*.py")]
    own = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
    return [*own, "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "msgspec._utils", "decimal", "uuid", "gettext"]


def files() -> list[tuple[str, str]]:
    """Each file or folder, with the folder that it goes to."""
    shutil.rmtree(language.CATALOGUES / "__pycache__", ignore_errors=True)
    for code in language.codes():
        language.load(code)  # compiles it, so that the installed program need write nothing beside itself
    own = [(ROOT / "assets", "assets"), (ROOT / "LICENSE", "."), (ROOT / "pyproject.toml", ".")]
    if SYSTEM == "linux":
        own += [(path, "fonts") for path in (*map(_font, _LINUX_FONTS), ROOT / "installer/linux/fonts.conf")]
    return [(str(path), folder) for path, folder in own]


def extra_libraries() -> list[tuple[str, str]]:
    if SYSTEM != "linux":
        return []
    from PyInstaller.depend.bindepend import resolve_library_path

    paths = {name: resolve_library_path(name) for name in _LINUX_LIBRARIES}
    if missing := [name for name, path in paths.items() if not path]:
        raise SystemExit(f"The build needs these libraries: {', '.join(missing)}")
    return [(path, ".") for path in paths.values()]


def is_wanted(destination: str) -> bool:
    path = Path(destination)
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{locale}" for locale in QT_LANGUAGES}
    if "plugins" in path.parts and "PySide6" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    return not _UNWANTED.fullmatch(path.name)


def _font(name: str) -> Path:
    for path in Path("/usr/share/fonts").rglob(name):
        return path
    raise SystemExit(f"The build needs {name}. On Debian or Ubuntu: sudo apt install fonts-dejavu-core")
