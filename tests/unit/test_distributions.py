from fractions import Fraction
from itertools import product
from math import erfc, inf, nan, prod, sqrt
from statistics import NormalDist
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from pacnotes import Box, Cross, Diagonal, Empirical, Gaussian, Uniform, simulate, true_error
from pacnotes.core import distributions
from tests.unit.refusals import assert_refused
from tests.unit.strategies import boxes, dimensions, holds, points

FALSE_ALARM = 1e-9
SQUARE = Box([0, 0], [1, 1])
PLANE = Box([-inf, -inf], [inf, inf])
ATOMS = [[0, 0], [0, 0], [1, -1], [0.5, 2]]
EXAMPLES = {
    "uniform": Uniform(Box([-1, -0.5], [2, 1])),
    "flat": Uniform(Box([-1, 0.5], [2, 0.5])),
    "gaussian": Gaussian([0.5, -1], [0.5, 2]),
    "cross": Cross(2),
    "diagonal": Diagonal(2),
    "equal atoms": Empirical(ATOMS),
    "weighted atoms": Empirical(ATOMS, [0.1, 0.2, 0, 0.9]),
}
each_distribution = pytest.mark.parametrize("distribution", EXAMPLES.values(), ids=EXAMPLES)


def midpoints(start, end):
    """The centres of cells that no edge of a generated box cuts."""
    return np.arange(start + 0.25, end, 0.5).tolist()


def share(box, cells):
    return sum(holds(box, cell) for cell in cells) / len(cells)


def measuring(mass):
    return SimpleNamespace(d=2, sample=print, mass=lambda box: mass)


@given(boxes(2))
def test_uniform_mass_counts_cells(box):
    cells = list(product(midpoints(-1, 2), midpoints(-0.5, 1)))
    assert EXAMPLES["uniform"].mass(box) == pytest.approx(share(box, cells))
    cells = list(product(midpoints(-1, 2), [0.5]))
    assert EXAMPLES["flat"].mass(box) == pytest.approx(share(box, cells))


def test_uniform_mass_on_a_small_box():
    assert Uniform(Box([0, 0], [1, 0.25])).mass(Box([0.5, 0], [2, 0.125])) == 0.25


@given(st.data(), dimensions)
def test_cross_mass_counts_segments(data, d):
    box = data.draw(boxes(d))
    cells = [x * axis for axis in np.eye(d) for x in midpoints(-1, 1)]
    assert Cross(d).mass(box) == pytest.approx(share(box, cells))


@given(boxes(2))
def test_gaussian_mass_agrees_with_the_standard_library(box):
    sides = zip([NormalDist(0.5, 0.5), NormalDist(-1, 2)], box.lower, box.upper, strict=True)
    expected = prod(max(normal.cdf(b) - normal.cdf(a), 0) for normal, a, b in sides)
    assert EXAMPLES["gaussian"].mass(box) == pytest.approx(expected)


@pytest.mark.parametrize("box", [Box([30], [inf]), Box([-inf], [-30])])
def test_gaussian_tails_keep_their_digits(box):
    assert Gaussian([0], 1).mass(box) == pytest.approx(erfc(30 / sqrt(2)) / 2, rel=1e-9, abs=0)


def test_one_sd_serves_every_coordinate():
    assert Gaussian([0, 1], 3).sd.tolist() == [3, 3]


def test_a_tiny_sd_does_not_overflow():
    assert Gaussian([0], 1e-300).mass(Box([-1e300], [1e300])) == 1


@given(st.data(), dimensions)
def test_whole_weights_give_correctly_rounded_fractions(data, d):
    rows = data.draw(points(d, min_size=1))
    weights = [data.draw(st.integers(1, 9)) for _ in rows]
    a, b = data.draw(boxes(d)), data.draw(boxes(d))
    population = Empirical(rows, weights)

    def chance(event):
        hits = sum(weight for row, weight in zip(rows, weights, strict=True) if event(row))
        return float(Fraction(hits, sum(weights)))

    assert population.mass(a) == chance(lambda row: holds(a, row))
    assert true_error(a, b, population) == chance(lambda row: holds(a, row) != holds(b, row))


@pytest.mark.parametrize("unit", [5e-324, 1, 2.0**1022])
def test_weights_may_have_any_scale(unit):
    assert Empirical([[0], [1]], [unit, 3 * unit]).weights.tolist() == [0.25, 0.75]


