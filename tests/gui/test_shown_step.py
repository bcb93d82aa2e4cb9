"""Every formula on the Step tab is the textbook's, sign for sign, and so is every number in it."""

import numpy as np
import pytest
from lecturer import read
from marks import Picture, painted_words
from pytest import approx
from scipy.special import expit
from textbook import figures, lopsided, numbers, teach

ORDER = [0, 1, 2]  # b, w₁, w₂
DESCENT = "θ ← θ − α g"
RULES = [
    ({}, f"g = (1)/(N) ∑ (p − y) x̃ {DESCENT}"),
    ({"l2": 0.3, "standardize": True, "held_out": 0.3}, f"g = (1)/(N) ∑ (p − y) x̃ + λw {DESCENT}"),
    ({"l2": 0.3, "sum": True, "penalize_intercept": True}, f"g = ∑ (p − y) x̃ + λθ {DESCENT}"),
    ({"method": "sgd", "l2": 0.3, "held_out": 0.3}, f"g = (p − y) x̃ + λw {DESCENT}"),
    ({"method": "sgd", "l2": 0.3, "sum": True, "penalize_intercept": True}, f"g = (p − y) x̃ + λθ/N {DESCENT}"),
    ({"method": "newton", "l2": 0.03}, "g = (1)/(N) ∑ (p − y) x̃ + λw θ ← θ − t H^−1g"),
    ({"method": "newton", "sum": True, "start": (2, -3, 3)}, "g = ∑ (p − y) x̃ θ ← θ − t H^−1g"),
    ({"method": "perceptron", "l2": 0.3}, f"g = (ŷ − y) x̃ {DESCENT}"),
]


def page(user, name):
    user.press(user.tab.pages[name])
    return user.tab.sheet.accessibleDescription()


def row_in_use(user, book):
    """The row of X whose point is ringed on the canvas."""
    if book.method not in ("sgd", "perceptron"):
        return None
    ring = Picture(user.canvas).one("ring", "accent")
    return np.linalg.norm(book.points[~book.held_out] - ring.at, axis=1).argmin()


def point_number(book, row):
    return np.flatnonzero(~book.held_out)[row] + 1


def units(settings):
    return " In standardized units." if settings.get("standardize") else ""


def check_update(user, book, settings, rule):
    theta, row, newton = user.scene.theta, row_in_use(user, book), book.method == "newton"
    data, penalty, way, length = book.step(theta, row)
    new, form, wanted = theta - length * way, rule, []
    if book.ridge.any() or newton:
        source = "this point" if row is not None else "sum" if settings.get("sum") else "mean"
        form += f" {source} penalty gradient g b # + # = # w₁ # + # = # w₂ # + # = #"
        wanted += [(data[k], penalty[k], data[k] + penalty[k]) for k in ORDER]
    form += " old t H⁻¹g new" if newton else " old α gradient g new"
    form += " b # − # × # = # w₁ # − # × # = # w₂ # − # × # = #"
    wanted += [(theta[k], length, way[k], new[k]) for k in ORDER]
    row = row or 0
    name, z = f"Point {point_number(book, row)}", book.X[row] @ np.array([theta, new]).T
    if book.method == "perceptron":
        outcome = "a mistake, so the line moves" if (z[0] >= 0) != book.y[row] else "right, so nothing changes"
        form += f" {name}: z # → # Mistakes # → # ŷ = {int(z[0] >= 0)} and y = {int(book.y[row])}: {outcome}."
        wanted += [z]
    else:
        form += f" {name}: z # → # {name}: p # → # Loss # → #"
        wanted += [z, expit(z)]
    wanted += [book.loss(theta), book.loss(new)]
    assert numbers(page(user, "update"), form + units(settings) + " x̃ is *") == figures(wanted, 5)
    assert user.tab.heading.text() == f"From step {user.scene.step} to step {user.scene.step + 1}"
    return new


