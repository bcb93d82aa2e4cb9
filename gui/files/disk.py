"""Reading and writing whole files, with errors that a user can act on."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.limits import MAX_FILE_BYTES, InputError, require
from core.phrases import Phrase
from gui.words.excuses import cause_of

Stamp = tuple[int, int]  # a file's time and size, which tell whether it has changed
_PAUSES = (0.01, 0.03, 0.1, 0.3)  # seconds between tries at a file that is held


def require_small(name: str, n_bytes: int) -> None:
    template = Phrase("{name} is {size:,.1f} MB; the limit is {most} MB.")
    require(n_bytes <= MAX_FILE_BYTES, template, name=name, size=n_bytes / 1e6, most=MAX_FILE_BYTES // 10**6)


def stamp_of(path: Path) -> Stamp | None:
    try:
        return (status := path.stat()).st_mtime_ns, status.st_size
    except OSError:
        return None


def may_be_held(error: OSError) -> bool:
    """Whether a rename or a deletion may have failed because the file is open. Windows calls that access denied."""
    return error.errno == errno.EBUSY or (sys.platform == "win32" and error.errno == errno.EACCES)


def patiently(change: Callable[[], object]) -> None:
    """Renames or deletes. On Windows any reader prevents that, and a virus scanner reads each new file for a moment."""
    for pause in _PAUSES:
        try:
            change()
            return
        except OSError as error:
            if not may_be_held(error):
                raise
        time.sleep(pause)
    change()


def read_bytes(path: Path) -> bytes:
    try:
        require_small(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError("Cannot read {name}: {cause}.", name=path, cause=cause_of(error)) from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if target.exists():
            require(target.is_file(), "Cannot write {name}: it is not an ordinary file.", name=path)
            require(os.access(target, os.W_OK), "Cannot write {name}: the file is read-only.", name=path)
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        try:
            patiently(lambda: draft.replace(target))
        except OSError as error:
            template = Phrase(
                "Cannot write {name}: it may be open in another program. Close it there, or choose another name."
            )
            require(not (may_be_held(error) and target.exists()), template, name=path)
            raise
    except OSError as error:
        raise InputError("Cannot write {name}: {cause}.", name=path, cause=cause_of(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
