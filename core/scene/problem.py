"""A problem is the points and the settings."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..arrays import Bools, Floats
from ..limits import MAX_MAGNITUDE, require
from ..model.dataset import Dataset
from ..model.design import Design
from ..model.features import Features
from ..model.objective import Objective
from ..model.polynomial import Model, inputs, term_name
from ..settings import Settings


@dataclass(frozen=True, eq=False)
class Problem:
    data: Dataset
    settings: Settings

    def __post_init__(self) -> None:
        degree, largest = self.settings.degree, self.data.largest_coordinate
        require(
            largest <= MAX_MAGNITUDE ** (1 / degree),
            "At degree {degree}, a coordinate of {largest:g} makes terms past the limit of {most:g}.",
            degree=degree,
            largest=largest,
            most=MAX_MAGNITUDE,
        )

    @property
    def held_out(self) -> Bools:
        """For each point, whether it is kept from training."""
        return self.data.held_out(self.settings.held_out, self.settings.seed)

    @cached_property
    def features(self) -> Features:
        data, settings = self.data, self.settings
        if settings.standardize:
            training = data.keeping(~(self.held_out | data.certain)) if settings.held_out or data.is_scores else data
            features = Features.standardized(inputs(training.x, data.is_scores), settings.degree, settings.raw_powers)
        else:
            features = Features.raw(data.n_features, settings.degree)
        return replace(features, of_logits=data.is_scores)

    def design(self) -> Design:
        """Built afresh: it is large, and a problem lives on in the undo stack."""
        return Design(self.data, self.features, self.held_out)

    def borrow_features(self, other: "Problem") -> None:
        """From one that shares its design, since standardizing many terms is slow."""
        vars(self)["features"] = other.features

    def objective(self, design: Design) -> Objective:
        """J, on this problem's design."""
        return Objective(design.X, design.y, self.settings.penalty(len(design.features.terms)), self.settings.sum)

    def model(self, theta: Floats) -> Model:
        return self.features.model(theta)

    @property
    def term_names(self) -> list[str]:
        """The name of each weight's term; the intercept has none."""
        return [term_name(term, self.data.input_names) for term in self.features.terms[1:]]

    def shares_design_with(self, other: "Problem") -> bool:
        return self.data is other.data and "redesigns" not in self.settings.effects_of(other.settings)
