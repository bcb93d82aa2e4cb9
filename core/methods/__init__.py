"""The ways to take a step, one file each. A method is known to the rest of the program by its line here."""

from .gradient_descent import GradientDescent
from .method import Method
from .newton import Newton
from .perceptron import Perceptron
from .stochastic import StochasticDescent

METHODS: dict[str, type[Method]] = {
    "gd": GradientDescent,
    "sgd": StochasticDescent,
    "newton": Newton,
    "perceptron": Perceptron,
}
