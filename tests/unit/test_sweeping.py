import numpy as np
import pytest

from pacnotes import Box, Diagonal, Gaussian, Uniform
from pacnotes.sweeping import sweep, swept_masses
from tests.unit.refusals import assert_refused


def swept_by_hand(sample):
    left = sample.tolist()
    for axis in range(sample.shape[1]):
        for outermost in (min, max):
            stop = outermost(left, key=lambda point: point[axis])
            left.remove(stop)
            yield stop


@pytest.mark.parametrize("d", [1, 2, 3])
def test_each_sweep_stops_at_the_outermost_point_that_is_left(d):
    samples = np.random.default_rng(d).random((20, 7, d))
    assert sweep(samples).tolist() == [list(swept_by_hand(sample)) for sample in samples]
    assert sweep(samples[0]).tolist() == list(swept_by_hand(samples[0]))


@pytest.mark.parametrize("data", [Uniform(Box([0], [5])), Gaussian([0, 3], 2), Diagonal(3)])
def test_the_swept_mass_has_the_mean_of_an_order_statistic(data):
    mean = swept_masses(data, m=9, trials=5000, rng=1).mean_error()
    assert mean.could_be(2 * data.d / 10)
    assert not mean.could_be((2 * data.d - 1) / 10)


def test_too_few_points_to_sweep_are_refused():
    assert_refused(lambda: sweep(np.zeros((3, 2))), "samples", "m ≥ 2d", "(3, 2)")
    assert_refused(lambda: swept_masses(Diagonal(2), m=3, trials=1), "m", "from 4", "3")
