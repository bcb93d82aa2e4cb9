"""Plays a lesson's cards through `core`, with no window."""

import math
from functools import cache

import numpy as np

from core.decisions.prevalence import at_prevalence
from core.logistic import sigmoid
from core.scene.history import HELD_OUT, LOSS, NORM
from core.scene.trainer import Trainer
from gui.files.lessons.changes import changed
from gui.files.lessons.reader import open_lesson
from gui.files.places import lesson_path


class Seen:
    """A frame, with short names for what the cards talk about."""

    def __init__(self, frame):
        self.frame, self.scene, self.settings = frame, frame.scene, frame.scene.settings
        self.rate, self.l2, self.threshold = self.settings.learning_rate, self.settings.l2, self.scene.threshold
        self.step, self.converged = self.scene.step, frame.stop_reason == "converged"
        self.loss, self.norm, self.held_loss = frame.iterate.measures[[LOSS, NORM, HELD_OUT]]
        self.theta = frame.model.coefficients
        self.b, self.w = self.theta[0], self.theta[1:]
        self.x, self.y, self.z = self.scene.data.x, self.scene.data.y, frame.scores
        self.p, self.n = sigmoid(self.z), frame.n_training
        self.correct, self.counts = frame.correct(), frame.confusion()
        self.geometry, self.pins = frame.diagnosis.geometry, self.scene.pins

    def path(self):
        """The weights and the measures at every step of the leg."""
        stretches = list(self.frame.replay())
        return np.concatenate([s.thetas for s in stretches]), np.concatenate([s.measures for s in stretches])

    def curve(self, measure):
        return self.path()[1][:, measure]

    def later(self, steps):
        return seen(self.scene, steps)

    def percent(self, metric):
        return 100 * self.counts.ratio(metric.lower())

    def in_the_crowd(self, metric):
        """As a percentage, at the Prevalence page's prevalence."""
        return 100 * at_prevalence(self.counts, self.frame.prevalence).ratio(metric)

    def cheapest(self):
        """The threshold that the Costs page marks."""
        ranking = self.frame.ranking
        return ranking.shortest_like(ranking.best_threshold(self.scene.costs))

    def boundary(self):
        """With one feature: the x at which the decision changes."""
        return (self.frame.cut - self.b) / self.w[0]


def seen(scene, steps=0):
    trainer = Trainer(scene)
    trainer.diagnose()
    trainer.go_to(trainer.offset + steps)
    return Seen(trainer.frame)


@cache
def lesson(name):
    return open_lesson(lesson_path(name))


def play(card):
    return seen(card.scene), seen(changed(card.scene, card.then), card.then.steps)


@cache
def played(name, number):
    return play(lesson(name).cards[number - 1])


def degrees(u, v):
    return math.degrees(math.acos(min(u @ v / np.linalg.norm(u) / np.linalg.norm(v), 1)))
