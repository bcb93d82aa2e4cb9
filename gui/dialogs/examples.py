"""Examples > Size and noise."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from core.scene import edits
from core.scene.examples import EXAMPLES, MAX_NOISE, MIN_SHARE, MIN_SIZE, Share, check_draw
from core.scene.problem import Problem
from core.scene.scene import Scene
from gui.files.sources import example_scene
from gui.state.document import Document
from gui.state.session import Session
from gui.theme import look
from gui.widgets.basic import Choice, button, column, row
from gui.widgets.dial import Dial, linear_scale, log_scale
from gui.words.templates import tr


class ExampleDialog(QDialog):
    """Draws the example again with other numbers, and leaves the settings as they are."""

    def __init__(self, session: Session, parent: QWidget, name: str, load: Callable[[str], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Size and noise"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._load = session, load
        titles = {key: example.title for key, example in EXAMPLES.items() if key != "worked-update"}
        self.example = Choice(tr("Example"), tr("Which example to draw"), titles, self._choose)
        self.points = Dial(
            session,
            tr("Points"),
            tr("How many points"),
            log_scale(MIN_SIZE, 100_000),
            lambda size: self._draw(round(size), self._noise, self._seed, self._share),
            "1000000",
        )
        self.noise = Dial(
            session,
            tr("Noise"),
            tr("How widely they scatter"),
            linear_scale(MAX_NOISE, 300),
            lambda noise: self._draw(self._size, noise, self._seed, self._share),
            "1000000",
        )
        self.share = Dial(
            session,
            tr("Class 1 share"),
            tr("What share of the points are of class 1"),
            log_scale(MIN_SHARE, 0.9),
            lambda share: self._draw(self._size, self._noise, self._seed, share),
            "1000000",
        )
        self.again = button(
            tr("Draw again"),
            tr("The same example with the next seed"),
            lambda: self._draw(self._size, self._noise, self._seed + 1, self._share),
        )
        self.setLayout(
            column(
                self.example,
                self.points,
                self.noise,
                self.share,
                row(self.again, None, button(tr("Close"), tr("Close"), self.accept)),
                gap=10,
                margins=(12, 12),
            )
        )
        self.setMinimumWidth(look.px(380))
        self._reset(name if name in titles else "overlapping")

    def _reset(self, name: str) -> None:
        self._name, self._size, self._noise, self._seed = name, EXAMPLES[name].size, 1.0, 0
        self._share: Share = None
        self._show()

    def _choose(self, name: str) -> None:
        self._reset(name)
        self._load(name)

    def _draw(self, size: int, noise: float, seed: int, share: Share) -> None:
        def redrawn(scene: Scene) -> Scene:
            fresh = example_scene(self._name, size, noise, seed, share)
            if fresh.data.n_features != scene.data.n_features:
                return fresh
            view = replace(scene.view, bounds=fresh.view.bounds, equal_scales=fresh.view.equal_scales)
            return edits.restarted(replace(scene, view=view), Problem(fresh.data, scene.settings))

        check_draw(size, noise, share)
        self._size, self._noise, self._seed, self._share = size, noise, seed, share
        self._session.edit(tr("Redraw example"), redrawn, Document(disposable=True, example=self._name))
        self._show()

    def _show(self) -> None:
        self.example.show_value(self._name)
        self.points.show_value(self._size)
        self.noise.show_value(self._noise)
        self.share.show_value(self._share or round(float(EXAMPLES[self._name].scene().data.y.mean()), 2))
