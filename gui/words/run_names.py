"""What the current run and the pinned ones are called in a legend."""

from core.phrases import Phrase
from core.scene.scene import Pin, Scene, Start
from core.settings import SETTINGS, Settings
from gui.words.marks import in_a_list
from gui.words.numbers import number
from gui.words.templates import tr, trn

_STARTS = {
    "line": Phrase("from the default line"),
    "zero": Phrase("from zero"),
    "random": Phrase("from random"),
    "given": Phrase("from ({weights})"),
}


def run_names(scene: Scene) -> list[str]:
    """The current run and then each pinned one, named by the settings in which they are not all alike."""
    runs = [_facts(scene.settings, scene.restart), *(_facts(pin.settings, pin.restart) for pin in scene.pins)]
    differing = [k for k, column in enumerate(zip(*runs, strict=True)) if len(set(column) - {""}) > 1]
    own, *others = (in_a_list(run[k] for k in differing if run[k]) for run in runs)
    pins = [name or _plain_name(pin, k) for k, (name, pin) in enumerate(zip(others, scene.pins, strict=True), 1)]
    return [own or tr("current run"), *pins]


def _plain_name(pin: Pin, place: int) -> str:
    if pin.racing or not pin.iterate:
        return tr("pin {n}", n=place)
    return trn("a run of {n:,} step", "a run of {n:,} steps", pin.iterate.offset)


def _facts(settings: Settings, start: Start) -> list[str]:
    weights = in_a_list(number(weight, 3) for weight in start.weights[:3])
    return [*(_fact(settings, name) for name in SETTINGS), tr(_STARTS[start.kind], weights=weights)]


def _fact(settings: Settings, name: str) -> str:
    """Empty for a setting that makes no difference to this run."""
    setting, value = SETTINGS[name], getattr(settings, name)
    if not setting.applies(settings):
        return ""
    if isinstance(setting.label, tuple):
        return tr(setting.label[bool(value)])
    if setting.choices and isinstance(value, str):
        return tr(setting.label, value=tr(setting.choices[value]))
    return tr(setting.label, value=number(value), exact=value)
