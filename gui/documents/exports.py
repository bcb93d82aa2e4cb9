"""Every kind of file that a frame can be written as. Each writer is imported on first use, to keep the launch short."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.limits import require
from core.scene.frame import Frame
from gui.system import obstacle


@dataclass(frozen=True)
class Export:
    """`title` names the kind in a file dialog, and `write` needs no window."""

    title: str
    write: Callable[[Frame, Path], None]


def _picture(frame: Frame, path: Path) -> None:
    require(not (why_not := obstacle(window=False)), why_not)
    from gui.documents.offscreen import export_picture

    export_picture(frame.scene, path)


def _history(frame: Frame, path: Path) -> None:
    from gui.files.spreadsheets import save_history

    save_history(frame, path)


def _script(frame: Frame, path: Path) -> None:
    from gui.files.script import save_script

    save_script(frame, path)


def _scene(frame: Frame, path: Path) -> None:
    from gui.files.scene_file import save_scene

    save_scene(frame.scene, path)


EXPORTS = {
    ".png": Export("PNG image", _picture),
    ".svg": Export("SVG drawing", _picture),
    ".pdf": Export("PDF document", _picture),
    ".gif": Export("GIF animation", _picture),
    ".csv": Export("CSV table", _history),
    ".py": Export("Python script", _script),
    ".logit": Export("Logit Lab scene", _scene),
}


def export(frame: Frame, path: Path) -> None:
    """As the kind that the file's ending names."""
    EXPORTS[path.suffix.lower()].write(frame, path)


def require_exportable(path: Path, table: Path | None) -> None:
    """`table` is the one that is being read, if any."""
    require(
        path.suffix.lower() in EXPORTS,
        "Cannot export {name}: the ending must be one of {endings}.",
        name=path.name,
        endings=" ".join(EXPORTS),
    )
    overwrites = table and path.exists() and table.exists() and path.samefile(table)
    require(not overwrites, "Exporting to {name} would overwrite the table that is being read.", name=path.name)
