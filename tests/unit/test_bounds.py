from decimal import ROUND_DOWN, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate
from math import comb, inf, log, nan, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import bounds
from tests.unit.strategies import dimensions, probabilities


def tail(k, m, p):
    """Pr[Binomial(m, p) ≤ k] to about 60 digits, for any m."""
    with localcontext(prec=80):
        p = Decimal(str(p))
        ways = accumulate(range(k), lambda c, i: c * (m - i) / (i + 1), initial=Decimal(1))
        return sum(c * p**i * (1 - p) ** (m - i) for i, c in enumerate(ways))


def rational_tail(k, m, p):
    p = Fraction(str(p))
    return sum(comb(m, i) * p**i * (1 - p) ** (m - i) for i in range(min(k, m) + 1))


@pytest.mark.parametrize(
    ("epsilon", "delta", "threshold", "strips", "exact"),
    [
        (0.1, 0.05, 30, [176, 288], [46, 76, 275]),
        (0.01, 0.02, 392, [2120, 3423], [581, 906, 3017]),
        (0.01, 0.01, 461, [2397, 3839], [662, 1001, 3179]),
        (0.001, 1e-6, 13816, [60808, 93644], [16681, 21342, 48812]),
    ],
)
def test_reference_sizes(epsilon, delta, threshold, strips, exact):
    goal = {"epsilon": epsilon, "delta": delta}
    assert bounds.threshold(**goal) == threshold
    assert [bounds.four_strips(**goal), bounds.four_strips(**goal, d=3)] == strips
    assert [bounds.box_exact(**goal, d=d) for d in (1, 2, 10)] == exact
    assert bounds.box_exact(**goal) == exact[1]


@pytest.mark.parametrize(
    ("m", "failure"),
    [
        (3, 1.0),
        (392, 0.448332352205),
        (905, 0.0200518937411),
        (906, 0.0199095628932),
        (2120, 1.05228217165e-06),
    ],
)
def test_reference_failure_probabilities(m, failure):
    assert bounds.box_failure(m, epsilon=0.01) == pytest.approx(failure, rel=1e-11, abs=0)


def test_reference_holdout_values():
    assert bounds.holdout_error(0, 100, delta=0.05) == pytest.approx(0.029513049607, rel=1e-10)
    assert bounds.holdout_error(60, 842, delta=0.05) == pytest.approx(0.087584924668, rel=1e-10)
    assert bounds.holdout_error(10, 10, delta=0.05) == 1
    assert bounds.holdout_size(epsilon=0.01, delta=0.05) == 18445


@given(st.integers(0, 40), probabilities, dimensions)
def test_box_failure_is_the_correctly_rounded_fraction(m, epsilon, d):
    assert bounds.box_failure(m, epsilon=epsilon, d=d) == float(
        rational_tail(2 * d - 1, m, epsilon)
    )


def test_every_digit_of_a_tiny_epsilon_counts():
    m, epsilon = 10**13, 1.2345678901234564e-13
    assert bounds.box_failure(m, epsilon=epsilon) == float(tail(3, m, epsilon))


def test_failure_is_certain_until_there_is_a_point_for_each_side():
    assert [bounds.box_failure(m, epsilon=0.5) for m in (0, 3, 4)] == [1, 1, 15 / 16]


@pytest.mark.parametrize("d", [500, 501, 10**6])
def test_many_dimensions(d):
    # By symmetry, an odd number of fair coins shows fewer heads than tails half of the time.
    assert bounds.box_failure(4 * d - 1, epsilon=0.5, d=d) == pytest.approx(0.5, rel=1e-9)
    assert bounds.box_failure(2 * d - 1, epsilon=0.5, d=d) == 1


@pytest.mark.parametrize("m", [3000, 3400, 3800])
def test_a_long_tail_is_right_on_both_sides_of_the_switch_to_scipy(m):
    assert bounds.box_failure(m, epsilon=0.3, d=500) == float(tail(999, m, 0.3))
    expected = pytest.approx(float(tail(1001, m, 0.3)), rel=1e-10, abs=0)
    assert bounds.box_failure(m, epsilon=0.3, d=501) == expected


@given(probabilities, probabilities, dimensions)
def test_box_exact_is_the_least_size_and_beats_the_closed_forms(epsilon, delta, d):
    m, k = bounds.box_exact(epsilon=epsilon, delta=delta, d=d), 2 * d - 1
    assert rational_tail(k, m, epsilon) <= Fraction(str(delta)) < rational_tail(k, m - 1, epsilon)
    assert m <= bounds.four_strips(epsilon=epsilon, delta=delta, d=d)
    assert m - 1 < (k - log(delta) + sqrt(-2 * k * log(delta))) / epsilon


@pytest.mark.parametrize("epsilon", [0.1, 0.25, 0.3, 0.5])
def test_a_failure_probability_equal_to_delta_is_enough(epsilon):
    for m in range(6, 14):
        delta = float(rational_tail(5, m, epsilon))
        assert bounds.box_exact(epsilon=epsilon, delta=delta, d=3) == m


@pytest.mark.parametrize(
    ("epsilon", "delta", "d"),
    [
        (1e-6, 1e-300, 2),
        (0.9, 1e-300, 19),
        (1 - 1e-15, 1e-100, 2),
        (0.01, 1 - 1e-10, 10),
        (1e-9, 0.05, 100),
        (1e-11, 1e-6, 10),
        (8e-13, 0.05, 2),
    ],
)
def test_box_exact_at_the_extremes(epsilon, delta, d):
    m = bounds.box_exact(epsilon=epsilon, delta=delta, d=d)
    assert tail(2 * d - 1, m, epsilon) <= Decimal(str(delta)) < tail(2 * d - 1, m - 1, epsilon)


