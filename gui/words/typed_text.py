"""Text as a teacher types it: plain, with line breaks, and with LaTeX's names for the symbols that no keyboard has."""

import re

_GREEK = (
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
)  # fmt: skip
COMMANDS = {
    **{name: chr(ord("α") + k) for k, name in enumerate(_GREEK)},
    **{name.title(): chr(ord("Α") + k) for k, name in enumerate(_GREEK) if name != "varsigma"},
    **{"times": "×", "cdot": "·", "approx": "≈", "leq": "≤", "geq": "≥", "neq": "≠", "pm": "±", "infty": "∞"},
    **{"sum": "∑", "partial": "∂", "nabla": "∇", "sqrt": "√", "to": "→", "hat{p}": "p̂", "hat{y}": "ŷ"},
}
_COMMAND = re.compile(r"\\({})".format("|".join(map(re.escape, COMMANDS))))
_INDEX = re.compile(r"(?<!\w)([^\W\d_][₀-₉]*)([_^])(?:(\d)|\{(-?\d+)\})")  # only after a one-letter symbol
_INDEX_DIGITS = {"_": str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉"), "^": str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")
_ESCAPES = {"\t": "t", "\b": "b", "\f": "f", "\r": "r"}


def with_symbols(text: str) -> str:
    r"""\theta_0 becomes θ₀, and x^2 becomes x²."""
    text = _COMMAND.sub(lambda found: COMMANDS[found[1]], text)
    for _ in "_^":  # a symbol may have one of each
        text = _INDEX.sub(lambda found: found[1] + (found[3] or found[4]).translate(_INDEX_DIGITS[found[2]]), text)
    return text


def plain(text: str) -> str:
    """With its line breaks, and a space for any other character that cannot be shown."""
    return "\n".join(_CONTROL.sub(" ", line).rstrip() for line in text.splitlines()).strip()


def swallowed_command(text: str) -> str | None:
    r"""The name, such as theta, of one whose \t or \b was read as an escape."""
    for found in re.finditer(r"([\t\b\f\r])([a-z]+)", text):
        name = _ESCAPES[found[1]] + found[2]
        if found[1] in "\b\f" or name in (*COMMANDS, "text", "tilde", "right"):
            return name
    return None
