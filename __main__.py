"""`python -m logit_lab`, for when the `logit-lab` command is not on the PATH."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).with_name("main.py")), run_name="__main__")
