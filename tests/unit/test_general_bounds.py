"""The bounds for finite classes and VC dimension."""

from decimal import Decimal, localcontext
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import bounds
from tests.unit.refusals import assert_refused

GOAL = {"epsilon": 0.01, "delta": 0.01}


@pytest.mark.parametrize(("size", "realizable", "agnostic"), [(1, 30, 738), (59050, 140, 2936)])
def test_reference_finite_sizes(size, realizable, agnostic):
    assert bounds.finite_realizable(size, epsilon=0.1, delta=0.05) == realizable
    assert bounds.finite_agnostic(size, epsilon=0.1, delta=0.05) == agnostic


@pytest.mark.parametrize(("v", "upper", "lower"), [(4, 33102, 10), (58, 479976, 179)])
def test_reference_vc_sizes(v, upper, lower):
    assert (bounds.vc_upper(v, **GOAL), bounds.vc_lower(v, **GOAL)) == (upper, lower)


@given(st.integers(0, 200_000))
def test_a_huge_class_costs_its_logarithm(n):
    needed = (n * log(3) + log(100)) / 0.01
    assert needed <= bounds.finite_realizable(3**n, **GOAL) < needed + 1


@pytest.mark.parametrize("epsilon", [1e-120, 1e-17, 0.07, 1 - 1e-16])
@pytest.mark.parametrize("delta", [5e-324, 0.03, 1 - 1e-16])
@pytest.mark.parametrize("n", [0, 3, 5000])
def test_sizes_are_right_to_the_last_digit(n, epsilon, delta):
    goal, e, size, v = {"epsilon": epsilon, "delta": delta}, Decimal(str(epsilon)), 3**n, n + 1

    def vc_promise(m):
        return 2 * 2 ** (-e * m / 4) if 2 ** (e * m / (8 * v)) >= 13 / e else 1

    # Each size inverts one of these, which take powers where the package takes logarithms.
    promises = [
        (bounds.finite_realizable(size, **goal), lambda m: size * (-e * m).exp()),
        (bounds.finite_agnostic(size, **goal), lambda m: 2 * size * (-(e**2) * m / 2).exp()),
        (bounds.two_point_lower(**goal), lambda m: (-e * m / (1 - e)).exp()),
        (bounds.vc_upper(v, **goal), vc_promise),
    ]
    with localcontext(prec=300):
        for m, promise in promises:
            assert promise(m) <= Decimal(str(delta)) < promise(m - 1)


def test_the_lower_bound_starts_at_dimension_two():
    assert bounds.vc_lower(2, epsilon=1 / 1024, delta=0.01) == 32


def test_a_size_that_is_whole_is_not_rounded_further():
    assert bounds.vc_upper(1, epsilon=0.5, delta=2**-20) == 8 * 21
    assert bounds.vc_upper(1, epsilon=13 / 16, delta=2**-12) == 64
    # (8v/ε) log₂ 16, where dividing the two logarithms rounds upwards.
    assert bounds.vc_upper(52, epsilon=13 / 16, delta=0.5) == 8 * 64 * 4
    assert bounds.vc_lower(9, epsilon=1 / 8, delta=0.01) == 2


@given(st.integers(2, 500), st.floats(1e-6, 1 / 8), st.floats(1e-9, 1 / 100))
def test_necessary_is_below_exact_is_below_sufficient(d, epsilon, delta):
    goal = {"epsilon": epsilon, "delta": delta}
    necessary = max(bounds.vc_lower(2 * d, **goal), bounds.two_point_lower(**goal))
    assert necessary <= bounds.box_exact(d=d, **goal) <= bounds.vc_upper(2 * d, **goal)


@pytest.mark.parametrize(
    ("bound", "first", "change", "message"),
    [
        (bounds.finite_realizable, 0, {}, "size must be a whole number, at least 1"),
        (bounds.finite_agnostic, 2.5, {}, "size must be a whole number"),
        (bounds.finite_agnostic, 2, {"epsilon": 1}, "epsilon must be"),
        (bounds.vc_upper, 0, {}, "vc_dim must be a whole number, at least 1"),
        (bounds.vc_upper, float("inf"), {}, "vc_dim must be"),
        (bounds.vc_lower, 1, {}, "vc_dim must be a whole number, at least 2"),
        (bounds.vc_lower, 4, {"epsilon": 0.126}, "epsilon must be at most 1/8"),
        (bounds.vc_lower, 4, {"delta": 0.0101}, "delta must be at most 1/100"),
    ],
)
def test_a_theorem_is_not_used_outside_its_conditions(bound, first, change, message):
    with pytest.raises(ValueError, match=message):
        bound(first, **GOAL | change)


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: bounds.finite_agnostic(0, **GOAL), "size", "at least 1", "0"),
        (lambda: bounds.vc_lower(4, epsilon=0.2, delta=0.01), "epsilon", "1/8", "0.2"),
        (lambda: bounds.vc_lower(4, epsilon=0.1, delta=0.02), "delta", "1/100", "0.02"),
        (lambda: bounds.vc_lower(4, epsilon=0, delta=0.01), "epsilon", "between 0 and 1", "0"),
        (lambda: bounds.vc_lower(4, epsilon=0.1, delta=0), "delta", "between 0 and 1", "0"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)
