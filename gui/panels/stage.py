"""The two panes: the canvas with its verdict, and the tabs."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QTabBar, QWidget

from core.phrases import Phrase
from core.scene.scene import Tab
from gui.keys import TAB_KEYS, written
from gui.panels.plane import PlanePanel
from gui.panels.training import TrainingTab
from gui.panels.verdict_line import VerdictLine
from gui.plot.plot import Plot
from gui.plot.typeset import Sheet
from gui.state.session import Session
from gui.state.sweep import Sweep
from gui.state.tools import Tools
from gui.state.worker import Worker
from gui.widgets.basic import column, named, row
from gui.widgets.panel import Figure, Panel
from gui.widgets.readout import Readout
from gui.words.templates import tr

TABS: dict[Tab, str] = {
    "training": Phrase("Training"),
    "threshold": Phrase("Threshold"),
    "step": Phrase("Step"),
    "landscape": Phrase("Landscape"),
}


class Stage(QWidget):
    copy_wanted = Signal()

    def __init__(self, session: Session, tools: Tools, sweep: Sweep) -> None:
        super().__init__()
        self.setAccessibleName(tr("All plots"))
        self.session, self._sweep = session, sweep
        self.plane, self.verdict = PlanePanel(session, tools), VerdictLine(session)
        self.tab_bar = named(
            QTabBar(drawBase=False, expanding=True, usesScrollButtons=False),
            tr("Tabs"),
            tr("{first} to {last}", first=written(TAB_KEYS[0]), last=written(TAB_KEYS[-1])),
        )
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in TABS.values():
            self.tab_bar.addTab(tr(title))
        self.tab_bar.currentChanged.connect(lambda index: session.show_tab(list(TABS)[index]))
        self.tabs: dict[Tab, Panel] = {}
        self._pages = column(self.tab_bar, margins=(8, 6))
        self.left, self.right = QFrame(), QFrame()
        self.left.setLayout(column((self.plane, 1), self.verdict, margins=(8, 6)))
        self.right.setLayout(self._pages)
        for pane in (self.left, self.right):
            pane.setProperty("role", "pane")
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(row((self.left, 51), (self.right, 49), gap=10))
        self.enlarged: QWidget | None = None
        self._set_aside: list[QWidget] = []
        self._shown: tuple[object, ...] | None = None
        session.adjusted.connect(self._follow_view)
        self._follow_view()

    @property
    def settled(self) -> bool:
        """Whether all that is being worked out in the background is on screen."""
        panels = self.plane, self.tabs[self.session.scene.view.tab]
        return not self.session.scheduler.waiting and all(panel.settled for panel in panels)

    def figures(self) -> list[Figure | Panel]:
        """What can be enlarged or exported by itself now."""
        tab = self.tabs[self.session.scene.view.tab]
        parts = tab.figures()
        return [*self.plane.findChildren(Figure), *([tab] if len(parts) > 1 else []), *parts]

    def enlarge(self, figure: Figure | Panel | None) -> None:
        self.session.adjust_view(enlarged=figure.panel_id if figure else "")

    def toggle_enlarged(self) -> None:
        """The figure under the pointer, or else the canvas."""
        figures = self.figures()
        self.enlarge(None if self.enlarged else next((f for f in reversed(figures) if f.underMouse()), figures[0]))

    def stop(self) -> None:
        self.session.scheduler.stop()
        for worker in self.findChildren(Worker):
            worker.cancel()

    def _follow_view(self) -> None:
        view = self.session.scene.view
        if self._shown != (shown := (view.tab, view.threshold_page, view.enlarged, view.hidden)):
            self._shown = shown
            self._fill_with(None)
            self._show_tab(view.tab)
            self._conceal(self.tabs[view.tab])
            self.tabs[view.tab].show_frame(self.session.frame)  # so that it is on the right page
            self._fill_with(next((f for f in self.figures() if f.panel_id == view.enlarged), None))

    def _conceal(self, tab: Panel) -> None:
        """In one place, so that no panel can forget to. Only the canvas and the verdict know more of what they hide."""
        curves, numbers = self.session.frame.shows("curves"), self.session.frame.shows("numbers")
        for panel in (self.plane, tab):
            for plot in panel.findChildren(Plot):
                plot.show_only(curves or plot is self.plane.canvas, numbers)
            for readout in panel.findChildren(Readout):
                readout.show_numbers(numbers)
            for sheet in panel.findChildren(Sheet):
                sheet.show_numbers(numbers)

    def _fill_with(self, figure: QWidget | None) -> None:
        """By hiding all that is beside the figure, or beside any of its parents."""
        for widget in self._set_aside:
            widget.show()
        self._set_aside, self.enlarged = [], figure
        while figure and figure is not self and (parent := figure.parentWidget()):
            siblings = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
            self._set_aside += [
                w for w in siblings if w not in (figure, self.verdict, self.tab_bar) and not _put_away(w)
            ]
            figure = parent
        # Qt would hand the focus of a hidden widget to some button, which would then take Space from Play.
        if (focused := self.window().focusWidget()) and any(w.isAncestorOf(focused) for w in self._set_aside):
            focused.clearFocus()
        for widget in self._set_aside:
            widget.hide()

    def _show_tab(self, tab: Tab) -> None:
        self.tab_bar.setCurrentIndex(list(TABS).index(tab))
        if tab not in self.tabs:
            self.tabs[tab] = panel = self._build(tab)
            panel.panel_id = f"{tab}-tab"
            panel.setAccessibleName(tr("{title} tab", title=TABS[tab]))
            self._pages.addWidget(panel, 1)
            previous: QWidget = self.tab_bar
            for widget in panel.findChildren(QWidget):  # a late widget would otherwise come last for the Tab key
                takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
                if takes_focus and widget.window() is self.window():
                    QWidget.setTabOrder(previous, previous := widget)
        for name in sorted(self.tabs, key=lambda name: name == tab):
            self.tabs[name].setVisible(name == tab)

    def _build(self, tab: Tab) -> Panel:
        """On first use, so that the launch pays for one tab only."""
        if tab == "threshold":
            from gui.panels.threshold import ThresholdTab

            return ThresholdTab(self.session, self._sweep)
        if tab == "step":
            from gui.panels.step import StepTab

            panel = StepTab(self.session)
            panel.copy_wanted.connect(self.copy_wanted)
            return panel
        if tab == "landscape":
            from gui.panels.landscape import LandscapeTab

            return LandscapeTab(self.session)
        return TrainingTab(self.session)


def _put_away(widget: QWidget) -> bool:
    """Hidden on purpose, and not merely yet to be shown."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