@pytest.mark.parametrize("m", [10**6, 10**9, 2 * 10**9, 10**11, 10**13 - 1])
def test_box_exact_tells_neighbouring_sizes_apart_up_to_its_limit(m):
    epsilon = 3 / m
    failure = float(tail(3, m, epsilon))
    assert bounds.box_exact(epsilon=epsilon, delta=failure) == m
    assert bounds.box_exact(epsilon=epsilon, delta=np.nextafter(failure, 0)) == m + 1


def test_box_exact_refuses_to_go_past_its_limit():
    delta = np.nextafter(bounds.box_failure(10**13, epsilon=3e-13), 0)
    with pytest.raises(ValueError, match="epsilon must be larger or d smaller"):
        bounds.box_exact(epsilon=3e-13, delta=delta)


@pytest.mark.parametrize("epsilon", [1e-200, 1e-17, 0.07, 1 - 1e-16])
@pytest.mark.parametrize("delta", [5e-324, 0.03, 1 - 1e-16])
def test_closed_forms_are_right_to_the_last_digit(epsilon, delta):
    e = Decimal(str(epsilon))
    # Each size inverts one of these, which take exp where the package takes ln.
    promises = {
        bounds.threshold: lambda m: (-e * m).exp(),
        bounds.four_strips: lambda m: 4 * (-e * m / 4).exp(),
        bounds.holdout_size: lambda m: 2 * (-2 * e**2 * m).exp(),
    }
    for bound, promise in promises.items():
        m = bound(epsilon=epsilon, delta=delta)
        with localcontext(prec=450):
            assert promise(m) <= Decimal(str(delta)) < promise(m - 1), bound


def test_the_callers_decimal_settings_do_not_matter():
    with localcontext(prec=2, rounding=ROUND_DOWN):
        assert bounds.four_strips(epsilon=0.001, delta=1e-6) == 60808
        assert bounds.box_exact(epsilon=0.001, delta=1e-6) == 21342


@pytest.mark.parametrize(
    ("errors", "n", "delta"),
    [
        (0, 1, 0.5),
        (9, 10, 0.999),
        (0, 10**13, 0.05),
        (5, 10**6, 1e-200),
        (38, 2000, 1e-200),
        (999, 10**10, 0.05),
    ],
)
def test_holdout_error_inverts_the_binomial_tail(errors, n, delta):
    limit = bounds.holdout_error(errors, n, delta=delta)
    assert tail(errors, n, limit * (1 + 1e-9)) < delta < tail(errors, n, limit * (1 - 1e-9))


def test_an_extreme_delta_gives_one_and_not_nan():
    assert bounds.holdout_error(2, 5, delta=1e-200) == 1


@given(st.integers(1, 10), probabilities, probabilities)
def test_holdout_error_covers_the_truth(n, truth, delta):
    # The margin keeps a limit that equals the truth from being rounded below it.
    too_low = sum(bounds.holdout_error(k, n, delta=delta) < truth - 1e-12 for k in range(n + 1))
    assert rational_tail(too_low - 1, n, truth) <= delta


SIZES = [bounds.threshold, bounds.four_strips, bounds.box_exact, bounds.holdout_size]
GOOD = {bound: {"epsilon": 0.1, "delta": 0.05} for bound in SIZES} | {
    bounds.box_failure: {"m": 10, "epsilon": 0.1},
    bounds.holdout_error: {"errors": 1, "n": 10, "delta": 0.05},
}


@pytest.mark.parametrize("bound", SIZES)
def test_sizes_are_ints_whatever_numbers_come_in(bound):
    size = bound(epsilon=np.float64(0.1), delta=Fraction(1, 20))
    assert type(size) is int
    assert size == bound(**GOOD[bound])


def test_whole_floats_and_numpy_ints_are_counts():
    expected = bounds.box_failure(1000, epsilon=0.2, d=100)
    assert bounds.box_failure(1e3, epsilon=0.2, d=np.int8(100)) == expected


@pytest.mark.parametrize("bound", GOOD)
def test_epsilon_and_delta_are_keyword_only(bound):
    with pytest.raises(TypeError, match="positional"):
        bound(*GOOD[bound].values())


@pytest.mark.parametrize(
    ("bound", "name"),
    [(bound, name) for bound in GOOD for name in ("epsilon", "delta") if name in GOOD[bound]],
)
def test_bad_probabilities(bound, name):
    for bad in (0, 1, -0.1, 1.1, nan, inf, 10**400, True, "0.1", None, [0.1], 0.1j):
        with pytest.raises(ValueError, match=f"^{name} must be a number strictly between 0 and 1"):
            bound(**GOOD[bound] | {name: bad})


@pytest.mark.parametrize(
    ("bound", "name", "out_of_range"),
    [
        (bounds.four_strips, "d", [0]),
        (bounds.box_exact, "d", [0]),
        (bounds.box_failure, "d", [0]),
        (bounds.box_failure, "m", [-1, 10**13 + 1]),
        (bounds.holdout_error, "n", [0, 10**13 + 1]),
        (bounds.holdout_error, "errors", [-1, 11]),
    ],
)
def test_bad_counts(bound, name, out_of_range):
    for bad in (*out_of_range, 2.5, nan, inf, True, "2", None):
        with pytest.raises(ValueError, match=f"^{name} must be a whole number, (at least|from) "):
            bound(**GOOD[bound] | {name: bad})


def test_holdout_error_refuses_a_delta_too_small_to_trust():
    with pytest.raises(ValueError, match=r"^delta must be at least 1e-200, not 1e-201"):
        bounds.holdout_error(38, 2000, delta=1e-201)
