"""The sentence under the canvas, with its remedy."""

from core.scene.frame import Frame
from gui.state.session import Session
from gui.widgets.basic import button, row, set_caption
from gui.widgets.panel import Panel
from gui.widgets.readout import Readout
from gui.words.templates import tr
from gui.words.verdict import Verdict, verdict


class VerdictLine(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sentence = Readout(tr("Verdict"), lines=2)  # always two lines high, so that the canvas never shifts
        self.remedy = button(tr("Remedy"), tr("Apply this remedy"), self.apply_remedy, "link")
        self.setLayout(row((self.sentence, 1), self.remedy, margins=(10, 3)))
        self._shown: Verdict | None = None

    def show_frame(self, frame: Frame) -> None:
        shown, self._shown = self._shown, (now := _shown_verdict(frame))
        self.sentence.set_text(now.sentence)
        self.remedy.setVisible(now.remedy is not None)
        if now.remedy:
            set_caption(self.remedy, now.remedy.label)
        if not shown or shown.tone != now.tone:
            self.sentence.ground = {"plain": "window", "hidden": "paper"}.get(now.tone, f"{now.tone}_wash")
            self.setProperty("tone", now.tone)
            self.style().unpolish(self)
            self.style().polish(self)
            self.update()

    def apply_remedy(self) -> None:
        if remedy := _shown_verdict(self.session.frame).remedy:
            self.session.edit(remedy.label, remedy.change)


def _shown_verdict(frame: Frame) -> Verdict:
    return verdict(frame) if frame.shows("sentence") else Verdict("hidden", "")
