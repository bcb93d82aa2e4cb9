"""Moving the threshold or the prevalence on each page of the Threshold tab, and playing there and on the Step tab."""

from functools import partial

from rig import cost, load, open_window, play, settle, table

from gui.state.playback import AUTO, FASTEST

PAGES = {
    "Scores": {},
    "Curves": {"threshold_page": "curves"},
    "Curves: metrics": {"threshold_page": "curves", "curve": "metrics"},
    "Curves: calibration": {"threshold_page": "curves", "curve": "calibration"},
    "Costs": {"threshold_page": "costs"},
    "Prevalence": {"threshold_page": "prevalence", "people": 10_000},
}
SIZES = 100, 100_000
PLAYED = {
    **{name: {"tab": "threshold", **view} for name, view in PAGES.items()},
    **{
        f"Step: {page}": {"tab": "step", "page": page} for page in ("update", "points", "chain", "likelihood", "matrix")
    },
}
RUNS = {
    "Plain": {},
    "Held out, two pins": {"held_out": 0.2, "pins": 2},
    "A rare class, ties": {"share": 0.002, "decimals": 1},
    "Degree 6": {"degree": 6},
}


def frames_a_second(window, view, pins=0, **case):
    """At Fastest, and at Auto once that asks for more than 60 steps a second."""
    session = window.workspace.session
    load(window, 1_000_000, view=view, **case)
    for _ in range(pins):
        session.go_to(session.scene.offset + 3, 60)
        session.pin()
        settle(window)
    session.go_to(170, 60)
    return " / ".join(f"{play(window, speed, 1)[0]:.0f}" for speed in (FASTEST, AUTO))


def playing(window):
    rows = [[name, *(frames_a_second(window, view, **run) for run in RUNS.values())] for name, view in PLAYED.items()]
    table("Frames a second at a million points, at Fastest / at Auto", ["Page", *RUNS], rows)


def moving(window):
    rows = []

    def move(name, k):
        window.workspace.session.adjust(**{name: 0.2 + k / 100})

    moves = [(page, "threshold") for page in PAGES] + [("Prevalence", "prevalence")]
    for page, name in moves:
        rows.append([f"{page}, moving the {name}"])
        for size in SIZES:
            load(window, size, view={"tab": "threshold", **PAGES[page]})
            rows[-1].append(f"{cost(partial(move, name)):.1f}")
    table("A repaint of the Threshold tab, in ms", ["Points", *(f"{size:,}" for size in SIZES)], rows)


def main():
    window = open_window()
    moving(window)
    playing(window)


if __name__ == "__main__":
    main()
