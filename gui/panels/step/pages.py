"""The Step tab's pages of formulas, and why one may be empty."""

from core.phrases import Phrase
from core.scene.frame import Frame
from gui.panels.step.chain_page import chain_page
from gui.panels.step.likelihood_page import likelihood_page
from gui.panels.step.matrix_page import matrix_page
from gui.panels.step.update_page import update_page
from gui.plot.typeset import Box, note, stack
from gui.words.templates import tr

PAGES = {"update": update_page, "chain": chain_page, "likelihood": likelihood_page, "matrix": matrix_page}
_NEED_PROBABILITIES = {
    "chain": Phrase("{method} has no probabilities,\nso it has no loss to differentiate."),
    "likelihood": Phrase("{method} has no probabilities,\nso it has no likelihood."),
}


def excuse(frame: Frame) -> Box | None:
    if not frame.n_training:
        return note(tr("Add a point to see its update."), "text")
    if (template := _NEED_PROBABILITIES.get(frame.scene.view.page)) and not frame.has.probabilities:
        lines = tr(template, method=frame.scene.settings.wording.subject).splitlines()
        return stack(*(note(words, "text") for words in lines))
    return None
