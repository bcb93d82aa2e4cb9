"""A million points: the longest that the window cannot answer, from an action until all that follows is done."""

from rig import load, longest_stall, open_window, play, quick_clicks, table

from gui.state.playback import FASTEST


def main():
    window, rows = open_window(), []
    session = window.workspace.session
    load(window, 1_000_000)

    def row(name, act):
        seconds, stall = longest_stall(act, lambda: window.workspace.stage.settled)
        rates = []
        _, gap = longest_stall(lambda: rates.extend(play(window, FASTEST, 1.5, warm_up=0)), lambda: True)
        rows.append([name, f"{seconds:.1f} s", f"{stall:.0f} ms", f"{rates[0]:.0f}", f"{gap:.0f} ms"])

    def setting(**changes):
        return lambda: session.edit_settings("Setting", **changes)

    row("Add a point", lambda: session.edit_points("Add", lambda data: data.added([0, 0], [1])))
    row("Add a penalty", setting(l2=0.01))
    for tab in ("threshold", "step", "landscape", "training"):
        row(f"Open the {tab.capitalize()} tab", lambda tab=tab: session.show_tab(tab))
    row("Standardize", setting(standardize=True))
    row("Hold out a fifth", setting(held_out=0.2))
    row("Stochastic descent", setting(method="sgd", held_out=0.0))
    row("Perceptron", setting(method="perceptron"))
    row("Newton's method", lambda: (setting(method="newton")(), window.workspace.playback.restart()))
    row("Degree 2", setting(method="gd", degree=2))
    row("Degree 6", setting(degree=6))
    row("Add a point at degree 6", lambda: session.edit_points("Add", lambda data: data.added([0, 0], [1])))
    n_points = len(session.scene.data)
    row("Three quick clicks at degree 6", lambda: quick_clicks(window, 3))
    assert len(session.scene.data) == n_points + 3
    row("No penalty at degree 6", setting(l2=0.0))
    row("Add a point to that", lambda: session.edit_points("Add", lambda data: data.added([0, 0], [1])))
    row("Newton's method at degree 6", lambda: (setting(method="newton")(), window.workspace.playback.restart()))
    header = ["Action", "Settled after", "Longest stall", "Then, frames/s at Fastest", "Its longest stall"]
    table("A million points", header, rows)


if __name__ == "__main__":
    main()