def test_a_population_keeps_its_own_points():
    rows = np.zeros((1, 2))
    population = Empirical(rows)
    rows += 5
    population.sample(3)[:] = 5
    assert population.mass(SQUARE) == 1
    assert not population.points.flags.writeable


@each_distribution
def test_everything_has_mass_one_and_nothing_has_none(distribution):
    assert distribution.mass(PLANE) == 1
    assert distribution.mass(Box.empty(2)) == 0


@each_distribution
def test_samples_fall_in_boxes_as_often_as_their_masses_say(distribution):
    rows = distribution.sample(20_000, rng=1)
    for corner in product([-0.5, 0, 0.7, inf], repeat=2):
        box = Box([-inf, -inf], corner)
        hits = int(box.contains(rows).sum())
        assert binomtest(hits, len(rows), distribution.mass(box)).pvalue > FALSE_ALARM, box


@pytest.mark.parametrize("d", [1, 3])
def test_a_point_of_the_cross_lies_on_one_axis_and_any_axis_alike(d):
    off_zero = Cross(d).sample(3000, rng=3) != 0
    assert set(off_zero.sum(axis=1)) == {1}
    for hits in off_zero.sum(axis=0).tolist():
        assert binomtest(hits, 3000, 1 / d).pvalue > FALSE_ALARM


def test_a_row_without_weight_is_never_drawn():
    assert Empirical([[0], [1]], [0, 2]).sample(100, rng=4).tolist() == [[1]] * 100


@each_distribution
def test_a_seed_repeats_and_a_generator_moves_on(distribution):
    rng = np.random.default_rng(2)
    first, second = distribution.sample(100, rng=rng), distribution.sample(100, rng=rng)
    assert np.array_equal(first, distribution.sample(100, rng=2))
    assert not np.array_equal(first, second)


@each_distribution
def test_sample_shapes(distribution):
    assert [distribution.sample(m).shape for m in (0, 1, 3.0)] == [(0, 2), (1, 2), (3, 2)]


@given(boxes(2), boxes(2))
def test_true_error_counts_the_cells_where_two_boxes_differ(a, b):
    cells = list(product(midpoints(-1, 2), midpoints(-0.5, 1)))
    expected = np.mean([holds(a, cell) != holds(b, cell) for cell in cells])
    assert true_error(a, b, EXAMPLES["uniform"]) == pytest.approx(expected)


@given(st.sampled_from(list(EXAMPLES.values())), boxes(2), boxes(2))
def test_three_members_are_enough_for_true_error(distribution, a, b):
    plain = SimpleNamespace(d=2, sample=distribution.sample, mass=distribution.mass)
    assert true_error(a, b, plain) == pytest.approx(true_error(b, a, distribution))
    assert true_error(a, a, plain) == true_error(a, a, distribution) == 0


@each_distribution
@pytest.mark.parametrize("pairs", [1, 12, 2**18])
def test_many_boxes_at_once_have_the_errors_of_each_alone(monkeypatch, distribution, pairs):
    monkeypatch.setattr(distributions, "_PAIRS_AT_ONCE", pairs)
    fits = [Box(corner, np.add(corner, 1.25)) for corner in product([-1, -0.5, 0, 0.5], repeat=2)]
    lower, upper = np.array([fit.lower for fit in fits]), np.array([fit.upper for fit in fits])
    alone = [true_error(fit, SQUARE, distribution) for fit in fits]
    assert distributions.box_errors(lower, upper, SQUARE, distribution).tolist() == alone


def test_missing_a_whole_population_is_an_error_of_one_and_no_more():
    rng = np.random.default_rng(5)
    for _ in range(30):
        population = Empirical(rng.random((20, 2)), rng.random(20))
        assert 1 - 1e-14 < simulate(PLANE, population, m=0, trials=1, rng=rng).errors[0] <= 1


def test_a_users_mass_is_never_asked_about_the_empty_box():
    def length(box):
        return min(box.upper[0], 1) - max(box.lower[0], 0)

    plain = SimpleNamespace(d=1, sample=print, mass=length)
    assert true_error(Box([0], [0.25]), Box([0.5], [1]), plain) == 0.75


