"""Hands and eyes on an X display that has a window manager."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PIL import ImageGrab

T = TypeVar("T")


def expect(condition: object, claim: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {claim}")
    print("ok:", claim, flush=True)


def wait_for(answer: Callable[[], T], what: str, seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (found := answer()):
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: waited {seconds} s for {what}")
        time.sleep(0.02)
    return found


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def window(title: str) -> str:
    """Waits for one whose title matches."""
    return wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title), f"the window {title}").split()[-1]


def enter(title: str) -> str:
    xdotool("windowactivate", "--sync", found := window(title))
    time.sleep(1.5)
    return found


def press(*keys: str, then: float = 1) -> None:
    xdotool("key", "--delay", "300", *keys)
    time.sleep(then)


def type_line(text: str) -> None:
    press("ctrl+a", then=0.2)
    xdotool("type", "--delay", "30", text)
    press("Return")


def photograph(path: Path) -> None:
    ImageGrab.grab().save(path)
