"""From a real mouse event to the repainted picture, for each tool."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from rig import SIZES, cost, load, open_window, paint, settle, table

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def drag(widget, start, way, repeats):
    QTest.mousePress(widget, LEFT, PLAIN, start)
    QTest.mouseMove(widget, start + QPoint(10, 0))
    paint()
    milliseconds = cost(lambda k: QTest.mouseMove(widget, start + way * (k + 2)), repeats)
    QTest.mouseRelease(widget, LEFT, PLAIN, start + way * (repeats + 1))
    return milliseconds


def measure(window, size):
    canvas, session, repeats = window.workspace.stage.plane.canvas, window.workspace.session, 20 if size < 10**6 else 6
    pane, results = canvas.viewport(), {}

    def on(x, y):
        return canvas.axes.point(x, y).toPoint()

    def undo():
        session.edit_points("Add", lambda data: data.added([0, 0], [1]))
        return cost(lambda k: session.travel(back=k % 2 == 0), repeats)

    def timed(name, act, tool="point", **view):
        load(window, size, view=view)
        window.workspace.tools.tool = tool
        results[name] = act()
        settle(window)

    timed("Click to add a point", lambda: cost(lambda k: QTest.mouseClick(pane, LEFT, PLAIN, on(k / 5, 1)), repeats))
    timed("Drag a point", lambda: drag(pane, on(*session.scene.data.x[0]), QPoint(3, 2), repeats))
    timed("Spray", lambda: drag(pane, on(-3, 0), QPoint(12, 0), repeats), "spray")
    timed("Erase", lambda: drag(pane, on(-2, -1), QPoint(8, 4), repeats), "erase")
    timed("Pan", lambda: drag(pane, canvas.axes.rect.topRight().toPoint() + QPoint(-20, 20), QPoint(-3, 2), repeats))
    timed("Hover", lambda: cost(lambda k: QTest.mouseMove(pane, on(k / 5, 1)), repeats))
    timed("Undo", undo)
    timed(
        "Drag the learning rate",
        lambda: drag(window.workspace.toolbar.rate.slider, QPoint(20, 10), QPoint(3, 0), repeats),
    )
    slider = window.workspace.transport.threshold.slider
    timed(
        "Drag the threshold, with its tab open",
        lambda: drag(slider, QPoint(60, 10), QPoint(5, 0), repeats),
        tab="threshold",
    )
    return results


def main():
    window = open_window()
    columns = [measure(window, size) for size in SIZES]
    rows = [[name, *(f"{column[name]:.1f}" for column in columns)] for name in columns[0]]
    table("From gesture to picture, in ms", ["Points", *(f"{size:,}" for size in SIZES)], rows)


if __name__ == "__main__":
    main()
