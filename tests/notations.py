"""Puts a notation in use for a while."""

from contextlib import contextmanager

from gui.words.notation import Notation, in_use, use


@contextmanager
def written_in(preset, rate="alpha"):
    """Build a window inside this, since widgets keep the words that they were built with."""
    usual = in_use()
    use(Notation(preset, rate))
    try:
        yield
    finally:
        use(usual)
