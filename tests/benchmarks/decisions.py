"""Moving the threshold or the prevalence, on each page of the Threshold tab."""

from functools import partial

from rig import cost, load, open_window, table

PAGES = {
    "Scores": {},
    "Curves": {"threshold_page": "curves"},
    "Curves: metrics": {"threshold_page": "curves", "curve": "metrics"},
    "Curves: calibration": {"threshold_page": "curves", "curve": "calibration"},
    "Costs": {"threshold_page": "costs"},
    "Prevalence": {"threshold_page": "prevalence", "people": 10_000},
}
SIZES = 100, 100_000


def main():
    window, rows = open_window(), []

    def move(name, k):
        window.workspace.session.adjust(**{name: 0.2 + k / 100})

    moves = [(page, "threshold") for page in PAGES] + [("Prevalence", "prevalence")]
    for page, name in moves:
        rows.append([f"{page}, moving the {name}"])
        for size in SIZES:
            load(window, size, view={"tab": "threshold", **PAGES[page]})
            rows[-1].append(f"{cost(partial(move, name)):.1f}")
    table("A repaint of the Threshold tab, in ms", ["Points", *(f"{size:,}" for size in SIZES)], rows)


if __name__ == "__main__":
    main()
