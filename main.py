"""Logit Lab: `python main.py --help`."""

import os
import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # installed, `core` and `gui` sit beside this file
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are thin: more threads would only spin
    from gui.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
