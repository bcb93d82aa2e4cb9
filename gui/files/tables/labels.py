"""The values of a label column, and which of them make up each class."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from core.limits import require
from gui.files.table_request import Request, Unsettled
from gui.files.tables.cells import ABSENT, DASHES, folded, is_missing, listed, quoted, tidy
from gui.words.templates import tr, tr_name

_NUMERIC = re.compile(r"[-+]?(\d+,(\d{1,2}|0+)|(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?)")
_WHOLE = re.compile(r"^([-+]?\d+)[.,]0*$")
_CLASS_1 = re.compile(
    r"1|\+|y|yes|t|true|pos|positive|pass|passed|success|present|malignant|spam|admitted|accepted|approved"
    r"|oui|vrai|ja|wahr|s[iíì]|sim|verdadero|да|истина|是|はい"
    r"|positif|malade|réussi|réussite|succès|admis|présent|malin|maligne"
    r"|有|阳性|患病|合格|及格|通过|成功|恶性|あり|有り|陽性|病気|悪性"
)
_CLASS_0 = re.compile(
    r"0|-1|-|n|no|f|false|neg|negative|fail|failed|failure|absent|benign|none|normal|healthy|(no|not|non)[-_ ].+"
    r"|non|faux|nein|falsch|não|falso|нет|ложь|否|いいえ"
    r"|négatif|sain|échec|refusé|ajourné|bénin|bénigne"
    r"|无|阴性|健康|正常|不合格|不及格|未通过|失败|良性|なし|無し?|陰性|失敗"
)


def label_key(cell: str) -> str:
    """The same for Yes and YES, and for 1, +1 and 1.0."""
    text = folded(cell)
    return repr(float(text.replace(",", ".")) + 0.0).removesuffix(".0") if _NUMERIC.fullmatch(text) else text


def natural_class(key: str) -> int | None:
    if _CLASS_1.fullmatch(key):
        return 1
    return 0 if _CLASS_0.fullmatch(key) else None


def label_values(cells: Iterable[str]) -> dict[str, str]:
    """Each value's spelling by its key, without the missing ones, and ordered so that class 1 comes last."""
    spellings = {label_key(cell): _WHOLE.sub(r"\1", tidy(cell)) for cell in sorted(set(cells), reverse=True)}
    values = {key: spelling for key, spelling in spellings.items() if not is_missing(key)}
    if "+" in values:
        values |= {key: spellings[key] for key in DASHES if key in spellings}
    if not all(map(_NUMERIC.fullmatch, values)) and set(map(natural_class, values)) != {0, 1}:
        values |= {key: spellings[key] for key in ABSENT if key in spellings and (key == "none" or len(values) < 2)}

    def rank(key: str) -> tuple[float, float, str]:
        """Words of class 0, then other words, then words of class 1, then numbers."""
        if _NUMERIC.fullmatch(key):
            return 2, float(key), key
        negates_another = any(key.startswith(prefix) and key[len(prefix) :] in values for prefix in ("un", "non"))
        return {0: 0, None: 0.5, 1: 1}[0 if negates_another else natural_class(key)], 0, key

    return {key: values[key] for key in sorted(values, key=rank)}


@dataclass(frozen=True)
class Classes:
    keys: tuple[set[str], set[str]]  # of the values in class 0, and in class 1
    names: tuple[str, str]


def choose_classes(column: str, values: dict[str, str], request: Request) -> Classes:
    """Each class is one value or all the rest."""
    facts = {"name": quoted(column), "values": listed(list(values.values()))}

    def find(wanted: str | None, number: int, option: str) -> str | None:
        if wanted is None:
            return None
        key = label_key(wanted)
        is_empty_class = len(values) == 1 and natural_class(key) == number
        if key not in values and not is_empty_class:
            raise Unsettled(
                tr("The column {name} holds {values}, but not {wanted}.", wanted=quoted(wanted), **facts),
                tr("Give {option} one of those.", option=option),
            )
        return key

    negative, positive = find(request.negative, 0, "--negative"), find(request.positive, 1, "--positive")
    if negative is None and positive is None:
        last = list(values)[-1]
        if len(values) == 2 or (len(values) == 1 and natural_class(last) == 1):
            positive = last
        elif len(values) == 1 and natural_class(last) == 0:
            negative = last
        else:
            raise Unsettled(
                tr("The column {name} holds {values}.", **facts),
                tr(
                    "Say which is class 1 with --positive; class 0 is the rest, or the value of --negative. "
                    "If it counts successes, give --trials."
                ),
            )
    require(positive != negative, "Class 0 and class 1 must be different values.")

    def side(own: str | None, other: str | None) -> tuple[set[str], str]:
        keys = {own} if own is not None else {key for key in values if key != other}
        only = min(keys) if len(keys) == 1 else None
        return keys, values.get(only, only) if only else tr_name("not {name}", name=values.get(other or "", other))

    (keys_0, name_0), (keys_1, name_1) = side(negative, positive), side(positive, negative)
    return Classes((keys_0, keys_1), (name_0, name_1))
