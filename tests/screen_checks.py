"""What must be true of the numbers on screen, whatever the user has just done."""

import re

import numpy as np
from lecturer import read
from pytest import approx

from core import logistic
from core.scene.run import Run
from gui.panels.plane.equation import as_written
from gui.plot.typeset import Sheet
from gui.widgets.readout import Readout
from gui.words import notation

NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)


def intercept_in(equation):
    number = r"(−?[\d.]+(?:×10[⁻⁰¹²³⁴-⁹]+)?)"
    if notation.in_use().intercept_first:
        return re.search(rf"(?:^z = |= [σg]\(){number}", equation)[1]
    return re.search(rf"{number}\)?$", equation)[1]


def check_screen(user, rng):
    """`rng` chooses when the run is also taken again from its start."""
    scene, plane = user.scene, user.stage.plane
    texts = [w.text() for w in user.window.findChildren(Readout) if w.isVisible()]
    texts += [sheet.box.words for sheet in user.window.findChildren(Sheet) if sheet.isVisible()]
    assert not NOT_A_NUMBER.search(" ".join(texts)), texts
    design, settings = scene.problem.design(), scene.settings
    if not len(design.y) or scene.data.certain.any() or not user.frame.shows("numbers"):
        return
    z = design.X @ scene.theta
    said = z >= (logistic.logit(scene.threshold) if settings.has.probabilities else 0)
    if plane.isVisible():
        undecided = not scene.theta.any() and (scene.threshold == 0.5 or not settings.has.probabilities)
        tally = f"{(said == design.y).sum():,} of {len(z):,} correct"
        assert plane.tally.text() == ("undecided" if undecided else tally)
        shown = read(intercept_in(plane.equation.text().replace("− ", "−")))
        origin = as_written(user.frame)[1].origin
        origin = logistic.sigmoid(np.array(origin)) if scene.data.is_scores else origin
        model = scene.problem.model(scene.theta)
        blur = (1e-3 if settings.l1 else 1e-13) * np.abs(model.scaled).sum()  # under L1 the origin is rounded
        assert shown == approx(model.scores(np.array([origin]))[0], rel=1e-3, abs=blur), plane.equation.text()
    if scene.view.tab == "training" and user.tab.isVisible():
        loss = logistic.point_losses(z, design.y).sum() / (1 if settings.sum else len(z))
        alone = re.search(r"loss alone (\S+)", user.tab.others.text())
        blur = 1e-13 * (np.abs(design.X) @ np.abs(scene.theta)).sum()  # what the order of a sum can do to z
        assert read(alone[1] if alone else user.tab.loss.text()) == approx(
            loss if settings.has.probabilities else (said != design.y).sum(), rel=1e-3, abs=blur + 1e-300
        )
        assert read(user.tab.norm.text()) == approx(np.hypot.reduce([0, *scene.theta[1:]]), rel=1e-3, abs=0)
    is_of_the_points = scene.view.threshold_page != "prevalence" and not user.frame.scores_held_out
    if scene.view.tab == "threshold" and user.tab.isVisible() and is_of_the_points:
        assert read(user.tab.matrix.cells["fp"].count) == (said & ~design.y).sum()
    if scene.offset * design.X.size < 20_000 and rng.random() < 0.2:
        afresh = Run(scene.leg)
        assert afresh.at(afresh.reach(scene.offset)).theta.tolist() == scene.theta.tolist()