@pytest.mark.parametrize(("base", "argument"), [(Uniform, SQUARE), (Empirical, ATOMS)])
def test_a_subclass_is_measured_by_its_own_mass(base, argument):
    class AtCentre(base):
        def mass(self, box):
            return float(holds(box, [0.5, 0.5]))

    assert true_error(Box([0.4, 0.4], [0.6, 0.6]), SQUARE, AtCentre(argument)) == 0


@pytest.mark.parametrize("mass", [nan, inf, -0.01, 1.01, None, "0.5", [0.5]])
@pytest.mark.parametrize("hypothesis", [SQUARE, Box.empty(2)])
def test_a_users_mass_must_be_a_probability(mass, hypothesis):
    with pytest.raises(ValueError, match=r"distribution.mass\(box\) must"):
        true_error(hypothesis, SQUARE, measuring(mass))


@pytest.mark.parametrize(("mass", "error"), [(1 + 1e-15, 1), (1 + 1e-9, 1), (-1e-9, 0)])
def test_rounding_in_a_users_mass_is_forgiven(mass, error):
    assert true_error(Box.empty(2), SQUARE, measuring(mass)) == error


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (Uniform, [PLANE], "box must be bounded and not empty"),
        (Uniform, [Box.empty(2)], "box must be bounded and not empty"),
        (Uniform, [Box([-1e308], [1e308])], "box must be bounded"),
        (Uniform, [[0, 1]], "box must be a Box"),
        (Gaussian, [[0, 0], [1, 0]], "sd must be positive"),
        (Gaussian, [[0], -1], "sd must be positive"),
        (Gaussian, [[0], inf], "sd must be finite"),
        (Gaussian, [[nan], 1], "mean must be numbers"),
        (Gaussian, [0, 1], "mean must be a list"),
        (Gaussian, [[0, 0], [1]], "mean has 2, sd has 1"),
        (Cross, [0], "d must be a whole number, at least 1"),
        (Cross, [2.5], "d must be a whole number"),
        (Empirical, [np.empty((0, 2))], "points must hold at least one point"),
        (Empirical, [[1, 2]], r"points must have shape \(m, d\)"),
        (Empirical, [[[nan]]], "points must be numbers"),
        (Empirical, [ATOMS, [1]], r"weights must have shape \(4,\)"),
        (Empirical, [ATOMS, [1, 1, 1, -1]], "weights must be at least 0"),
        (Empirical, [ATOMS, [0, 0, 0, 0]], "weights must be .* not all 0"),
        (Empirical, [ATOMS, [1, 1, 1, inf]], "weights must be finite"),
        (Cross(2).sample, [-1], "m must be a whole number, at least 0"),
        (Cross(2).sample, [2.5], "m must be a whole number"),
        (Cross(2).mass, [Box([0], [1])], "box has 1, distribution has 2"),
        (Cross(2).mass, [None], "box must be a Box"),
        (true_error, [Box([0], [1]), SQUARE, Cross(2)], "hypothesis has 1, distribution has 2"),
        (true_error, [SQUARE, Box([0], [1]), Cross(2)], "target has 1, distribution has 2"),
        (true_error, [SQUARE, SQUARE, SQUARE], "distribution must be .* d, sample and mass"),
        (true_error, [SQUARE, SQUARE, type("Unmade", (Cross,), {"d": 2})], "distribution must"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize("rng", [-1, 0.5, "seed"])
def test_bad_rng(rng):
    with pytest.raises(ValueError, match="rng must be a NumPy Generator or a whole seed"):
        Cross(2).sample(1, rng=rng)


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: Uniform(Box.empty(2)), "box", "bounded", "Box.empty(2)"),
        (lambda: Uniform(3), "box", "Box", "3"),
        (lambda: Gaussian([0], -1), "sd", "positive", "-1"),
        (lambda: Gaussian([0], [[1]]), "sd", "list", "[[1]]"),
        (lambda: Empirical([[0]], [-1]), "weights", "at least 0", "[-1]"),
        (lambda: true_error(SQUARE, SQUARE, 3), "distribution", "Uniform", "3"),
        (
            lambda: true_error(SQUARE, SQUARE, measuring(2)),
            "distribution.mass(box)",
            "0 to 1",
            "2.0",
        ),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)
