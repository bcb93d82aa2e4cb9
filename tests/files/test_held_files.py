"""Files that another program has open, as Excel has a table."""

import errno
import os
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from core.limits import InputError
from gui.cli import run
from gui.documents.drafts import Drafts
from gui.documents.work import Work
from gui.files import disk
from gui.files.sources import example_scene
from gui.state.document import Document


@contextmanager
def held(path):
    """On Windows for real, as Excel does it. Elsewhere only a network folder refuses, so that is played."""
    if sys.platform == "win32":
        import _winapi

        access, others_may_read = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 1
        handle = _winapi.CreateFile(str(path), access, others_may_read, 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    busy = {path}

    def refusing(change):
        def changed(*paths):
            if busy.intersection(paths):
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            return change(*paths)

        return changed

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refusing(Path.replace))
        patch.setattr(Path, "unlink", refusing(Path.unlink))
        yield
    busy.clear()


@contextmanager
def held_for_a_moment(path):
    """Until the program first pauses."""
    with ExitStack() as holder, pytest.MonkeyPatch.context() as patch:
        holder.enter_context(held(path))
        patch.setattr(disk.time, "sleep", lambda _: holder.close())
        yield


@pytest.fixture
def writer(tmp_path):
    """A window's drafts, with one written."""
    drafts, work = Drafts(tmp_path), Work(Document(changes=1), example_scene("xor"))
    drafts.write(work)
    yield drafts, work
    drafts.close()


def test_saving_over_an_open_file_says_so_and_leaves_it_whole(tmp_path, capsys):
    (path := tmp_path / "run.csv").write_bytes(b"mine")
    arguments = ["--example", "xor", "--steps", "2", "--export", str(path)]
    with held(path):
        assert run(arguments) == 2
    assert "run.csv: it may be open in another program" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"mine"
    assert run(arguments) == 0 and path.read_bytes() != b"mine"


def test_the_window_says_so_too_and_the_work_stays_unsaved(user, tmp_path):
    (path := tmp_path / "a.logit").write_bytes(b"mine")
    user.click(0, 0)
    with held(path):
        user.documents.saver.save_to(path)
        user.settle()
    assert "may be open in another program" in user.message and user.session.document.unsaved


def test_a_scanner_s_glance_does_not_stop_a_save(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(b"old")
    with held_for_a_moment(path):
        disk.write_bytes(path, b"new")
    assert path.read_bytes() == b"new"


def test_nor_does_it_leave_a_draft_of_saved_work(writer):
    drafts, work = writer
    with held_for_a_moment(drafts.recoverable()[0].path):
        drafts.discard(work.document)
    assert drafts.recoverable() == []


def test_a_held_draft_is_not_said_to_be_in_another_window(writer, tmp_path):
    writer[0].close()
    (draft,) = (later := Drafts(tmp_path)).recoverable()
    with held(draft.path), pytest.raises(InputError, match="Cannot restore"):
        later.claim(draft)
    assert later.claim(draft).exists()
    later.close()


def test_an_open_window_keeps_its_drafts_on_a_computer_with_a_long_name(monkeypatch, request, tmp_path):
    monkeypatch.setenv("COMPUTERNAME", "LECTURE-HALL-PC")
    request.getfixturevalue("writer")
    assert Drafts(tmp_path).recoverable() == []


def test_a_draft_that_has_lost_its_date_can_be_described(writer):
    (draft,) = writer[0].recoverable()
    assert draft._replace(stamp=(-(10**18), 1)).description.startswith("1970-01-0")
