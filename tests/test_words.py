"""Sentences are whole templates, so that they can be translated."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
CODE = {"script.py", "penalty.py", "method.py", "theme.py", "help.py"}  # these write Python, Qt styles or HTML
WORDS = re.compile(r"[A-Za-z]{2,}[:,.]? | [A-Za-z]{2,}")


def sources():
    paths = (path for top in ("core", "gui") for path in (ROOT / top).rglob("*.py"))
    return {path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in paths}


def test_no_sentence_is_an_f_string():
    found = [
        f"{path}:{node.lineno}"
        for path, tree in sources().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr)
        and path.name not in CODE
        and any(isinstance(part, ast.Constant) and WORDS.search(part.value) for part in node.values)
    ]
    assert found == []


def test_every_gap_in_a_template_is_filled():
    from string import Formatter

    from gui.words.notation import SYMBOLS

    places = {"tr": [0], "trn": [0, 1], "InputError": [0], "require": [1]}
    unfilled = []
    for path, tree in sources().items():
        for call in ast.walk(tree):
            name = getattr(call.func, "id", "") if isinstance(call, ast.Call) else ""
            for template in (call.args[k] for k in places.get(name, [])):
                given = {keyword.arg for keyword in call.keywords}
                given |= {*SYMBOLS} if name.startswith("tr") else set()
                given |= {"n"} if name == "trn" else set()
                if isinstance(template, ast.Constant) and None not in given:
                    gaps = {gap for _, gap, _, _ in Formatter().parse(template.value) if gap}
                    unfilled += [f"{path}:{call.lineno} {gap}" for gap in gaps - given]
    assert unfilled == []
