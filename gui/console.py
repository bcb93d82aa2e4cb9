"""Printing, where the console may lack some letters, the pipe may be closed, and the disk may be full."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from core.limits import InputError, require
from gui.words.excuses import cause_of


def say(text: str) -> None:
    require(sys.stdout, "There is no console to print to. Run the command logit-lab in a terminal.")
    try:
        _print(text, sys.stdout)
    except OSError as error:
        raise InputError("Cannot write the output: {cause}.", cause=cause_of(error)) from None


def complain(message: str) -> None:
    """One line on standard error. If that fails too, only the exit status is left to tell."""
    with suppress(OSError):
        _print(" ".join(["logit-lab:", *message.splitlines()]), sys.stderr)


def _print(text: str, stream: TextIO | None) -> None:
    if stream is None:  # there is no console at all
        return
    encoding = stream.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
    except OSError:
        # Python flushes the stream once more as it exits, and would report the failure in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
