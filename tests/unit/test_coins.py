from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from pacnotes.coins import erm_misses, majority_misses, some_estimate_is_off
from tests.unit.refusals import assert_refused

HALF = Fraction(1, 2)


def chance(event, m, errors):
    """Sum over every list of mistake counts, one for each independent hypothesis."""
    return float(
        sum(
            prod(
                comb(m, k) * p**k * (1 - p) ** (m - k) for k, p in zip(counts, errors, strict=True)
            )
            for counts in product(range(m + 1), repeat=len(errors))
            if event(counts)
        )
    )


@pytest.mark.parametrize(("m", "size"), list(product([1, 4, 5, 10], [1, 3])))
@pytest.mark.parametrize("t", [Fraction(1, 100), Fraction(1, 10), Fraction(3, 10), HALF])
def test_an_estimate_exactly_t_away_is_not_off(m, size, t):
    def is_off(counts):
        return any(abs(Fraction(k, m) - HALF) > t for k in counts)

    expected = chance(is_off, m, [HALF] * size)
    assert some_estimate_is_off(m, float(t), size) == pytest.approx(expected)


def test_a_tiny_chance_is_not_rounded_away():
    assert some_estimate_is_off(100, 0.495, size=8) == pytest.approx(2**-96, abs=0)


@pytest.mark.parametrize(("m", "size"), list(product([0, 1, 6], [2, 4])))
@pytest.mark.parametrize("gap", [0, Fraction(1, 5), HALF])
def test_erm_misses_when_a_coin_does_as_well(m, size, gap):
    errors = [HALF - gap] + [HALF] * (size - 1)
    expected = chance(lambda counts: min(counts[1:]) <= counts[0], m, errors)
    assert erm_misses(m, gap, size) == pytest.approx(expected)


@pytest.mark.parametrize("m", [0, 1, 6, 7])
def test_the_majority_misses_when_half_the_labels_mislead(m):
    expected = chance(lambda counts: 2 * counts[0] >= m, m, [Fraction(2, 5)])
    assert majority_misses(m, 0.2) == pytest.approx(expected)


def test_bad_input():
    assert_refused(lambda: some_estimate_is_off(0, 0.1), "m", "from 1", "0")
    assert_refused(lambda: erm_misses(5, 0.6, 2), "gap", "at most 1/2", "0.6")
    assert_refused(lambda: erm_misses(5, 0.1, 1), "size", "from 2", "1")
    assert_refused(lambda: majority_misses(5, 2), "gap", "from 0 to 1", "2")
