"""Opening a million-row table, against `numpy.loadtxt`. Run with `python -m tests.benchmarks.table_import`."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from gui.files.tables import Request, read_table, to_dataset

ROWS = 1_000_000
PART = 10_000


def clean(a, b, is_1):
    return f"{a:.6f},{b:.6f},{is_1:d}\n"


def full_precision(a, b, is_1):
    return f"{a:.18e},{b:.18e},{is_1:d}\n"


def messy(a, b, is_1):
    """Decimal commas, quoted words, and one row in a hundred with a missing value."""
    return f'{"NA" if a > 2.33 else f"{a:.6f}"};{b:.6f};"{"Yes" if is_1 else "no"}"\n'.replace(".", ",")


def write(path, line):
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        for _ in range(ROWS // PART):
            a, b, noise = rng.normal(size=(3, PART))
            file.writelines(map(line, a.tolist(), b.tolist(), (a + b > noise).tolist()))


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def open_table(path):
    return to_dataset(read_table(path), Request())


def longest_stall(path):
    """The longest that another thread, such as the window's, waits for its turn while the table opens."""
    stalls = []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(open_table, path)
        while not job.done():
            stalls.append(seconds(time.sleep, 0.001))
    return max(stalls)


def measure() -> dict[str, float]:
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        for line in clean, full_precision, messy:
            write(path, line)
            figures[f"{line.__name__}_s"] = seconds(open_table, path)
            if line is not messy:
                figures[f"{line.__name__}_allowed_s"] = 1.5 * seconds(np.loadtxt, path, delimiter=",") + 1
        figures["longest_stall_ms"] = 1000 * longest_stall(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures["peak_mb"] = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return figures


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:26}{value:8.2f}")
