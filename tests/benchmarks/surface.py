"""The surface's frames a second, while it is turned and while it trains."""

from rig import cost, load, open_window, play, table


def main():
    window, rows = open_window(), []
    session = window.workspace.session
    for size, example, degree in ((200, "overlapping", 1), (200, "ring", 6), (1_000_000, "overlapping", 1)):
        load(window, size, example, {"surface": True}, degree=degree, standardize=degree > 1)
        turning = cost(lambda k: session.adjust_view(turn=3.0 * k), 40)
        frames, _, _ = play(window, 120, 1.0)
        rows.append([f"{size:,}", degree, f"{turning:.1f} ms", f"{frames:.0f}"])
    table("The surface", ["Points", "Degree", "A frame of turning", "Frames/s, training"], rows)


if __name__ == "__main__":
    main()
