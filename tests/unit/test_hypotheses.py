"""Errors and simulations for hypotheses that are not boxes."""

from collections import Counter
from fractions import Fraction
from itertools import cycle, product
from math import inf, nan, pi, prod
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta, binomtest, fisher_exact, kstest

from pacnotes import Box, Empirical, Uniform, empirical_error, simulate, tightest_fit, true_error
from pacnotes.conjunctions import Bits, Conjunction, all_conjunctions, eliminate, examples_needed
from pacnotes.core import simulation
from pacnotes.plane import HalfPlane
from tests.unit.refusals import assert_refused
from tests.unit.strategies import boxes

FALSE_ALARM = 1e-9
SQUARE = Box([0, 0], [1, 1])
GRID = list(product(range(-2, 3), repeat=2))
LATTICE = Empirical(GRID, range(1, len(GRID) + 1))
RIGHT = HalfPlane([1, 0], 0)
CHANCES = [Fraction(3, 4), Fraction(1, 4), Fraction(7, 8)]
BITS = Bits([float(chance) for chance in CHANCES])
CUBE = {
    x: prod(chance if bit else 1 - chance for bit, chance in zip(x, CHANCES, strict=True))
    for x in product((0, 1), repeat=3)
}
CORNERS = Empirical(list(CUBE), [float(mass) for mass in CUBE.values()])
LAMP = Conjunction(3, [1])


def rule(contains):
    return SimpleNamespace(contains=contains)


def disguised(box):
    """The same set, with nothing to show that it is a box."""
    return rule(box.contains)


class Disc:
    def __init__(self, radius):
        self.radius = radius

    def contains(self, points):
        return np.hypot(*points.T) <= self.radius


class UnitDisc:
    """A user's distribution that knows the errors of centred discs, and no masses."""

    d = 2

    def sample(self, m, *, rng=None):
        area, turn = np.random.default_rng(rng).random((2, m))
        return (np.sqrt(area) * [np.cos(2 * pi * turn), np.sin(2 * pi * turn)]).T

    def error(self, hypothesis, target):
        return abs(hypothesis.radius**2 - target.radius**2)


def erring(error):
    return SimpleNamespace(d=2, sample=UnitDisc().sample, error=lambda *_: error)


@pytest.mark.parametrize("distribution", [BITS, CORNERS])
def test_conjunctions_err_on_the_mass_of_the_corners_where_they_differ(distribution):
    def true_at(conjunction, x):
        return all(x[abs(i) - 1] == (i > 0) for i in conjunction.literals)

    for h, c in product(all_conjunctions(3), repeat=2):
        exact = sum(mass for x, mass in CUBE.items() if true_at(h, x) != true_at(c, x))
        assert true_error(h, c, distribution) == exact


@given(*[st.integers(-3, 3)] * 3)
def test_a_half_plane_errs_on_the_weight_of_the_points_that_it_gets_wrong(a, b, threshold):
    wrong = [(a * x + b * y >= threshold) != (x >= 0) for x, y in GRID]
    weight = sum(place for place, mistake in enumerate(wrong, 1) if mistake)
    h = HalfPlane([a, b], threshold)
    assert true_error(h, RIGHT, LATTICE) == weight / 325
    assert true_error(h, Box([0, -inf], [inf, inf]), LATTICE) == weight / 325
    assert empirical_error(h, GRID, [x >= 0 for x, _ in GRID]) == sum(wrong) / 25


@given(boxes(2), boxes(2))
def test_a_box_has_one_error_by_its_corners_and_by_its_points(h, c):
    pairs = product([h, disguised(h)], [c, disguised(c)])
    assert len({true_error(*pair, LATTICE) for pair in pairs}) == 1


def test_a_fraction_on_an_edge_stays_on_it():
    assert empirical_error(HalfPlane([3, 0], 1), [[Fraction(1, 3), 0]], [1]) == 0


@pytest.mark.parametrize("labels", [[True, False], [1, 0], [1, -1]])
def test_a_rule_may_answer_in_any_style_of_labels(labels):
    assert empirical_error(rule(lambda _: labels), [[0], [1]], [1, 0]) == 0


@pytest.mark.parametrize("distribution", [BITS, CORNERS])
def test_elimination_has_the_law_found_by_listing_every_sample(distribution):
    law = Counter()
    for sample in product(CUBE, repeat=3):
        seen = [x for x in sample if x[0]]
        missed = [x for x in CUBE if x[0] and any(all(s[i] != x[i] for s in seen) for i in (1, 2))]
        law[float(sum(map(CUBE.get, missed)))] += prod(map(CUBE.get, sample))

    runs = simulate(LAMP, distribution, m=3, trials=1500, learner=eliminate, rng=1)
    found = Counter(runs.errors.tolist())
    assert set(found) <= set(law)
    for error, chance in law.items():
        assert binomtest(found[error], 1500, float(chance)).pvalue > FALSE_ALARM


def test_a_fixed_size_fails_as_often_as_more_examples_are_needed():
    runs = simulate(LAMP, BITS, m=6, trials=1500, learner=eliminate, rng=2)
    needed = examples_needed(LAMP, BITS, epsilon=0.1, trials=1500, rng=3)
    counts = [np.bincount(failed) for failed in (runs.failures(0.1), needed > 6)]
    assert fisher_exact(counts).pvalue > FALSE_ALARM


