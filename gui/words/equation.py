"""A model, written out."""

from core.model.features import Model, term_name
from gui.words.numbers import number
from gui.words.templates import tr


def equation(model: Model, names: tuple[str, ...], has_probabilities: bool, most: int, digits: int) -> str:
    """With at most `most` weights."""

    def signed(coefficient: float) -> str:
        return f"{'−' if coefficient < 0 else '+'} {number(abs(coefficient), digits, steady=True)}"

    bias, *weights = model.coefficients
    pieces = [f"{signed(w)} {term_name(term, names)}" for w, term in zip(weights[:most], model.terms[1:], strict=False)]
    if len(weights) > most:
        pieces.append("+ …")
    score = " ".join([*pieces, signed(bias)])
    score = score[2:] if score[0] == "+" else "−" + score[2:]
    return tr("{p} = {σ}({score})" if has_probabilities else "{z} = {score}", score=score)
