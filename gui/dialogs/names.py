"""A small form for the names of the classes and the axes, and the axes' ranges."""

import math
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from core.limits import require
from core.phrases import Phrase
from core.scene import edits
from core.scene.frame import Frame
from gui.plot.plot import Plot
from gui.state.session import Session
from gui.widgets.basic import label
from gui.widgets.panel import Panel
from gui.widgets.text_box import TextBox
from gui.words.names import GLYPHS, class_names, feature_names
from gui.words.numbers import parse_number
from gui.words.templates import tr

_ROOM = "n" * 16
_AXES = Phrase("Across"), Phrase("Up")
# The field for each end of a range, the word before it, and its name.
_ENDS = (
    ("from", Phrase("from"), Phrase("Feature {n} is shown from")),
    ("to", Phrase("to"), Phrase("Feature {n} is shown to")),
)


class NamesForm(Panel):
    """It drops over the canvas, and a click elsewhere or Esc puts it away."""

    def __init__(self, session: Session, canvas: Plot) -> None:
        super().__init__(session, every_step=False)
        self.setParent(canvas.window(), Qt.WindowType.Popup)
        self.setProperty("role", "pane")
        self._canvas, grid = canvas, QGridLayout(self)
        self.fields: dict[tuple[str, int], TextBox] = {}
        for k in range(2):
            name = tr("Name of class {k}", k=k)
            self.fields["class", k] = box = TextBox(session, name, name, partial(self._name_class, k), _ROOM)
            grid.addWidget(label(tr("{glyph} Class {k}", glyph=GLYPHS[k], k=k)), k, 0)
            grid.addWidget(box, k, 1)
        rows = [self._axis_row(j, tr(title)) for j, title in enumerate(_AXES)]
        for j, widgets in enumerate(rows):
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, 2 + j, place)
        self._second_axis = rows[1]

    def open_at(self, field: str, index: int) -> None:
        self.show_frame(self.session.frame)
        self.adjustSize()
        canvas = self._canvas
        self.move(canvas.mapToGlobal(QPoint(max((canvas.width() - self.width()) // 2, 0), canvas.height() // 3)))
        self.show()
        box = self.fields[field, index] if self.fields[field, index].isVisible() else self.fields[field, 0]
        box.setFocus()
        box.selectAll()

    def show_frame(self, frame: Frame) -> None:
        data = frame.scene.data
        for widget in self._second_axis:
            widget.setVisible(data.n_features > 1)
        for k, name in enumerate(class_names(data)):
            self.fields["class", k].show_text(name)
        for j, name in enumerate(feature_names(data)):
            self.fields["feature", j].show_text(name)
            self.fields["from", j].show_number(self._ranges()[2 * j])
            self.fields["to", j].show_number(self._ranges()[2 * j + 1])

    def _axis_row(self, j: int, title: str) -> list[QWidget]:
        name = tr("Name of feature {n}", n=j + 1)
        self.fields["feature", j] = TextBox(self.session, name, name, partial(self._name_feature, j), _ROOM)
        widgets: list[QWidget] = [label(title), self.fields["feature", j]]
        for end, (field, word, template) in enumerate(_ENDS):
            name = tr(template, n=j + 1)
            box = TextBox(self.session, name, name, partial(self._set_range, 2 * j + end), "00000000")
            self.fields[field, j] = box
            widgets += [label(tr(word)), box]
        return widgets

    def _ranges(self) -> list[float]:
        """As the canvas has them, which with equal scales is wider than the scene's bounds."""
        axes = self._canvas.axes
        return [
            round(end, 2 - math.floor(math.log10(span.length)))
            for span in (axes.x, axes.y)
            for end in (span.low, span.high)
        ]

    def _names(self) -> tuple[list[str], list[str]]:
        """Of the features and the classes. Once one is changed all are the user's, so an example's stay as shown."""
        data = self.session.scene.data
        return list(feature_names(data)), list(class_names(data) if data.has_stock_names else data.class_names)

    def _name_class(self, k: int, typed: str) -> None:
        features, classes = self._names()
        classes[k] = typed
        self.session.edit(tr("Name a class"), lambda scene: edits.renamed(scene, features, classes))

    def _name_feature(self, j: int, typed: str) -> None:
        features, classes = self._names()
        features[j] = typed
        self.session.edit(tr("Name an axis"), lambda scene: edits.renamed(scene, features, classes))

    def _set_range(self, index: int, typed: str) -> None:
        bounds = self._ranges()
        bounds[index] = parse_number(typed, tr("The end of the range"))
        low, high = bounds[index - index % 2 :][:2]
        require(high - low > max(1e-12 * max(high, -low), 1e-150), "A range must go from a lower number to a higher.")
        self.session.adjust_view(bounds=tuple(bounds), equal_scales=False)
