"""Lets long work be watched and cancelled without handing a callback down through every function."""

from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(Exception):
    """Nobody wants the answer any more."""


@dataclass
class Watch:
    fraction: float | None = None
    cancelled: bool = False


current_watch: ContextVar[Watch | None] = ContextVar("current_watch", default=None)


def report_progress(fraction: float | None = None) -> None:
    """Call from a long loop, with the fraction done if it is known. Does nothing unless someone is watching."""
    if watch := current_watch.get():
        if watch.cancelled:
            raise Cancelled
        if fraction is not None:
            watch.fraction = fraction