def test_a_seed_gives_the_errors_of_a_loop_written_out():
    rng = np.random.default_rng(4)
    samples = [BITS.sample(5, rng=rng) for _ in range(30)]
    expected = [BITS.error(eliminate(x, LAMP.contains(x)), LAMP) for x in samples]
    runs = simulate(LAMP, BITS, m=5, trials=30, learner=eliminate, rng=4)
    assert runs.errors.tolist() == expected


def test_a_users_discs_obey_the_threshold_law():
    def smallest_disc(points, labels):
        return Disc(np.hypot(*points[labels].T).max(initial=0))

    runs = simulate(Disc(0.8), UnitDisc(), m=40, trials=1000, learner=smallest_disc, rng=5)
    assert kstest(runs.errors, beta(1, 40).cdf).pvalue > FALSE_ALARM


@pytest.mark.parametrize("noise", [0, 0.2])
def test_a_disguise_changes_no_run(noise):
    answers = cycle([disguised, lambda box: box, lambda box: box])

    def sometimes_disguised(points, labels):
        return next(answers)(tightest_fit(points, labels))

    def errors(target, **options):
        runs = simulate(target, LATTICE, m=9, trials=40, noise=noise, rng=6, **options)
        return runs.errors.tolist()

    target = Box([-1, -1], [2, 1])
    expected = errors(target, direct=True)
    assert len(set(expected)) > 5
    assert errors(disguised(target)) == expected
    assert errors(target, learner=sometimes_disguised) == expected


def test_a_learner_may_refit_one_object():
    disc, radii = Disc(0), iter([0.5, 0.25, 1])

    def refit(points, labels):
        disc.radius = next(radii)
        return disc

    runs = simulate(Disc(1), UnitDisc(), m=1, trials=3, learner=refit)
    assert runs.errors.tolist() == [3 / 4, 15 / 16, 0]


def test_the_tightest_fit_holds_its_sample_when_the_target_is_no_box(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_HELD", 5)
    assert_refused(lambda: simulate(RIGHT, LATTICE, m=3), "m * d", "holds its sample", "6")


@pytest.mark.parametrize(("given", "error"), [(1 + 1e-12, 1), (-1e-12, 0)])
def test_rounding_in_a_users_error_is_forgiven(given, error):
    assert true_error(RIGHT, RIGHT, erring(given)) == error


class Reweighed(Empirical):
    def mass(self, box):
        return 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((RIGHT, SQUARE, Uniform(SQUARE)), "hypothesis must be a Box for an exact .* Empirical"),
        ((SQUARE, RIGHT, Uniform(SQUARE)), "target must be a Box for an exact error"),
        ((RIGHT, SQUARE, Reweighed(GRID)), "hypothesis must be a Box for an exact error"),
        ((RIGHT, LAMP, BITS), "hypothesis must be a Conjunction"),
        ((3, RIGHT, LATTICE), r"hypothesis must be .* contains\(points\), not 3"),
        ((RIGHT, HalfPlane, LATTICE), r"target must be .* contains\(points\)"),
        ((RIGHT, RIGHT, CORNERS), r"points must have shape \(m, 2\)"),
        ((SQUARE, LAMP, CORNERS), "hypothesis has 2, distribution has 3"),
        ((rule(lambda _: True), RIGHT, LATTICE), r"labels from hypothesis must have shape \(25,\)"),
        ((RIGHT, rule(lambda x: x[:, 0]), LATTICE), "labels from target must be all True/False"),
        ((RIGHT, RIGHT, UnitDisc), "distribution must be"),
        ((RIGHT, RIGHT, SimpleNamespace(d=2, error=max)), "distribution must be"),
        ((RIGHT, RIGHT, SimpleNamespace(sample=max, error=max)), "distribution must be"),
        *[
            ((RIGHT, RIGHT, erring(error)), r"distribution.error\(\.\.\.\) must")
            for error in (nan, -0.1, 1.1, None, [0.5])
        ],
    ],
)
def test_no_exact_error_is_a_refusal(arguments, message):
    with pytest.raises(ValueError, match=message):
        true_error(*arguments)


@pytest.mark.parametrize(
    ("target", "distribution", "learner", "message"),
    [
        (RIGHT, Uniform(SQUARE), pytest.fail, "target must be a Box for an exact error"),
        (Box([0] * 3, [1] * 3), BITS, pytest.fail, "target must be a Conjunction"),
        (Conjunction(2), BITS, pytest.fail, "target has 2, bits has 3"),
        (LAMP, BITS, tightest_fit, "hypothesis must be a Conjunction, not Box"),
        (SQUARE, Uniform(SQUARE), lambda *_: RIGHT, "learner's result must be a Box for an exact"),
        (RIGHT, LATTICE, lambda *_: None, r"learner's result must be .* contains\(points\)"),
    ],
)
def test_a_simulation_without_exact_errors_is_refused(target, distribution, learner, message):
    with pytest.raises(ValueError, match=message):
        simulate(target, distribution, m=2, learner=learner)
