"""A quick check of a fresh build on its own system, with no display: `python -m installer.checks.smoke`."""

import json
import subprocess
import tempfile
from pathlib import Path

from installer.archives import frozen
from installer.project import COMMAND, SYSTEM


def main() -> None:
    program = frozen(SYSTEM) / ("Contents/MacOS" if SYSTEM == "macos" else "") / COMMAND
    with tempfile.TemporaryDirectory() as folder:
        exports = [f"--export={Path(folder, name)}" for name in ("a.png", "a.gif", "slides.pdf", "page.html")]
        printed = subprocess.check_output([program, "--lesson", "sigmoid", "--steps", "3", "--report", *exports])
        in_french = subprocess.run([program, "--example", "none", "--language", "fr"], capture_output=True).stderr
        sizes = {path.name: path.stat().st_size for path in Path(folder).iterdir()}
    if not json.loads(printed)["rows_used"] or len(sizes) != len(exports) or min(sizes.values()) < 1000:
        raise SystemExit(f"FAILED: {sizes}")
    if b"exemple" not in in_french:
        raise SystemExit(f"FAILED, in French: {in_french!r}")
    print("ok:", sizes)


if __name__ == "__main__":
    main()
