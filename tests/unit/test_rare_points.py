from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from pacnotes import tightest_fit
from pacnotes.rare_points import RarePoints, two_point_trials
from tests.unit.refusals import assert_refused


def test_the_error_law_is_that_of_the_tightest_fit_on_every_target_and_sample():
    hard, masses = RarePoints(2, mass=0.3), [Fraction(7, 10)] + [Fraction(1, 10)] * 3
    points, law = hard.distribution.points, Counter()
    for tosses, draws in product(product([0, 1], repeat=3), product(range(4), repeat=3)):
        labels = [0, *tosses]
        fit = tightest_fit(points[list(draws)], [labels[i] for i in draws])
        error = sum(masses[i] for i in range(4) if fit.contains(points)[i] != labels[i])
        law[error] += prod(masses[i] for i in draws) / 8
    assert hard.error_law(3) == law


@pytest.mark.parametrize("positives", range(6))
def test_a_target_holds_only_rare_points(positives):
    hard = RarePoints(3, mass=0.05)
    assert hard.distribution.mass(hard.target(positives)) == pytest.approx(positives / 100)


def test_runs_follow_the_error_law():
    hard = RarePoints(3, mass=0.5)
    runs = hard.simulate(6, trials=20_000, rng=1)
    for epsilon in (Fraction(1, 20), Fraction(1, 10), Fraction(1, 4)):
        exact = sum(chance for error, chance in hard.error_law(6).items() if error > epsilon)
        assert runs.failure_rate(epsilon).could_be(exact)


def test_two_points_fail_until_the_rare_one_is_drawn():
    assert two_point_trials(0.1, m=12, rng=1).failure_rate(0.099).could_be(0.9**12 + 0.1**12)


def test_bad_input():
    assert_refused(lambda: RarePoints(51, mass=0.5), "d", "from 1 to 50", "51")
    assert_refused(lambda: RarePoints(1, mass=1), "mass", "between 0 and 1", "1")
    assert_refused(lambda: RarePoints(1, mass=0.5).target(2), "positives", "from 0 to 1", "2")
    assert_refused(lambda: two_point_trials(0, m=1), "q", "between 0 and 1", "0")
