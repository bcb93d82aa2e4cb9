"""A frame while training, for each tab, method and degree. 16.7 ms or less is 60 frames a second."""

import time

from rig import SIZES, cost, load, open_window, paint, spin, table

CASES = {
    "Training": {},
    "Threshold": {"view": {"tab": "threshold"}},
    "Step: update": {"view": {"tab": "step"}},
    "Step: points": {"view": {"tab": "step", "page": "points"}},
    "Step: chain rule": {"view": {"tab": "step", "page": "chain"}},
    "Step: likelihood": {"view": {"tab": "step", "page": "likelihood"}},
    "Step: matrix": {"view": {"tab": "step", "page": "matrix"}},
    "Landscape": {"view": {"tab": "landscape"}},
    "Stochastic descent": {"method": "sgd"},
    "Newton's method": {"method": "newton", "example": "separable"},
    "Perceptron": {"method": "perceptron"},
    "Degree 6": {"degree": 6, "example": "ring"},
}


def first_landscape(window, size):
    load(window, size)
    began = time.perf_counter()
    window.workspace.session.adjust_view(tab="landscape")
    while not window.workspace.stage.tabs["landscape"].plot.landscape:
        spin(0.001)
    paint()
    return 1000 * (time.perf_counter() - began)


def main():
    window, sizes, rows = open_window(), sorted({1000, *SIZES}), []
    session = window.workspace.session
    for name, case in CASES.items():
        rows.append([name])
        for size in sizes:
            load(window, size, **case)
            rows[-1].append(f"{cost(lambda _: session.go_to(session.scene.offset + 1), 40 if size < 10**6 else 8):.1f}")
    rows.append(["First landscape", *(f"{first_landscape(window, size):.0f}" for size in sizes)])
    table("A frame while training, in ms", ["Points", *(f"{size:,}" for size in sizes)], rows)


if __name__ == "__main__":
    main()
