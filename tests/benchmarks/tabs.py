"""A frame while training, for each tab, method and degree. 16.7 ms or less is 60 frames a second."""

import time

from rig import SIZES, cost, load, longest_stall, open_window, paint, table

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


LANDSCAPES = {
    "Profile": {},
    "Slice": {"view": {"sliced": True}},
    "Profile, L1 and L2": {"l1": 0.05, "l2": 0.05},
    "Profile, summed, a rare class": {"sum": True, "share": 0.002, "learning_rate": 1e-9},
    "Slice, degree 3, held out, ties": {"degree": 3, "held_out": 0.2, "decimals": 1},
    "Slice, degree 6": {"degree": 6, "example": "ring"},
}
LANDSCAPE_SIZES = 100, 1000, 10_000, 100_000, 1_000_000, 2_000_000


def opening_the_landscape(window, size, **case):
    """Milliseconds to the first picture and to the exact one, and the longest stall."""
    load(window, size, **case)
    stage, began, first = window.workspace.stage, time.perf_counter(), []

    def is_exact():
        landscape = stage.tabs["landscape"].plot.landscape
        if landscape and not first:
            paint()
            first.append(time.perf_counter() - began)
        return landscape and not landscape.estimated

    exact, stall = longest_stall(lambda: window.workspace.session.show_tab("landscape"), is_exact)
    return f"{1000 * first[0]:,.0f} / {1000 * exact:,.0f} ({stall:.0f})"


def landscapes(window, sizes=LANDSCAPE_SIZES):
    rows = [[name, *(opening_the_landscape(window, n, **case) for n in sizes)] for name, case in LANDSCAPES.items()]
    title = "Opening the Landscape tab, in ms: the first picture / the exact one (the longest stall)"
    table(title, ["Points", *(f"{size:,}" for size in sizes)], rows)


def main():
    window, sizes, rows = open_window(), sorted({1000, *SIZES}), []
    session = window.workspace.session
    for name, case in CASES.items():
        rows.append([name])
        for size in sizes:
            load(window, size, **case)
            rows[-1].append(f"{cost(lambda _: session.go_to(session.scene.offset + 1), 40 if size < 10**6 else 8):.1f}")
    table("A frame while training, in ms", ["Points", *(f"{size:,}" for size in sizes)], rows)
    landscapes(window)


if __name__ == "__main__":
    main()
