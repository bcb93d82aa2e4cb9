"""The keys that hints speak of. The table of actions takes them from here too, so that the two cannot differ."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from gui.words.templates import tr

IS_MAC = sys.platform == "darwin"

# Qt reads Ctrl as ⌘ on a Mac, and Meta as ⌃. The first key of each is the one that is shown.
KEYS = {
    "play": ["Space"],
    "step": ["Right"],
    "step back": ["Left"],
    "restart": ["R"],
    "best fit": ["G"],
    "fastest": ["F"],
    "lower threshold": ["[", "U"],
    "raise threshold": ["]", "I"],
    "pin": ["P"],
    "unpin": ["Shift+P"],
    "more": ["M"],
    "class 0": ["0"],
    "class 1": ["1"],
    "spray": ["S"],
    "erase": ["E"],
    "flip": ["C"],
    "next": ["PgDown"],
    "back": ["PgUp"],
    "cards": ["J"],
    "following lesson": ["N"],
    "add a card": ["Ctrl+Shift+A"],
    "capture the reveal": ["Ctrl+Shift+R"],
    "fit the points": ["Home"],
    "log steps": ["L"],
    "log loss": ["Shift+L"],
    "surface": ["T"],
    "present": ["Ctrl+Meta+F" if IS_MAC else "F11", "F5"],  # a Mac keeps F11 for itself
}
TAB_KEYS = [f"Ctrl+{k}" for k in range(1, 5)]
HIDING_KEYS = [f"Meta+{k}" if IS_MAC else f"Alt+{k}" for k in range(1, 6)]  # Option and a digit may type a bracket
_AZERTY_DIGITS = dict(zip("À&É\"'(", "012345", strict=True))  # what those keys give without Shift
_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


def written(keys: str | QKeySequence) -> str:
    """As this system writes them."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def in_native_keys(gesture: str) -> str:
    """For words such as Ctrl+arrows, which Qt cannot read as a key."""
    return gesture.replace("Ctrl+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧") if IS_MAC else gesture


def key_of(action: str) -> str:
    return written(KEYS[action][0])


def with_key(hint: str, *actions: str) -> str:
    return tr("{hint} ({keys})", hint=hint, keys=" ".join(map(key_of, actions)))


def meant_by(event: QKeyEvent) -> QKeySequence | None:
    """The shortcut that a key stands for where it cannot be typed plainly, as AltGr+8 does for a German [."""
    character = chr(event.key()) if event.key() < 0x250 else ""
    character = _AZERTY_DIGITS.get(character, character)
    if character.isdigit():
        return QKeySequence(QKeyCombination(event.modifiers() & _HELD, Qt.Key(ord(character))))
    is_a_sign = character == event.text() and character.strip() and not character.isalpha()
    return QKeySequence(Qt.Key(ord(character))) if is_a_sign else None
