"""The verdict's claims and numbers are true, and each remedy does what it says."""

import numpy as np
import pytest
from pytest import approx
from textbook import Textbook, apart, figures, lopsided, numbers, teach

TOUCHING = ([[0], [1], [1], [2.5]], [0, 0, 1, 1])
EXISTS = "The classes overlap: one best fit exists"


def safe_rate(book):
    """The curvature is greatest where every p is one half."""
    return 2 / (np.linalg.norm(book.X, 2) ** 2 * book.share / 4 + book.ridge.max())


def check_lower_rate(user, book):
    remedy = user.stage.verdict.remedy
    (rate,) = numbers(remedy.text(), "Use α = #")
    assert rate == max(r for r in np.outer([1, 2, 5], 10.0 ** np.arange(-6, 3)).flat if r <= 0.9 * safe_rate(book))
    user.press(remedy)
    user.key("Right")
    assert user.scene.theta == approx(book.start - rate * book.gradient(book.start))


@pytest.mark.parametrize("settings", [{}, {"l2": 0.4, "sum": True, "held_out": 0.3}])
def test_the_safe_rate_and_the_rate_past_which_descent_cannot_settle(user, settings):
    book = teach(user, **settings)
    safe, stable = safe_rate(book), 2 / np.linalg.norm(book.hessian(book.optimum()), 2)
    tip = user.workspace.toolbar.rate.slider.toolTip()
    assert numbers(tip, "* Below the mark at #, every step goes downhill.*") == figures([safe], 3)
    for rate, form, wanted in (
        (0.98 * safe, f"{EXISTS}, and descent is closing in on it.", None),
        (1.02 * safe, f"{EXISTS}, but α is past the safe #, so descent may not settle.", safe),
        (0.98 * stable, f"{EXISTS}, but α is past the safe #, so descent may not settle.", safe),
        (1.02 * stable, "The rate is too large: above #, descent overshoots and cannot settle.", stable),
    ):
        teach(user, 2, learning_rate=rate, **settings)
        assert numbers(user.verdict, form) == (figures([wanted], 3) if wanted else [])
    check_lower_rate(user, book)


def test_a_penalty_explodes_the_weights_only_past_two(user):
    will = "The rate is too large: {} is above 2, so the weights will explode."
    teach(user, learning_rate=0.3, l2=6.5)
    assert "explode" not in user.verdict
    teach(user, learning_rate=5, l2=11.5, method="sgd", sum=True)
    assert user.verdict == will.format("αλ/N = 2.5")
    book = teach(user, learning_rate=0.3, l2=7)
    assert user.verdict == will.format("αλ = 2.1")
    check_lower_rate(user, book)
    teach(user, 2000, learning_rate=3, l2=7)
    assert user.verdict == "Diverged: αλ = 21 is above 2, so the weights exploded."


@pytest.mark.parametrize("settings", [{"learning_rate": 0.8, "l2": 0.1}, {"method": "newton"}])
def test_converged_counts_the_steps_until_every_score_is_the_optimum_s(user, settings):
    book = teach(user, 1000, **settings)
    gaps = np.abs((book.path(user.scene.step) - book.optimum()) @ book.X.T).max(axis=1)
    assert user.verdict == f"Converged after {np.flatnonzero(gaps <= 1e-4)[0]} steps: this is the best fit."


def test_after_an_edit_steps_keep_their_numbers_and_convergence_counts_from_the_edit(user):
    settings = {"degree": 2, "standardize": True, "l2": 0.1}
    first = teach(user, 7, {"tab": "step"}, **settings)
    user.type(user.workspace.toolbar.rate.box, "0.8")
    assert user.verdict == f"{EXISTS}, and descent is closing in on it."
    user.key("Right", "Right")
    assert (user.workspace.transport.step.text(), user.tab.heading.text()) == ("step 9", "From step 9 to step 10")
    user.press(user.tab.pages["likelihood"])
    assert user.tab.heading.text() == "At step 9"
    user.session.show_tab("landscape")
    user.settle()
    assert user.tab.fixed.text() == "a slice: others as at step 9"
    user.session.show_tab("training")
    user.settle()
    assert user.tab.loss_plot.accessibleDescription().endswith("at step 9")
    user.session.go_to(1000)
    user.settle()
    book = Textbook(lopsided(), first.path(7)[-1], learning_rate=0.8, **settings)
    gaps = np.abs((book.path(1000) - book.optimum()) @ book.X.T).max(axis=1)
    assert user.verdict == f"Converged {np.flatnonzero(gaps <= 1e-4)[0]} steps after the edit: this is the best fit."


def test_the_perceptron_halts_one_pass_after_its_last_mistake(user):
    book = teach(user, 5000, points=apart(), method="perceptron")
    mistakes = [book.loss(theta) for theta in book.path(user.scene.step)]
    assert user.scene.step == mistakes.index(0) + len(book.y)
    assert user.verdict == "Halted: the perceptron made a whole pass without a mistake."


def test_each_sentence_in_full_with_its_remedy(user):
    perceptron = {"method": "perceptron"}
    for points, settings, sentence, remedy in (
        (None, {}, f"{EXISTS}, and descent will head for it.", ""),
        (None, {"method": "sgd"}, f"{EXISTS}, but one-point steps only hover around it.", ""),
        (None, {"method": "newton"}, f"{EXISTS}, and Newton's method heads for it.", ""),
        (None, perceptron, "The classes overlap: the perceptron will never settle.", "Use gradient descent"),
        (apart(), {}, "Separable: no best fit exists. The loss falls and ‖w‖ grows forever.", "Add a penalty"),
        (apart(), {"degree": 2}, "Separable at degree 2: no best fit exists. *", "Add a penalty"),
        (apart(), {"l2": 0.1}, "The penalty holds ‖w‖ back: one best fit exists, and descent will head for it.", ""),
        (apart(), perceptron, "Separable: the perceptron will halt once it makes a pass without a mistake.", ""),
        (TOUCHING, {}, "Quasi-separable: * only touch, so no best fit exists and ‖w‖ grows forever.", "Add a penalty"),
        (TOUCHING, perceptron, "The classes touch: the perceptron will never settle.", "Use gradient descent"),
        (([[1, 2]], [1]), {}, "Only one class, so no best fit exists: add points of the other class.", ""),
    ):
        teach(user, points=points, **settings)
        button = user.stage.verdict.remedy
        assert (numbers(user.verdict, sentence), button.text() if button.isVisible() else "") == ([], remedy)
