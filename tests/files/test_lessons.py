"""Each built-in lesson is the right length and pace for a lecture, and no lesson costs too much to open."""

import math

import pytest
from cards import lesson, played

from core.limits import InputError
from gui.files import lesson_file
from gui.files.lesson_file import changed, open_lesson
from gui.files.places import LESSONS
from gui.state.playback import auto_speed


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_suits_a_lecture(name):
    assert lesson(name).title == LESSONS[name] and 3 <= len(lesson(name).cards) <= 6
    for number, shown in enumerate(lesson(name).cards, start=1):
        assert max(len(shown.ask), len(shown.tell)) <= 150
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
    monkeypatch.setattr(lesson_file, "_MOST_WORK_IN_ALL", 3_000_000)
    with pytest.raises(InputError, match=r"card 4: .* too long"):
        open_lesson(many_cards(tmp_path / "a.toml", 'example = "separable"\nsteps = 4000'))
    converging = 'example = "overlapping"\nsteps = 4000\nsettings = { method = "newton" }'
    assert len(open_lesson(many_cards(tmp_path / "a.toml", converging)).cards) == 200
