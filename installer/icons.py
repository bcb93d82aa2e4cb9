"""Each system's icon, drawn from assets/icon.svg."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installer.project import ROOT, SYSTEM

_WINDOWS_SIZES = (256, 64, 48, 40, 32, 24, 20, 16)


def write(folder: Path, system: str = SYSTEM) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if system == "windows":
        largest, *others = map(_drawn, _WINDOWS_SIZES)
        largest.save(path := folder / "icon.ico", sizes=[(size, size) for size in _WINDOWS_SIZES], append_images=others)
    elif system == "macos":
        _drawn(1024).save(path := folder / "icon.icns")
    else:
        _drawn(256).save(path := folder / "icon.png")
    return path


def _drawn(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icon.svg")).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
