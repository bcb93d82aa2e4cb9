"""A control for each setting, made from its declaration."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from core.settings import SETTINGS, Settings
from gui.state.session import Session
from gui.widgets.basic import Choice, named
from gui.widgets.dial import Dial, linear_scale, log_scale
from gui.widgets.text_box import TextBox, number_box
from gui.words.templates import tr

Control = QCheckBox | Choice[Any] | Dial | TextBox
_STOPS = 10  # of a linear slider


def control_for(session: Session, name: str) -> Control:
    setting, default = SETTINGS[name], getattr(Settings, name)
    title, hint = tr(setting.title), tr(setting.hint)
    if isinstance(default, bool):
        switch = named(QCheckBox(title), title, hint)
        switch.clicked.connect(lambda on: _choose(session, name, on))
        return switch
    if setting.choices:
        return Choice(title, hint, setting.choices, partial(_choose, session, name))
    if setting.slider:
        return dial_for(session, name)
    return number_box(session, title, hint, partial(_choose, session, name), "0" * 10)


def dial_for(session: Session, name: str) -> Dial:
    setting, chosen = SETTINGS[name], partial(_choose, session, name)
    assert setting.slider
    (low, high), title, hint = setting.slider, tr(setting.title), tr(setting.hint)
    if low:
        return Dial(session, title, hint, log_scale(low, high, zero=getattr(Settings, name) == 0), chosen)
    dial = Dial(session, title, hint, linear_scale(high, _STOPS), chosen, "0.000")
    dial.slider.setSingleStep(dial.slider.maximum() // _STOPS)
    return dial


def show_setting(control: Control, settings: Settings, name: str) -> None:
    setting, value = SETTINGS[name], getattr(settings, name)
    if isinstance(control, QCheckBox):
        control.setChecked(value)  # never disabled, so that it can be set before what it qualifies
        return
    if isinstance(control, TextBox):
        control.show_text(str(value))
    elif isinstance(control, Dial) and setting.slider and setting.slider[0] and not value:
        control.show_value(value, tr("off"))
    else:
        control.show_value(value)
    control.setEnabled(bool(setting.applies(settings)))


def nudge_setting(session: Session, name: str, direction: int) -> None:
    """To the next of 0.1, 0.3, 1, 3 and so on, within the slider's range. Below it is off, for one that can be."""
    setting, settings = SETTINGS[name], session.scene.settings
    assert setting.slider
    (low, high), value = setting.slider, getattr(settings, name)
    rungs = [float(f"{digit}e{power}") for power in range(-9, 10) for digit in (1, 3)]
    rungs = [0.0] * (getattr(Settings, name) == 0) + [rung for rung in rungs if low <= rung <= high]
    beyond = [rung for rung in rungs[::direction] if (rung - value) * direction > 0]
    if beyond and setting.applies(settings):
        _choose(session, name, beyond[0])


def _choose(session: Session, name: str, value: Any) -> None:
    if type(getattr(Settings, name)) is int and value == int(value):  # a typed number arrives as a float
        value = int(value)
    session.edit_settings(tr(SETTINGS[name].title), **{name: value})
