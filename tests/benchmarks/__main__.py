"""Runs the named benchmarks, or all of them, each in a process of its own: ./run benchmarks [NAME ...]"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAMES = (
    "frames", "steps", "gestures", "keeping_up", "decisions", "tabs", "surface", "editor",
    "stalls", "files", "handouts", "best_fit",
    "launch", "memory",
)  # fmt: skip

environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(HERE.parents[1])}
screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"] if shutil.which("xvfb-run") else []
for name in sys.argv[1:] or NAMES:
    subprocess.run([*screen, sys.executable, HERE / f"{name}.py"], env=environment, cwd=HERE.parents[1], check=True)
