"""An exact tie has one answer, however its numbers are written."""

from decimal import Decimal
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from pacnotes import Box, Empirical, Mean, Uniform, bounds, empirical_error, spam, true_error
from pacnotes._arguments import count, numbers
from pacnotes._exact import exact
from pacnotes.core.trials import Trials
from pacnotes.datasets import Messages
from pacnotes.enumeration import memoriser, scores
from pacnotes.plane import HalfPlane
from pacnotes.ranking import pair_error
from pacnotes.shattering import shatter
from pacnotes.strips import narrowest_strips

FLOATS = [float, np.float32, np.float16]


def test_floats_are_read_as_the_decimals_and_fractions_that_gave_them():
    rng = np.random.default_rng(0)
    for p, q in rng.integers([-(10**4), 1], 10**4, (500, 2)).tolist():
        assert exact(p / q) == Fraction(p, q)
        assert exact(float(f"{p}e-7")) == exact(np.float32(f"{p}e-7")) == Fraction(p, 10**7)


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.float16])
def test_a_reading_rounds_back_to_its_float(kind):
    values = (np.random.default_rng(0).normal(size=(250, 8)) * 10.0 ** np.arange(-4, 4)).astype(
        kind
    )
    assert np.array_equal(numbers("x", values).astype(kind), values)
    assert all(kind(float(exact(x))) == x for x in values.flat[:200])


@pytest.mark.parametrize("kind", [*FLOATS, Fraction])
def test_a_third(kind):
    third = kind(Fraction(1, 3))
    assert scores(memoriser, size=3, m=2)[1, 1, 1].failure(third) == Fraction(1, 3)
    assert not shatter([[0, 0], [1, third], [3, 1]], "half-planes")
    assert Box([1 / 3], [1 / 3]).contains([[third]]).all()
    assert true_error(HalfPlane([3, 0], 1), Box([0, 0], [1, 1]), Empirical([[third, 0]])) == 0


@pytest.mark.parametrize("kind", [*FLOATS, Fraction, Decimal])
def test_decimals(kind):
    a, b, c, hundredth = map(kind, ["0.1", "0.2", "0.3", "0.01"])
    box = Box([0.1], [0.3])
    for points in (np.array([[a], [b], [c]]), [[a], [0.2], [c]], [[a], [Fraction(1, 5)], [c]]):
        assert Empirical(points).mass(box) == 1
        assert empirical_error(box, points, [1, 1, 1]) == 0
    assert Box([a], [c]) == box
    assert bounds.vc_lower(17, epsilon=hundredth, delta=hundredth) == 50
    assert not Trials(1, np.array([a, c])).failures(0.3).any()


@pytest.mark.parametrize("kind", FLOATS)
def test_a_power_of_two_is_itself(kind):
    assert numbers("x", np.array([2.0**-6, -(2.0**-12)], kind)).tolist() == [2**-6, -(2**-12)]


def test_whole_sizes():
    for n in range(1, 40):
        for epsilon in (Fraction(1, 32 * n), 1 / (32 * n), np.float32(1 / (32 * n))):
            assert bounds.vc_lower(2, epsilon=epsilon, delta=0.01) == n
    assert bounds.vc_lower(2, epsilon=Fraction(1, 96) - Fraction(1, 10**80), delta=0.01) == 4
    assert bounds.vc_upper(1, epsilon=1 / 3, delta=Fraction(1, 2**19)) == 240
    assert count("n", 1e23) == count("n", Decimal("1e23")) == 10**23
    with pytest.raises(ValueError, match="at most 1/8"):
        bounds.vc_lower(2, epsilon=Fraction(1, 8) + Fraction(1, 10**30), delta=0.01)


@pytest.mark.parametrize("m", range(4, 20))
def test_a_failure_chance_that_equals_delta(m):
    delta = Fraction(sum(comb(m, k) * 6 ** (m - k) for k in range(4)), 7**m)
    assert bounds.box_failure(m, epsilon=1 / 7) == float(delta)
    assert bounds.box_exact(epsilon=1 / 7, delta=delta) == m
    assert bounds.box_exact(epsilon=1 / 7, delta=float(delta)) == m
    assert bounds.box_exact(epsilon=1 / 7, delta=delta - Fraction(1, 10**30)) == m + 1


def test_a_symmetric_tail_is_a_half():
    assert bounds.box_exact(epsilon=0.5, delta=0.5, d=700) == 2799


def test_weights_add_up_exactly():
    days = Empirical([[0], [1], [2]], weights=[0.7, 0.1, 0.2])
    assert days.mass(Box([0], [1])) == 0.8
    assert narrowest_strips(Box([0], [2]), days, mass=0.8)[0].edge == 1


def test_a_strip_may_be_the_whole_target():
    target = Box([0.1], [0.3])
    for strip in narrowest_strips(target, Uniform(Box([0], [1])), mass=0.2):
        assert (*strip.box.lower, *strip.box.upper) == pytest.approx((0.1, 0.3))


def test_equal_costs_go_to_the_highest_threshold():
    sample = Messages([[3]] * 153, [0] * 90 + [1] * 63, ("free",))
    assert spam.tune(spam.Filter([1], 0), sample, thresholds=[1, 2], price=0.7).threshold == 2
    assert spam.Mistakes(lost=90, missed=0, good=90, spam=63).cost(price=0.7) == 63


def test_shares_are_rounded_once():
    assert pair_error([1, 2, 2, 2, 0], [5, 4, 3, 2, 1]) == 0.45
    assert Mean([0.1] * 3).value == 0.1