def check_matrix(user, book, settings):
    theta, row, count = user.scene.theta, row_in_use(user, book), len(book.y)
    error = "ŷ − y" if book.method == "perceptron" else "p − y"
    rows = [0, 1, count - 1] if row is None else [row]
    about = "a row a point, with a 1 for b" if row is None else f"the row of point {point_number(book, row)}"
    share = "(1)/(N) " if row is None and not settings.get("sum") else ""
    form = f"Design matrix: {about} X = * The data's gradient is one product * {share}X^T({error}) = # # # ∂b ∂w₁ ∂w₂"
    assert numbers(page(user, "matrix"), form + units(settings)) == figures(book.step(theta, row)[0], 6)
    # One matrix follows another with no space in the sheet's words, so their entries are read as they are painted.
    shown = [read(text) for text, _ in painted_words(user.tab.sheet) if text.lstrip("−")[:1].isdecimal()]
    X, fraction = book.X[rows], [1, count] if share else []
    assert shown[:-3] == figures([X.ravel(), fraction, X.T.ravel(), book.errors(theta)[rows], fraction[:1]], 3)


def check_table(user, book):
    theta, row = user.scene.theta, row_in_use(user, book)
    z, errors, rows = book.X @ theta, book.errors(theta), np.arange(len(book.y))
    wanted = {"#": point_number(book, rows), "x₁": book.X[:, 1], "x₂": book.X[:, 2], "y": book.y + 0, "z": z}
    if book.method == "perceptron":
        wanted |= {"ŷ": (z >= 0) + 0, "ŷ − y": errors}
    else:
        likelihood = np.where(book.y, expit(z), expit(-z))
        wanted |= {"p": expit(z), "likelihood": likelihood, "loss": -np.log(likelihood), "p − y": errors}
    pulls = book.X.T * errors * (book.share if row is None else rows == row)
    wanted |= {"∂b": pulls[0], "∂w₁": pulls[1], "∂w₂": pulls[2]}
    page(user, "points")
    table = user.tab.table
    model, way = table.model(), table.horizontalHeader().orientation()
    assert table.isVisible() and model.rowCount() == len(rows)
    assert [model.headerData(k, way) for k in range(model.columnCount())] == list(wanted)
    for k, (name, values) in enumerate(wanted.items()):
        shown = np.array([read(model.index(i, k).data()) for i in rows])
        assert (np.abs(shown - values) <= np.abs(values) * np.where(np.abs(values) < 0.1, 0.051, 0.0051)).all(), name
    totals = numbers(user.tab.heading.text(), "The ∂ columns add up to b: #, w₁: #, w₂: #")
    assert totals == figures(pulls.sum(axis=1)[ORDER], 4)
    assert table.currentIndex().row() == (-1 if row is None else row)


@pytest.mark.parametrize(("settings", "rule"), RULES, ids=range(len(RULES)))
def test_the_update_the_matrix_and_the_table_and_then_the_step_itself(user, settings, rule):
    book = teach(user, 0, {"tab": "step"}, lopsided(29), **settings)
    for _ in range(4 if book.method == "perceptron" else 2):
        new = check_update(user, book, settings, rule)
        check_matrix(user, book, settings)
        check_table(user, book)
        user.key("Right")
        assert user.scene.theta == approx(new)


def test_of_many_weights_those_that_move_most_are_shown(user):
    book = teach(user, 3, {"tab": "step"}, degree=2, standardize=True)
    theta = user.scene.theta
    slope = book.gradient(theta)
    shown = [0, *sorted(np.argsort(-np.abs(slope[1:]))[:3] + 1)]
    form = " ".join(f"{'b' if k == 0 else 'w' + '₀₁₂₃₄₅'[k]} # − # × # = #" for k in shown)
    wanted = [(theta[k], 0.1, slope[k], theta[k] - 0.1 * slope[k]) for k in shown]
    words = page(user, "update")
    assert numbers(words, f"* new {form} Point * b and the 3 of 5 weights that move most. x̃ is *") == figures(wanted, 5)


