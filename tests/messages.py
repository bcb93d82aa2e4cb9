"""Gathers every text that a user reads. As a program, it brings the catalogues up to date: `./run languages [CODE]`."""

import ast
import re
import sys
import tomllib
from functools import cache
from pathlib import Path
from string import Formatter

import polib

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from core.scene.examples import EXAMPLES
from gui.files.places import LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.sources import example_scene
from gui.words.language import CATALOGUES
from gui.words.names import NAME_CONTEXT
from gui.words.notation import SYMBOLS
from gui.words.templates import with_numbers_apart

# The functions that take a template, and its place among their arguments.
TAKERS = {"tr": 0, "tr_name": 0, "trn": 0, "Phrase": 0, "InputError": 0, "require": 1}
NEW_HEADER = {
    "Project-Id-Version": "Logit Lab",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
    "X-Numbers": "1,234.5%, 6",
}


def sources():
    """The library is for programs, and speaks English."""
    paths = (path for folder in ("core", "gui", "installer/start") for path in (ROOT / folder).rglob("*.py"))
    return sorted((path for path in paths if path != ROOT / "core/library.py"), key=Path.as_posix)


def gaps(template):
    """Each one's name, conversion and format."""
    return {(name, how, spec) for _, name, spec, how in Formatter().parse(template) if name is not None}


def words_in(template):
    return re.findall(r"(?!ln\b)\b[A-Za-z]{2,}", "".join(text for text, *_ in Formatter().parse(template)))


def is_a_formula(template):
    """And so the same in every language. Other templates with no words still have punctuation."""
    names = {name for name, *_ in gaps(template)}
    return not words_in(template) and (not names or names & SYMBOLS.keys() or not re.search('[:(. "]', template))


def templates_in(tree):
    """The literals that are marked for translation, each with its call."""

    def branches(node):
        if isinstance(node, ast.IfExp):
            return [*branches(node.body), *branches(node.orelse)]
        return [node] if isinstance(node, ast.Constant) else []

    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and (place := TAKERS.get(getattr(call.func, "id", ""))) is not None:
            for argument in call.args[place : place + 1]:
                yield from ((literal, call) for literal in branches(argument))


@cache
def messages():
    """Catalogue entries with no translations, in the order of the source."""
    found = {}

    def add(text, path, context=None, plural="", comment=""):
        entry = found.setdefault((context, text), polib.POEntry(msgid=text, msgctxt=context, comment=comment))
        if plural:
            entry.msgid_plural, entry.msgstr_plural = plural, {0: "", 1: ""}
        if (place := (path.relative_to(ROOT).as_posix(), "")) not in entry.occurrences:
            entry.occurrences.append(place)

    for path in sources():
        marked = templates_in(ast.parse(path.read_text("utf-8")))
        for literal, call in sorted(marked, key=lambda pair: (pair[0].lineno, pair[0].col_offset)):
            if not is_a_formula(literal.value):
                add(literal.value, path, plural=call.args[1].value if call.func.id == "trn" else "")
    for name in (*EXAMPLES, *REAL_EXAMPLES):
        if (data := example_scene(name).data).has_stock_names:
            for text in filter(None, (*data.feature_names, *data.class_names, data.label_name)):
                add(text, ROOT / "gui/words/names.py", NAME_CONTEXT, comment=f"The example {name}")
    for path in map(lesson_path, LESSONS):
        lesson = tomllib.loads(path.read_text("utf-8"))
        texts = [card[key] for card in lesson["card"] for key in ("ask", "tell", "notes") if key in card]
        for template, numbers in map(with_numbers_apart, [lesson["title"], *texts]):
            add(template, path, comment="; ".join(f"{gap} = {number}" for gap, number in numbers.items()))
    return list(found.values())


def update(path):
    """What has changed in English is left empty, and what has gone is dropped."""
    catalogue = polib.pofile(path, wrapwidth=0) if path.exists() else polib.POFile(wrapwidth=0)
    catalogue.metadata = NEW_HEADER | {"Language": path.stem, "X-Name": path.stem} | catalogue.metadata
    old = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in catalogue}
    catalogue.clear()
    for wanted in messages():
        entry = old.get((wanted.msgctxt, wanted.msgid, wanted.msgid_plural), wanted)
        entry.occurrences, entry.comment = wanted.occurrences, wanted.comment
        catalogue.append(entry)
    catalogue.save(path, newline="\n")
    print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate")


if __name__ == "__main__":
    for each in sorted({*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in sys.argv[1:])}):
        update(each)
