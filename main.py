"""Logit Lab: `python main.py --help`."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path


def main(alert: Callable[[str], None] | None = None) -> int:
    """A program with no console gives `alert`, to show whatever stops it."""
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # installed, `core` and `gui` sit beside this file
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are thin: more threads would only spin
    gc.disable()  # starting up makes many objects and little garbage; whatever runs next turns it on again
    from gui.cli import run

    return run(sys.argv[1:], alert)


if __name__ == "__main__":
    sys.exit(main())
