"""Keeps exceptions out of Qt.

PySide 6.12 on Python 3.11 crashes the process if an override such as `showEvent` raises, say, an IndexError while
Python is waiting on the Qt call that caused the event. So every class that overrides Qt's methods is `@guarded`.
"""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def overrides(cls: type) -> list[str]:
    """The class's own methods that Qt may call."""
    qt = [base for base in cls.__mro__ if base.__module__.startswith("PySide6")]
    own = (name for name, member in vars(cls).items() if isfunction(member) and not name.startswith("_"))
    return [name for name in own if any(hasattr(base, name) for base in qt)]


def guarded(cls: C) -> C:
    for name in overrides(cls):
        setattr(cls, name, _reporting(getattr(cls, name)))
    return cls


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return call
