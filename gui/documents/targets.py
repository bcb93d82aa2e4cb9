"""Where an export may be written, and what its other files are called."""

import os
import re
from collections.abc import Iterable
from itertools import count, product
from pathlib import Path

from core.limits import require
from core.phrases import Phrase


def is_numbered(path: Path) -> bool:
    """Whether it stands for numbered frames, as frame-#.png does."""
    return path.name.lower().endswith("#.png")


def numbered(pattern: Path, number: int) -> Path:
    """From 0 and with no leading zeros, which is how Beamer's \\multiinclude counts."""
    return pattern.with_stem(f"{pattern.stem[:-1]}{number}")


def frames_on_disk(pattern: Path) -> list[Path]:
    if not is_numbered(pattern):
        return []
    name = re.compile(re.escape(pattern.stem[:-1]) + r"(0|[1-9]\d*)" + re.escape(pattern.suffix))
    return [path for path in pattern.parent.glob("*") if name.fullmatch(path.name)]


def unused_frames(path: Path) -> Path:
    """run-#.png for run.png, or else run2-#.png: a file dialog has not asked about overwriting any of them."""
    stem = path.stem.removesuffix("#").removesuffix("-")
    patterns = (path.with_stem(f"{stem}{copy if copy > 1 else ''}-#") for copy in count(1))
    return next(pattern for pattern in patterns if not frames_on_disk(pattern))


def unused(path: Path) -> Path:
    """The path itself, or else with the first number that overwrites nothing."""
    paths = (path.with_stem(f"{path.stem} ({copy})") if copy > 1 else path for copy in count(1))
    return next(each for each in paths if not os.path.lexists(each))


def require_not_read(targets: Iterable[Path], being_read: Iterable[Path]) -> None:
    """Under any name: a link to a file is that file."""
    for target, source in product(filter(os.path.exists, targets), filter(os.path.exists, being_read)):
        template = Phrase("Exporting to {name} would overwrite a file that is being read.")
        require(not target.samefile(source), template, name=target.name)


def require_writable(path: Path) -> None:
    """As far as can be told without trying. Unlike Path's, these checks of os never raise."""
    target = Path(os.path.realpath(path))
    require(os.access(target.parent, os.F_OK), "Cannot write {name}: its folder does not exist.", name=path)
    require(os.access(target.parent, os.W_OK), "Cannot write {name}: its folder is read-only.", name=path)
    if os.access(target, os.F_OK):
        require(target.is_file(), "Cannot write {name}: it is not an ordinary file.", name=path)
        require(os.access(target, os.W_OK), "Cannot write {name}: the file is read-only.", name=path)
