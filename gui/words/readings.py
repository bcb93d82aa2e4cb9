"""What the model says of a place: for the pointer, and for a new case."""

from collections.abc import Sequence

from core.model.dataset import Dataset
from core.phrases import Phrase
from core.scene.frame import Case, Frame
from gui.words.marks import in_a_list
from gui.words.names import class_names, isolated, shortened
from gui.words.numbers import number, odds, probability_at
from gui.words.templates import tr


def coordinates_text(data: Dataset, x: Sequence[float]) -> str:
    """Such as x = (1.5, −2), with a word feature's word."""
    values = [
        isolated(words[int(value)]) if (words := data.words_of(j)) and value in (0, 1) else number(value, 12)
        for j, value in enumerate(x)
    ]
    return f"x = ({in_a_list(values)})" if len(values) > 1 else f"x = {values[0]}"


def score_text(frame: Frame, case: Case) -> str:
    if not frame.has.probabilities:
        return tr("{z} = {score}", score=number(case.z))
    template = Phrase("{z} = {score}   odds {odds}   {p} = {chance}")
    return tr(template, score=number(case.z, 3), odds=odds(case.z), chance=probability_at(case.z))


def decision_text(frame: Frame, case: Case) -> str:
    if frame.undecided:
        return tr("undecided")
    return tr("says {name}", name=shortened(class_names(frame.scene.data)[case.is_class_1], 20))
