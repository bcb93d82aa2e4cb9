import json
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scenes import after, noisy, objective_of

from core.limits import InputError
from core.methods import METHODS, fused
from core.model.dataset import Dataset
from core.scene import edits
from core.scene.scene import Overlay, Scene, Start, Tab, View
from core.settings import Settings
from gui.files.scene_file import decode, encode, open_scene

VERSION_1 = Path(__file__).with_name("version-1.logit")
some_settings = st.builds(
    Settings, method=st.sampled_from(list(METHODS)), learning_rate=st.floats(1e-6, 1e6),
    l2=st.sampled_from([0.0, 0.1, 30.0]), penalize_intercept=st.booleans(), degree=st.integers(1, 6),
    standardize=st.booleans(), sum=st.booleans(), held_out=st.sampled_from([0.0, 0.3]), seed=st.integers(0, 99),
)  # fmt: skip


@st.composite
def scenes(draw):
    width = draw(st.integers(1, 2))
    x, y = noisy(draw(st.sampled_from([0, 1, 7, 30, 3000])), draw(st.integers(0, 9)), width)
    names = draw(st.tuples(*[st.text(min_size=1)] * width)), draw(st.tuples(st.text(), st.text()))
    view = View(
        None, tab=draw(st.sampled_from(get_args(Tab))), overlays=draw(st.frozensets(st.sampled_from(get_args(Overlay))))
    )
    scene = Scene.of(
        Dataset.of(x * draw(st.sampled_from([1, 1e-12, 1e12])), y, *names), draw(some_settings), Start("random"), view
    )
    moves = [edits.pinned, edits.restarted, lambda s: edits.with_points(s, s.data.added([1] * width, [1]))]
    for move in draw(st.lists(st.sampled_from(moves), max_size=4)):
        scene = move(after(scene, draw(st.integers(0, 40))).scene)
    return replace(
        after(scene, draw(st.integers(0, 40))).scene,
        threshold=draw(st.floats(0, 1)),
        costs=(2.5, draw(st.floats(0, 9))),
    )


def plain(value):
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return (
        value.tolist()
        if isinstance(value, np.ndarray)
        else [plain(part) for part in value]
        if isinstance(value, tuple)
        else value
    )


@given(scenes())
def test_any_scene_survives_saving_and_goes_on_as_it_would_have(scene):
    back = decode(encode(scene), "scene")
    assert plain(back) == plain(scene)
    assert plain(after(back, scene.offset + 5).scene) == plain(after(scene, scene.offset + 5).scene)


def test_a_version_1_file_opens_whole_without_replaying(monkeypatch):
    monkeypatch.delattr(fused, "descend")
    scene = open_scene(VERSION_1)
    frame = after(scene, scene.offset)
    assert (scene.step, scene.leg.first_step, scene.threshold, scene.costs) == (1230, 30, 0.3, (1, 4))
    assert (scene.data.feature_names, scene.data.class_names, len(scene.data)) == (("hours", "größe"), ("no", "yes"), 9)
    assert (scene.settings.l2, scene.settings.held_out, scene.view.tab, scene.view.overlays) == (
        0.01,
        0.25,
        "threshold",
        {"trail"},
    )
    assert (scene.pins[0].settings.learning_rate, scene.pins[0].iterate.offset, len(scene.earlier)) == (0.5, 30, 1)
    assert frame.held_out.tolist() == [False, True, False, False, True, False, False, False, True]
    assert objective_of(scene).loss(scene.theta) == approx(frame.iterate.measures[0])
    monkeypatch.undo()
    assert after(replace(scene, history=None, iterate=None), 1101).iterate.theta == approx(
        after(scene, 1101).iterate.theta, rel=1e-12
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda s: s.update(version=99, points="changed"), "newer"),
        (lambda s: s.update(format="other"), "not a Logit Lab scene"),
        (lambda s: s.pop("points"), "points"),
        (lambda s: s["points"]["x"].pop(), "numbers for the points"),
        (lambda s: s["points"]["y"].__setitem__(0, 0.5), "label"),
        (lambda s: s["settings"].update(learning_rate=-1), "learning rate"),
        (lambda s: s.update(threshold=2), "threshold"),
        (lambda s: s["progress"]["position"].update(offset=10**6), "steps"),
        (lambda s: s["view"].update(bounds=[1, 1, 0, 1]), "bounds"),
    ],
)
def test_a_damaged_or_newer_file_gets_its_cause_named(change, cause):
    saved = json.loads(VERSION_1.read_bytes())
    change(saved)
    with pytest.raises(InputError, match=cause):
        decode(json.dumps(saved).encode(), "scene")


def test_a_scene_edited_by_hand_and_saved_by_notepad_opens():
    text = json.dumps(json.loads(VERSION_1.read_bytes()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert plain(decode(text.encode("utf-8-sig"), "scene")) == plain(open_scene(VERSION_1))


def refused_or_usable(content):
    try:
        scene = decode(content, "scene")
    except InputError as error:
        return str(error).startswith("scene")
    return np.isfinite(after(scene, scene.offset + 2).iterate.theta).all()


@given(st.binary() | st.integers(0, 3000).map(lambda length: VERSION_1.read_bytes()[:length]))
def test_no_bytes_crash_the_reader(content):
    assert refused_or_usable(content)


@settings(max_examples=400)
@given(st.randoms(), st.sampled_from([None, 0, -1, 3, 1e300, 10**30, "", "AAAA", [], [1], [0, 0], {}, True]))
def test_no_wrong_value_anywhere_crashes_the_reader(random, value):
    saved = place = json.loads(VERSION_1.read_bytes())
    while True:
        key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (isinstance(place[key], dict | list) and place[key] and random.random() < 0.8):
            break
        place = place[key]
    place[key] = value
    assert refused_or_usable(json.dumps(saved).encode())


@pytest.mark.parametrize(
    ("step", "coefficients", "measures", "rival_s_score"),
    [
        (17, [2.64605207, -0.0294288593], [0.647740694, 0.651056035, 0.575789995, 0.66700811], -0.60649177),
        (40, [1.95202377, -0.0186277358], [0.618270037, 0.621978161, 0.608943662, 0.626231581], -0.98874283),
        (90, [0.899084741, -0.00243027355], [0.585933759, 0.590477895, 0.674102014, 0.573534526], -1.3756275),
    ],
)
def test_a_curved_version_1_scene_has_the_steps_that_it_had(step, coefficients, measures, rival_s_score):
    """The figures are those that release 1.0.0 gives: before, at and after the saved step."""
    opened = open_scene(VERSION_1.with_name("version-1-degree-3.logit"))
    frame = after(decode(encode(opened), "scene"), step)
    assert frame.model.coefficients[:2] == approx(coefficients) and frame.iterate.measures == approx(measures)
    assert frame.scene.pins[0].model.scores(opened.data.x[:1]) == approx([rival_s_score])
    assert opened.step == 40 and frame.optimum.loss == approx(0.533993428)
    assert not edits.with_settings(opened, degree=2).settings.raw_powers


def test_a_version_2_file_opens_whole():
    scene = open_scene(VERSION_1.with_name("version-2.logit"))
    data, view = scene.data, scene.view
    assert (len(data), data.class_names, data.feature_names) == (23, ("intact", "damaged"), ("temperature",))
    assert (scene.step, scene.leg.jumped, scene.prevalence, len(scene.pins)) == (11, True, 0.02, 1)
    assert (view.case, view.threshold_page, view.vocabulary, view.overlays) == ((31,), "costs", "medical", {"band"})
    assert scene.problem.model(scene.theta).coefficients == approx([15.0429, -0.232163], rel=1e-5)
