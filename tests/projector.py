"""Presents a window on a screen of some size, and finds what does not fit there."""

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from gui.plot.plot import Plot
from gui.widgets.readout import Readout


def clipped(window):
    """Every visible widget that lacks the room for its words, sticks out of its parent, or overlaps a sibling."""
    faults, widgets = [], [w for w in window.centralWidget().findChildren(QWidget) if w.isVisible()]
    for widget in widgets:
        name = widget.accessibleName() or widget.property("text") or type(widget).__name__
        if isinstance(widget, Readout) and not (
            widget.fitting_font()[1] and widget.height() >= widget.sizeHint().height()
        ):
            faults.append(f"{name} does not fit: {widget.text()}")
        elif (
            isinstance(widget, QLabel | QAbstractButton | QComboBox)
            and (lack := widget.sizeHint() - widget.size()).expandedTo(lack * 0) != lack * 0
        ):
            faults.append(f"{name} lacks {lack.toTuple()}")
        elif isinstance(widget, Plot) and widget.axes.rect.height() < 22:
            faults.append(f"{name} is squashed")
        if not widget.parentWidget().rect().contains(widget.geometry()):
            faults.append(f"{name} sticks out")
        elif any(
            w is not widget and w.parent() is widget.parent() and w.geometry().intersects(widget.geometry())
            for w in widgets
        ):
            faults.append(f"{name} overlaps")
    return faults


def present(user, size):
    user.key("F11")
    user.window.showNormal()  # the test platform's own screen is small
    user.window.resize(*size)
    user.settle()
