from fractions import Fraction
from math import comb, exp, inf, isclose, log, nextafter, sqrt

import pytest
from scipy.optimize import brentq
from scipy.stats import binom, entropy

from pacnotes import bounds
from pacnotes.divergences import divergence, kl, largest_rate, moment


@pytest.mark.parametrize(("heads", "p"), [(0, 0.3), (3, 0.1), (3, 0.3), (7, 0.99), (10, 0.5)])
def test_kl_is_a_log_likelihood_ratio_for_each_toss(heads, p):
    ratio = binom.pmf(heads, 10, heads / 10) / binom.pmf(heads, 10, p)
    assert kl(heads / 10, p) == pytest.approx(log(ratio) / 10, abs=1e-12)


def test_kl_at_the_ends():
    assert [kl(0, 0), kl(1, 1), kl(0.5, 0), kl(0.5, 1), kl(1, 0)] == [0, 0, inf, inf, inf]


@pytest.mark.parametrize("q", [0, 1e-250, 1e-9, 0.1, 0.5, 0.97, 1])
@pytest.mark.parametrize(("m", "cost"), [(1, 0), (50, 3), (10**6, 0), (10, 1000)])
def test_the_largest_rate_and_the_bound_agree_with_a_root_finder(q, m, cost):
    budget = (cost + log(2 * sqrt(m) / 0.05)) / m
    last = nextafter(1, 0)
    expected = 1
    if q < 1 and kl(q, last) > budget:
        expected = brentq(lambda p: kl(q, p) - budget, q, last, xtol=1e-15, maxiter=500)
    assert largest_rate(q, budget=budget) == pytest.approx(expected, abs=1e-10)
    assert bounds.pac_bayes(q, m, divergence=cost, delta=0.05) == pytest.approx(expected, abs=1e-10)


def test_the_largest_rate_where_it_has_a_formula():
    assert isclose(largest_rate(0, budget=0.3), 1 - exp(-0.3))
    assert largest_rate(0.25, budget=0) == 0.25


def test_divergence_agrees_with_scipy_and_with_kl():
    posterior, prior = [0.5, 0, 0.2, 0.3], [0.1, 0.2, 0.3, 0.4]
    assert isclose(divergence(posterior, prior), entropy(posterior, prior))
    assert divergence(prior, posterior) == inf
    assert isclose(divergence([0.1, 0.9], [0.4, 0.6]), kl(0.1, 0.4))


@pytest.mark.parametrize("m", [1, 2, 3, 17, 120])
def test_the_moment_agrees_with_exact_fractions(m):
    exact = sum(Fraction(comb(m, j) * j**j * (m - j) ** (m - j), m**m) for j in range(m + 1))
    assert isclose(moment(m), exact)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: kl(-0.1, 0.5), "q"),
        (lambda: kl(0.1, 2), "p"),
        (lambda: largest_rate(10, budget=1), "q"),
        (lambda: largest_rate(0.1, budget=-1), "budget"),
        (lambda: divergence([0.5, 0.6], [0.5, 0.5]), "posterior"),
        (lambda: divergence([0.5, 0.5], [1.5, -0.5]), "prior"),
        (lambda: divergence([1], [0.5, 0.5]), "posterior and prior"),
        (lambda: moment(0), "m"),
        (lambda: moment(10**7), "m"),
    ],
)
def test_bad_input_is_refused(call, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        call()
