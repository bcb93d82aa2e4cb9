# PyInstaller's recipe, for all three systems. build.py runs it.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from PyInstaller.archive.writers import ZlibArchiveWriter

from installer import contents, icons, identity, licences
from installer.project import COMMAND, HERE, NAME, ROOT, SYSTEM, VERSION, workshop

# Inflating the modules would be a tenth of every launch, and the download is compressed as a whole.
ZlibArchiveWriter._COMPRESSION_LEVEL = 0

found = Analysis(
    [str(HERE / "start" / "program.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    excludes=contents.EXCLUDED_MODULES,
    binaries=contents.extra_libraries(),
    datas=contents.files(),
    hookspath=[str(HERE / "hooks")],
)
binaries = [entry for entry in found.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in found.datas if contents.is_wanted(entry[0])]

# PyInstaller's hook would load Qt before anything could report a failure, so the program imports it instead.
(qt_hook,) = [entry for entry in found.scripts if entry[0] == "pyi_rth_pyside6"]
scripts = [entry for entry in found.scripts if entry is not qt_hook]
modules = PYZ([*found.pure, (*qt_hook[:2], "PYMODULE")])

sources = [Path(source) for _, source, kind in [*binaries, *datas, *found.pure] if kind != "SYMLINK" and source != "-"]
datas += [(f"licences/{path.name}", str(path), "DATA") for path in licences.write(sources, workshop() / "licences")]

icon = icons.write(workshop() / "icons")
programs = [
    EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=name == COMMAND,
        icon=None if SYSTEM == "linux" else str(icon),
        version=identity.windows_version(name) if SYSTEM == "windows" else None,
        upx=False,
    )
    for name in (NAME, COMMAND)  # a macOS bundle opens the first
]
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(icon),
        version=VERSION,
        bundle_identifier=identity.BUNDLE_ID,
        info_plist=identity.MACOS_PLIST,
    )