@pytest.mark.parametrize("label", [0, 1])
def test_the_chain_rule_link_by_link(user, label):
    settings = {"standardize": True, "held_out": 0.3, "l2": 0.3}
    book = teach(user, 3, {"tab": "step"}, **settings)
    row = np.flatnonzero(book.y == label)[-1]
    user.click(*book.points[~book.held_out][row])
    x, z = book.X[row, 1:], book.X[row] @ user.scene.theta
    p, loss = expit(z), lambda p: -np.log(p if label else 1 - p)
    by_p, by_z = (loss(p + 1e-7) - loss(p - 1e-7)) / 2e-7, (expit(z + 1e-6) - expit(z - 1e-6)) / 2e-6
    formula, derivative = ("−ln p", "(−1)/(p)") if label else ("−ln(1 − p)", "(1)/(1 − p)")
    form = f"""
        x = (#, #) Point {point_number(book, row)}, with y = {label}
        w·x + b (∂z)/(∂w) = x = (#, #)
        z = # σ(z) (∂p)/(∂z) = p(1 − p) = #
        p = # {formula} (∂L)/(∂p) = {derivative} = #
        L = # (∂L)/(∂w) = {derivative} · p(1 − p) · x = (p − y) x = # x = (#, #){units(settings)}
    """
    wanted = [x, x, z, by_z, p, by_p, loss(p), p - label, by_p * by_z * x]
    assert numbers(page(user, "chain"), form) == figures(wanted, 4)


@pytest.mark.parametrize("summed", [False, True])
def test_from_the_likelihood_to_the_loss(user, summed):
    book = teach(user, 3, {"tab": "step"}, sum=summed, l2=0.3, held_out=0.3, learning_rate=0.02)
    p = expit(book.X @ user.scene.theta)
    chances = p**book.y * (1 - p) ** (1 - book.y)
    total = np.log(chances).sum()
    last = "Negated, it is the cross-entropy loss = −ln ℒ = #"
    if not summed:
        last = f"Negated and averaged, it is the cross-entropy loss = (−ln ℒ)/(N) = (#)/({len(p)}) = #"
    form = f"""
        The likelihood: the chance of these very labels ℒ = ∏ p^y(1 − p)^1 − y = # × # × # × … = #
        Its logarithm turns the product into a sum ln ℒ = ∑ [y ln p + (1 − y) ln(1 − p)] = # + # + # + … = # {last}
    """
    shown = numbers(page(user, "likelihood"), form)
    assert shown[:3] + shown[4:7] == figures([chances[:3], np.log(chances[:3])], 3)
    assert shown[3] == approx(chances.prod(), rel=1e-5, abs=0) and user.tab.heading.text() == "At step 3"
    assert shown[7:] == figures([total, -total, [] if summed else -total / len(p)], 6)


def test_the_sheet_paints_its_words_with_fractions_and_powers_the_right_way_up(user):
    teach(user, 1, {"tab": "step"}, method="newton")
    for name in ("chain", "likelihood", "matrix", "update"):
        said, painted = page(user, name), painted_words(user.tab.sheet)
        unmarked = str.maketrans("", "", " ()/^")
        assert "".join(text for text, _ in painted).translate(unmarked) == said.translate(unmarked)
    first = dict(reversed(painted))
    assert first["1"].y() < first["g"].y() < first["N"].y()
    assert first["−1"].y() < first["H"].y() and first["−1"].x() > first["H"].x()
    assert first["b"].y() < first["w"].y()
    assert first["old"].x() < first["H⁻¹g"].x() < first["new"].x()


def test_the_update_follows_the_chosen_point_and_says_when_the_run_has_stopped(user):
    book = teach(user, 2, {"tab": "step"}, held_out=0.3, method="newton")
    user.click(*book.points[~book.held_out][-1])
    z, name = book.path(3)[2:] @ book.X[-1], f"Point {point_number(book, -1)}"
    assert numbers(page(user, "update"), f"* {name}: z # → # {name}: p # → # Loss *") == figures([z, expit(z)], 6)
    user.key(*["Right"] * 12)
    assert user.tab.heading.text() == "The run has stopped; one more step would be this"


