from collections import Counter
from itertools import product
from math import prod

import pytest

from pacnotes import Box, Empirical, tightest_fit, true_error
from pacnotes.chances import unseen_chance
from pacnotes.fits import error_law, five_points, training_error
from tests.unit.refusals import assert_refused

AROUND = Box([-1, -1], [1, 1])


@pytest.mark.parametrize("m", range(4))
def test_the_law_of_the_error_is_that_of_running_the_learner_on_every_sample(m):
    population = Empirical([[1, 0], [-1, 0], [0, 1], [2, 2]], [1, 2, 3, 4])
    law = Counter()
    for picks in map(list, product(range(4), repeat=m)):
        points = population.points[picks]
        fit = tightest_fit(points, AROUND.contains(points))
        law[true_error(fit, AROUND, population)] += prod(population.weights[picks])
    assert error_law(AROUND, population, m=m) == pytest.approx(dict(law))


def test_on_five_points_the_fit_errs_exactly_when_an_outer_point_is_unseen():
    law = error_law(AROUND, five_points(0.2), m=5)
    assert 1 - law[0] == pytest.approx(unseen_chance(4, mass=0.2, m=5))


def test_the_training_error_is_zero_with_negatives_too():
    assert training_error(AROUND, [[0, 0], [1, 1], [0, 3]]) == 0


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: error_law(AROUND, five_points(0.1), m=8), "m", "100,000 samples", "8"),
        (lambda: error_law(AROUND, None, m=1), "population", "Empirical", "None"),
        (lambda: five_points(0.3), "mass", "1/4", "0.3"),
        (lambda: training_error(None, [[0]]), "target", "a Box", "None"),
    ],
)
def test_bad_input_is_refused(call, name, rule, value):
    assert_refused(call, name, rule, value)
