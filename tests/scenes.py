"""Small scenes for the tests."""

import numpy as np

from core.model.dataset import Dataset
from core.scene.run import Run
from core.scene.scene import Scene, Start
from core.scene.trainer import Trainer
from core.settings import Settings

SIX = ([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])
APART = ([[0, 0], [1, 0], [0, 1], [2, 2], [3, 1], [1, 3]], [0, 0, 0, 1, 1, 1])
YEARS = ([[1990 + k % 30] for k in range(90)], [k * k % 7 < 1 + k % 30 / 10 for k in range(90)])


def noisy(n, seed=0, width=2):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, width)) * 1.5
    return x, x.sum(axis=1) + 0.5 + 1.5 * rng.logistic(size=n) > 0


def scene_of(x, y, start=None, **settings):
    restart = Start("zero") if start is None else Start("given", tuple(map(float, start)))
    return Scene.of(Dataset.of(x, y), Settings(**settings), restart)


def after(scene, steps=0):
    """The frame after some steps into the scene's leg."""
    trainer = Trainer(scene)
    trainer.diagnose()
    trainer.go_to(steps)
    return trainer.frame


def diagnosis_of(x, y, **settings):
    return after(scene_of(x, y, **settings)).diagnosis


def objective_of(scene):
    return Run(scene.leg).objective
