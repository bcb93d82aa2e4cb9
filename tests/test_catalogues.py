"""Every text that a user reads is in every catalogue, and files and scripts are the same in every language."""

import ast
import json
import re
from pathlib import Path

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from messages import ROOT, gaps, messages, sources, templates_in

from core.limits import InputError
from gui.cli import run
from gui.words import language
from gui.words.marks import in_a_list
from gui.words.numbers import concealed, fitted, number, parse_number
from gui.words.templates import tr, trn

CODES = language.codes()[1:]
# Their words are for files and for programs.
IN_ENGLISH = ("files/script.py", "files/migrations.py", "model/penalty.py", "methods/method.py")
SENTENCE = re.compile(r"[A-Z][a-z]+( [a-z]+){2}")
FOR_A_SCRIPT = ("The same rule",)


def entries(code):
    return {(each.msgctxt, each.msgid): each for each in polib.pofile(language.CATALOGUES / f"{code}.po")}


def test_there_are_french_japanese_and_chinese():
    assert {"fr", "ja", "zh"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_each_text_is_translated_with_the_same_gaps(code):
    found, faults = entries(code), []
    for wanted in messages():
        entry = found.pop((wanted.msgctxt, wanted.msgid), None)
        if not (entry and entry.translated()):
            faults.append(f"missing: {wanted.msgid}")
            continue
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            if gaps(text) != gaps(wanted.msgid):
                faults.append(f"other gaps: {text}")
            if sorted(re.findall(r"--[a-z-]+", text, re.ASCII)) != sorted(re.findall(r"--[a-z-]+", wanted.msgid)):
                faults.append(f"other options: {text}")
    assert faults + [f"no longer used: {text}" for _, text in found] == [], "./run languages brings them up to date"


def test_no_sentence_in_the_source_escapes_translation():
    loose = []
    for path in (path for path in sources() if not path.as_posix().endswith(IN_ENGLISH)):
        tree = ast.parse(path.read_text("utf-8"))
        excused = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}  # docstrings
        for literal, call in templates_in(tree):
            excused |= {literal, *call.args[1:2]}  # with its plural
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in excused and SENTENCE.match(str(node.value)):
                loose += [] if node.value.startswith(FOR_A_SCRIPT) else [f"{path.relative_to(ROOT)}: {node.value}"]
    assert loose == []


@pytest.mark.parametrize(
    ("tags", "code"),
    [(["fr-CA"], "fr"), (["de", "ja_JP.UTF-8"], "ja"), (["zh-Hans-CN"], "zh"), (["zh_TW"], "en"), (["en", "fr"], "en")],
)
def test_the_first_language_that_there_is_is_taken(tags, code):
    assert language.first_known(tags) == code


def test_french_numbers():
    language.use(language.load("fr"))
    assert in_a_list([number(-1234.5, 5), number(2e-7)]) == "−1234,5\u00a0; 2×10⁻⁷"
    assert [trn("{n:,} point", "{n:,} points", n) for n in (0, 1, 12_345)] == [
        "0 point",
        "1 point",
        "12\u202f345 points",
    ]
    assert concealed("12\u202f345 points, Classe 1, F1 0,5") == "? points, Classe 1, F1 ?"
    assert [parse_number(typed, "") for typed in ("1,234", "1.234", "1 234,5", "5 %")] == [1.234, 1.234, 1234.5, 0.05]


@given(st.sampled_from(["en", *CODES]), st.floats(-1e9, 1e9).map(lambda value: float(f"{value:.6g}")))
def test_what_a_box_shows_can_be_typed_back(code, value):
    language.use(language.load(code))
    assert parse_number(fitted(value, 14), "") == value


@pytest.mark.parametrize("typed", ["1,234", "1，234", "１，２３４", "1,234%"])
def test_a_comma_that_may_set_off_thousands_is_refused_however_it_is_typed(typed):
    with pytest.raises(InputError, match="two ways"):
        parse_number(typed, "")
    assert (parse_number("０。５", ""), parse_number(fitted(1 - 1e-13, 8), "")) == (0.5, 1 - 1e-13)


def test_a_mistake_in_a_catalogue_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    head = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    (tmp_path / "qa.po").write_text(head + 'msgid "Saved {name}."\nmsgstr "{nom} enregistré."\n', "utf-8-sig")
    (tmp_path / "qb.po").write_text(head + "msgid Saved\nrubbish\n", "utf-8")
    language.use(language.load("qa"))
    assert tr("Saved {name}.", name="a") == "Saved a."
    with pytest.raises(InputError, match=r"qb\.po.*line 5"):
        language.load("qb")
    (tmp_path / "qc.po").write_text(head.replace("UTF-8", "CHARSET") + 'msgid "a"\nmsgstr "b"\n', "utf-8")
    assert language.name_of("qc") == "qc"


@pytest.mark.parametrize("code", CODES)
def test_reports_and_files_are_the_same_in_every_language(code, tmp_path, capsys):
    (table := tmp_path / "doses.csv").write_text("2001.5,1,10\n2002.5,4,10\n2003.5,8,10\n")
    for source in (
        ["--example", "screening"],
        [str(table), "--x", "1", "--label", "2", "--trials", "3", "--degree", "2"],
    ):
        results = []
        for each in ("en", code):
            paths = [tmp_path / f"{each}{ending}" for ending in (".csv", ".py", ".logit")]
            exports = [word for path in paths for word in ("--export", str(path))]
            assert run([*source, "--language", each, "--steps", "3", "--report", *exports]) == 0
            results.append([json.loads(capsys.readouterr().out), *map(Path.read_bytes, paths)])
        assert results[0] == results[1]


def test_the_core_s_errors_are_translated_where_they_are_shown(tmp_path):
    (tmp_path / "l.toml").write_text('title = "t"\n[[card]]\nask = "a"\ntell = "b"\nsettings = { l2 = -0.5 }\n')
    told = []
    assert run([str(tmp_path / "l.toml"), "--language", "fr", "--report"], told.append) == 2
    assert "pénalité" in told[0] and "-0,5" in told[0] and "card" not in told[0]


@pytest.mark.parametrize("pair", ["malade/sain", "admis/refusé", "阳性/阴性", "健康/患病", "あり/なし", "不合格/合格"])
def test_class_1_is_the_natural_one_in_each_language(pair, tmp_path, capsys):
    first, second = pair.split("/")
    (table := tmp_path / "t.csv").write_text(f"x,k\n1.5,{first}\n2,{second}\n4,{first}\n9,{second}\n", "utf-8")
    assert run([str(table), "--report"]) == 0
    assert json.loads(capsys.readouterr().out)["positive"] in ("malade", "admis", "阳性", "患病", "あり", "合格")
