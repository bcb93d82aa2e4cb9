"""Each built-in lesson is the right length and pace for a lecture."""

import math

import pytest
from cards import lesson, played

from gui.files.lesson_file import changed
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
