"""Goes round the window's views, and reads all that they say."""

from typing import get_args

from marks import painted_words
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTableView, QWidget

from core.scene.scene import Overlay, StepPage, ThresholdPage


def texts_of(top):
    """What a window paints, and what its widgets hold for a tooltip, a list or a screen reader."""
    # A formula paints the g of g(z) by itself. Its description has it whole.
    texts = {words for words, _ in painted_words(top)} - {"g"}
    for widget in top.findChildren(QWidget):
        texts |= {widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), widget.property("text")}
        texts.add(widget.property("plainText"))
        if isinstance(widget, QComboBox):
            texts |= set(map(widget.itemText, range(widget.count())))
        if isinstance(widget, QTableView):
            model = widget.model()
            texts |= {model.headerData(k, Qt.Orientation.Horizontal) for k in range(model.columnCount())}
    return texts - {None}


def views():
    yield {"tab": "training", "overlays": frozenset(get_args(Overlay)) - {"fit-table"}}
    yield {"tab": "landscape", "hessian": True, "overlays": frozenset({"fit-table"})}
    for page in get_args(StepPage):
        yield {"tab": "step", "page": page}
    for page in get_args(ThresholdPage):
        yield {"tab": "threshold", "threshold_page": page, "overlays": frozenset({"slope"}), "surface": True}
