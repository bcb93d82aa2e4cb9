"""Scenes and lessons of earlier formats open on what they showed."""

import json
from pathlib import Path

import pytest

FILES = Path(__file__).parents[1] / "files"
TITLES = {
    "training": ["Canvas", "Training tab", "Loss", "Weight norm"],
    "threshold": ["Threshold tab", "Scores", "Confusion matrix", "Threshold curve", "Total cost"],
    "step": ["Step"],
    "landscape": ["Landscape"],
}


@pytest.mark.parametrize("tab", TITLES)
def test_a_panel_named_by_its_title_fills_the_window(user, tmp_path, tab):
    for title in TITLES[tab]:
        saved = json.loads((FILES / "version-1.logit").read_bytes())
        saved["view"] |= {"tab": tab, "enlarged": title}
        (tmp_path / "a.logit").write_text(json.dumps(saved))
        view = f'view = {{ tab = "{tab}", enlarged = "{title}" }}'
        (tmp_path / "a.toml").write_text(f'title = "A"\n[[card]]\nask = "?"\ntell = "!"\nexample = "xor"\n{view}')
        for name in ("a.logit", "a.toml"):
            user.documents.opener.open(tmp_path / name)
            user.settle()
            assert user.stage.enlarged.accessibleName() == {"Threshold curve": "ROC curve"}.get(title, title)
