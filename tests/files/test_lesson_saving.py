"""Any lesson survives saving and opening, and a mistake in one is explained."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from cards import lesson, seen
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from core.limits import InputError
from core.scene import edits
from core.scene.scene import Start
from core.scene.trainer import Trainer
from gui.files.lessons.capture import with_reveal
from gui.files.lessons.lesson import Card, Lesson
from gui.files.lessons.reader import open_lesson
from gui.files.lessons.writer import save_lesson
from gui.files.places import LESSONS
from gui.files.scene_file import encode
from gui.files.sources import at_the_best_fit, example_scene
from gui.words.typed_text import plain, with_symbols

FILES = Path(__file__).parent


def stepped(scene, steps):
    trainer = Trainer(scene)
    trainer.go_to(trainer.offset + steps)
    return trainer.frame.scene


def points(change):
    return lambda scene: edits.with_points(scene, change(scene.data))


MOVES = {
    "play": lambda scene: stepped(scene, 7),
    "play on": lambda scene: stepped(scene, 150),
    "back": lambda scene: stepped(scene, -3),
    "restart": edits.restarted,
    "random start": lambda scene: edits.restarted(scene, restart=Start("random")),
    "add": points(lambda data: data.added([0.3] * data.n_features, [1])),
    "move": points(lambda data: data.moved(0, [1 / 3] * data.n_features)),
    "erase": points(lambda data: data.without([0] * (len(data) > 1))),
    "swap": edits.swapped,
    "name": lambda scene: edits.renamed(scene, scene.data.feature_names, ["'''\"", "=a\\b #"]),
    "rate": lambda scene: edits.with_settings(scene, learning_rate=0.37),
    "penalties": lambda scene: edits.with_settings(scene, l2=0.1, l1=0.01),
    "degree": lambda scene: edits.with_settings(scene, degree=3),
    "raw": lambda scene: edits.with_settings(scene, degree=2, standardize=False),
    "batches": lambda scene: edits.with_settings(scene, method="sgd", batch_size=4),
    "hold out": lambda scene: edits.with_settings(scene, held_out=0.3),
    "pin": edits.pinned,
    "unpin": edits.unpinned,
    "race": edits.raced,
    "best fit": at_the_best_fit,
    "decide": lambda scene: replace(scene, threshold=0.2, costs=(1.0, 9.0), prevalence=0.01),
    "undecide": lambda scene: replace(scene, threshold=0.5, costs=(1.0, 1.0), prevalence=None),
    "look": lambda scene: edits.with_view(scene, tab="threshold", curve="metrics", cell="fp", point=0, bounds=None),
    "look away": lambda scene: edits.with_view(scene, cell=None, point=None, bounds=(-1.5, 2.0, 0.0, 1e-7)),
    "hide": lambda scene: edits.with_view(scene, hidden=frozenset({"numbers"}), overlays=frozenset({"trail", "pull"})),
}
moves = st.lists(st.sampled_from(list(MOVES)), max_size=5)
texts = st.text(st.characters() | st.sampled_from("\"'\\\n\t{}#"), max_size=12)
cards = st.tuples(st.sampled_from(["overlapping", "challenger", "worked-update", "overconfident"]), moves, moves, texts)


def after(scene, names):
    scene = stepped(scene, 0)
    for name in names:
        with suppress(InputError):
            scene = stepped(MOVES[name](scene), 0)
    return scene


def as_shown(scene):
    """All that is saved of a scene, but for steps ahead of the playhead."""
    saved = json.loads(encode(stepped(scene, 0)))
    for part in (saved, *saved["pins"]):
        part["progress"] = part["progress"] and part["progress"]["position"]["theta"], scene.step
    for leg in saved["earlier"]:
        leg["measures"] = len(leg["measures"])  # a loss may differ in its last digit with the length of a walk
    return saved


@settings(max_examples=120)
@given(st.lists(cards, max_size=2), texts, st.sampled_from([None, "theta"]))
def test_any_lesson_survives_saving_and_opening(tmp_path_factory, recipes, title, notation):
    made, ends = [], []
    for example, before, then, text in recipes:
        scene = after(example_scene(example, 20), before)
        ends.append(after(scene, then))
        made.append(with_reveal(Card(scene, text, text[::-1], text * 2), ends[-1]))
    save_lesson(Lesson(title, tuple(made), notation), path := tmp_path_factory.mktemp("lesson") / "a.toml")
    opened = open_lesson(path)
    assert (opened.title, opened.notation) == (plain(title), notation)
    for card, again, end in zip(made, opened.cards, ends, strict=True):
        assert (again.ask, again.tell, again.notes) == tuple(map(plain, (card.ask, card.tell, card.notes)))
        assert as_shown(again.scene) == as_shown(card.scene)
        assert as_shown(again.answered()) == as_shown(end)


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_survives_saving_and_opening(tmp_path, name):
    save_lesson(lesson(name), tmp_path / "a.toml")
    for card, again in zip(lesson(name).cards, open_lesson(tmp_path / "a.toml").cards, strict=True):
        assert (again.ask, again.tell, again.then) == (card.ask, card.tell, card.then)
        assert as_shown(again.scene) == as_shown(card.scene)


def test_a_long_run_is_recorded_and_not_taken_again(tmp_path, monkeypatch):
    monkeypatch.setattr("gui.files.lessons.reader.MOST_WORK", 10_000)
    scene = stepped(example_scene("separable"), 500)
    save_lesson(Lesson("A", (Card(scene),)), tmp_path / "a.toml")
    assert as_shown(open_lesson(tmp_path / "a.toml").cards[0].scene) == as_shown(scene)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (r'tell = "\theta"', r"card 2: TOML reads the \t of \theta as a tab"),
        (r'tell = "a \beta_0"', r"card 2: TOML reads the \b of \beta"),
        (r'tell = "\alpha"', "TOML reads a backslash as an escape. Type the symbol itself"),
        ('tell = ""\nstep = 3', "card 2: step is not one of: add, ask, best_fit,"),
        ('tell = ""\nthen = { sped = 3 }', "card 2: sped is not one of: add, best_fit,"),
        ('tell = ""\nview = { tabs = 3 }', "card 2: tabs is not one of: bounds,"),
        ('tell = ""\nsteps = "many"', "card 2: Expected `int`, got `str` - at `$.steps`"),
        ('tell = ""\ndata = "x"', "card 2: there is no [data.x]"),
        ('tell = ""\ndata = "x"\n[data.x]\nfeatures = ["a"]\npoints = "1 2"', "[data.x]: A label is neither 0 nor 1"),
    ],
)
def test_a_mistake_is_explained(tmp_path, keys, message):
    (path := tmp_path / "a.toml").write_text(
        f'title = "A"\n[[card]]\nask = "a\\tb"\ntell = ""\n[[card]]\nask = ""\n{keys}'
    )
    with pytest.raises(InputError) as refusal:
        open_lesson(path)
    assert message in str(refusal.value)


def test_a_newer_format_is_refused_by_name(tmp_path):
    (path := tmp_path / "a.toml").write_text('version = 3\ntitle = "A"\nslide = 1')
    with pytest.raises(InputError, match="newer Logit Lab"):
        open_lesson(path)


def test_latex_names_become_symbols_and_other_text_stays():
    assert with_symbols(r"\theta_0 + \beta_{12} x_1^2 \Sigma \hat{p}") == "θ₀ + β₁₂ x₁² Σ p̂"
    assert with_symbols(r"file_1 a\b 2^3 <x>") == r"file_1 a\b 2^3 <x>"


def test_a_lesson_of_format_1_opens_on_the_numbers_that_it_quotes():
    first, second, *others = open_lesson(FILES / "version-1.toml").cards
    assert len(others) == 3 and first.tell.startswith("90%, while missing all 15")
    before, then = (seen(scene).counts for scene in (second.scene, second.answered()))
    assert (before.fn, before.fp, then.fn, then.fp) == (7, 2, 1, 5)


def test_a_lesson_of_format_2_opens_whole():
    opened = open_lesson(FILES / "version-2.toml")
    first, second = opened.cards
    assert (opened.notation, opened.rate_symbol, first.notes) == ("theta", "eta", "Take a vote.")
    assert first.ask == "Which way?\nA) θ₀ rises\nB) it falls" and len(second.scene.pins) == 1
    assert [(card.scene.step, card.answered().step) for card in opened.cards] == [(7, 157), (14, 28)]
    assert first.answered().theta == approx([1.141624913018521, 2.9486112196990213, 1.705356626725008])
    assert second.answered().theta == approx([-0.2612873556516573, -0.8321900021136945])