def presented_points(user, example, **settings):
    user.key("F11")
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.load(example, 5, view={"tab": "step", "page": "points"}, **settings)
    user.paint()
    return user.tab.table


def whole_columns(table):
    """The names of the columns that are wholly in view. No number in view may be wider than its cell."""
    model, view, names = table.model(), table.viewport().rect(), []
    rows = range(table.rowAt(0), max(table.rowAt(view.bottom()), 0) or model.rowCount())
    for k in range(model.columnCount()):
        if not table.isColumnHidden(k) and 0 <= table.columnViewportPosition(k) <= view.width() - table.columnWidth(k):
            names.append(model.headerData(k, table.horizontalHeader().orientation()))
            assert max(table.sizeHintForIndex(model.index(i, k)).width() for i in rows) <= table.columnWidth(k)
    return names


@pytest.mark.parametrize(
    ("example", "degree", "weights"), [("overlapping", 1, "₁₂"), ("tumors", 1, "₁₂"), ("tumors", 2, "₁₂₃₄₅")]
)
def test_the_gradient_s_columns_are_whole_when_presented(user, example, degree, weights):
    table = presented_points(user, example, degree=degree, standardize=example == "tumors")
    wanted = ["p − y", "∂b", *(f"∂w{k}" for k in weights)]
    for place in (0, table.verticalScrollBar().maximum()):
        table.verticalScrollBar().setValue(place)
        user.paint()
        names = whole_columns(table)
        assert names[-len(wanted) :] == wanted and table.horizontalScrollBar().maximum() == 0
        assert degree > 1 or names[:4] == ["#", "x₁", "x₂", "y"]
        assert table.font().pixelSize() >= 15


def test_columns_that_do_not_fit_are_named_and_can_be_had(user):
    table, tab = presented_points(user, "overlapping"), user.tab
    assert tab.remark.isVisible() and tab.remark.text().startswith("Hidden: ") and "likelihood" in tab.remark.text()
    user.press(tab.every_column)
    assert "likelihood" in whole_columns(table) and table.horizontalScrollBar().maximum() > 0
    assert tab.remark.text() == ""
    user.press(tab.every_column)
    assert whole_columns(table)[-1] == "∂w₂"
    page(user, "update")
    assert not tab.remark.isVisible() and not tab.every_column.isVisible()


@pytest.mark.parametrize("standardize", [False, True])
def test_the_table_says_when_x_is_standardized(user, standardize):
    presented_points(user, "tumors", standardize=standardize)
    remark = user.tab.remark
    assert (remark.isVisible() and "x is standardized." in remark.text()) == standardize
    assert remark.fitting_font()[1]


@pytest.mark.parametrize(("degree", "last"), [(1, "₂"), (2, "₅")])
def test_each_entry_of_the_matrix_product_has_its_name_beside_it(user, degree, last):
    teach(user, 3, {"tab": "step"}, degree=degree, standardize=True)
    assert " ".join(page(user, "matrix").split()).endswith(f"∂b ∂w₁ ∂w{last} In standardized units.")
    painted = painted_words(user.tab.sheet)
    entries = [at for text, at in painted if text.lstrip("−")[:1].isdecimal()][-3:]
    labels = [at for text, at in painted if text == "∂"]
    assert [at.y() for at in labels] == approx([at.y() for at in entries], abs=1)
    assert min(at.x() for at in labels) > max(at.x() for at in entries)


def test_an_open_table_fits_itself_to_presenting_and_back(user):
    user.load("overlapping", 5, view={"tab": "step", "page": "points"})
    table, usual = user.tab.table, whole_columns(user.tab.table)
    user.key("F11")
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.settle()
    assert whole_columns(table) == ["#", "x₁", "x₂", "y", "p", "p − y", "∂b", "∂w₁", "∂w₂"]
    user.key("Esc")
    user.settle()
    assert whole_columns(table) == usual
