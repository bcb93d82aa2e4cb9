"""The built-in lessons' length and pace, what a lesson may cost to open, and what a card hides, names and adds."""

import math

import pytest
from cards import lesson, played
from notations import written_in

from core.limits import InputError
from gui.files.lessons import reader
from gui.files.lessons.changes import changed
from gui.files.lessons.reader import open_lesson
from gui.files.places import LESSONS
from gui.state.playback import auto_speed
from gui.words.notation import PRESET_TITLES


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_suits_a_lecture(name):
    assert lesson(name).title == LESSONS[name] and 3 <= len(lesson(name).cards) <= 6
    for number, shown in enumerate(lesson(name).cards, start=1):
        for preset in PRESET_TITLES:
            with written_in(preset):
                longest = max(len(lesson(name).worded(text)) for text in (shown.ask, shown.tell))
            assert longest <= (150 if preset == "w" else 165)  # the others have longer symbols, in narrow type
        before, after = played(name, number)
        looks = [(now.step, now.theta.tolist(), now.n, now.threshold, now.scene.view) for now in (before, after)]
        assert looks[0] != looks[1]
        first = changed(shown.scene, shown.then).offset
        last = max([after.scene.offset, *(pin.iterate.offset for pin in after.pins)])
        speed = {"auto": 0, "max": math.inf}.get(shown.then.speed, shown.then.speed)
        assert sum(1 / (speed or auto_speed(offset)) for offset in range(first, last)) < 13, f"card {number} is slow"


def many_cards(path, keys):
    path.write_text('title = "A"\n' + f'[[card]]\nask = "?"\ntell = "!"\n{keys}\n' * 200)
    return path


def test_the_cards_share_a_limit_on_points(tmp_path):
    with pytest.raises(InputError, match=r"card 3: .* 5,000,000 points"):
        open_lesson(many_cards(tmp_path / "a.toml", 'example = "xor"\nsize = 2_000_000'))


def test_the_cards_share_a_limit_on_the_steps_that_they_really_take(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MOST_WORK_IN_ALL", 3_000_000)
    with pytest.raises(InputError, match=r"card 4: .* too long"):
        open_lesson(many_cards(tmp_path / "a.toml", 'example = "separable"\nsteps = 4000'))
    converging = 'example = "overlapping"\nsteps = 4000\nsettings = { method = "newton" }'
    assert len(open_lesson(many_cards(tmp_path / "a.toml", converging)).cards) == 200


def one_card(folder, keys):
    """The card's scene before its reveal, and after."""
    path = folder / "a.toml"
    path.write_text(f'title = "A"\n[[card]]\nask = "?"\ntell = "!"\n{keys}\n')
    (card,) = open_lesson(path).cards
    return card.scene, changed(card.scene, card.then)


@pytest.mark.parametrize(
    ("then", "kept"),
    [
        ("", set()),
        ('then = { view = { tab = "step" } }', set()),
        ('then = { view = { hidden = ["sentence"] } }', {"sentence"}),
    ],
)
def test_the_reveal_shows_all_but_what_it_hides_itself(tmp_path, then, kept):
    parts = ["sentence", "optimum", "numbers", "boundary", "curves"]
    before, after = one_card(tmp_path, f'example = "separable"\nsteps = 5\nview = {{ hidden = {parts} }}\n{then}')
    assert before.view.hidden == set(parts) and after.view.hidden == kept


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_reveal_keeps_at_most_the_sentence_hidden(name):
    assert all(changed(card.scene, card.then).view.hidden <= {"sentence"} for card in lesson(name).cards)


def test_a_card_names_its_axes_and_classes(tmp_path):
    names = 'features = ["hours", "sleep"]\nclasses = ["fail", "pass"]\nthen = { classes = ["no", "yes"] }'
    before, after = one_card(tmp_path, f'example = "separable"\nsteps = 5\n{names}')
    assert before.data.feature_names == after.data.feature_names == ("hours", "sleep")
    assert (before.data.class_names, after.data.class_names) == (("fail", "pass"), ("no", "yes"))
    assert after.step == 5 and (after.theta == before.theta).all()


@pytest.mark.parametrize("place", ["{}", "then = {{ {} }}"])
@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('features = ["a"]', "2 names for the features; got 1"),
        ('features = ["a", "a"]', "different names"),
        ('features = ["a", " "]', "cannot be empty"),
        ("features = [1, 2]", "features"),
        ('classes = ["a"]', "two different names"),
        ('classes = ["a", "a"]', "two different names"),
        ('classes = ["a", "b", "c"]', "two different names"),
        ('classes = ["", "b"]', "cannot be empty"),
        ('view = { hidden = ["answer"] }', "answer"),
    ],
)
def test_bad_names_and_unknown_hidden_parts_are_refused(tmp_path, place, keys, cause):
    with pytest.raises(InputError, match=cause):
        one_card(tmp_path, 'example = "separable"\n' + place.format(keys))


def test_points_that_a_reveal_adds_are_brought_into_view(tmp_path):
    before, after = one_card(tmp_path, 'example = "separable"\nthen = { add = [[20, 0, 0], [0, -30, 1]] }')
    left, right, bottom, top = after.bounds
    assert before.bounds[1] < 20 < right and bottom < -30 < before.bounds[2]
    assert (left, top) == (before.bounds[0], before.bounds[3])


def test_a_point_added_in_view_moves_nothing(tmp_path):
    before, after = one_card(tmp_path, 'example = "separable"\nthen = { add = [[1, 1, 0]] }')
    assert after.bounds == before.bounds


def test_a_reveal_that_gives_bounds_keeps_them(tmp_path):
    then = "then = { add = [[20, 0, 0]], view = { bounds = [-1, 1, -2, 2] } }"
    assert one_card(tmp_path, f'example = "separable"\n{then}')[1].bounds == (-1, 1, -2, 2)
