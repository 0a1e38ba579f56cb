"""Exact chances for coins and counts, which the checks set against the bounds."""

import math
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import count, exact_probability, probability, refusal, vector

_MOST_TOSSES = _MOST_POINTS = 1000
_MOST_TESTS = 10**6


def binomial(m: int, p: float) -> Any:
    """The law of the number of heads in `m` tosses, as a SciPy distribution. `p` may be a fraction.

    Examples:
        >>> float(binomial(2, Fraction(1, 2)).cdf(1))
        0.75
    """
    return _binomial(count("m", m), probability("p", p, closed=True))


# SciPy takes far longer to make a distribution than to use it.
@lru_cache(maxsize=256)
def _binomial(m: int, p: float) -> Any:
    return _stats().binom(m, p)


def _stats() -> Any:
    # It is slow to import, and nothing else in the package's mathematics needs it.
    import scipy.stats

    return scipy.stats


def share_of_heads(n: int, p: float) -> dict[Fraction, Fraction]:
    """Each share of heads that `n` tosses can show, and its chance. `n` may be at most 1,000.

    Examples:
        >>> share_of_heads(2, 0.1)[Fraction(1, 2)]
        Fraction(9, 50)
    """
    n = count("n", n, least=1, most=_MOST_TOSSES)
    return dict(_shares(n, exact_probability("p", p, closed=True)))


@lru_cache(maxsize=64)
def _shares(n: int, p: Fraction) -> dict[Fraction, Fraction]:
    return {Fraction(k, n): math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}


def share_among(values: ArrayLike) -> Callable[[Collection[float]], Fraction]:
    """The function that gives a set of numbers its mass, by counting the `values` that lie in it.

    Examples:
        >>> share_among([5, 5, 7])({5, 6})
        Fraction(2, 3)
    """
    listed = vector("values", values)
    return lambda chosen: Fraction(
        int(np.isin(listed, list(map(float, chosen))).sum()), len(listed)
    )


def unseen_chance(points: int, *, mass: float, m: int) -> float:
    """The chance that `m` draws miss at least one of some points, each of this mass.

    It follows the number of points seen, draw by draw. There may be at most 1,000 points.

    Examples:
        >>> unseen_chance(2, mass=0.5, m=3)
        0.25
    """
    points, m = count("points", points, least=1, most=_MOST_POINTS), count("m", m)
    if points * exact_probability("mass", mass) > 1:
        raise refusal("mass", f"at most 1/{points}", mass)
    # The chance of a new point, once 0, 1, 2, … have been seen.
    new = probability("mass", mass) * np.arange(points, 0, -1)
    one_draw = np.diag(1 - new) + np.diag(new[:-1], 1)
    return float(np.linalg.matrix_power(one_draw, m)[0].sum())


def worst_miss(n: int, *, slack: int) -> float:
    """The greatest chance that the mistakes in `n` tests are over `slack` away from their mean.

    The true errors that are tried are the multiples of 1/n. `n` may be at most 10⁶.

    Examples:
        >>> round(worst_miss(4, slack=1), 3)  # 0 or 4 mistakes, when the true error is 1/2
        0.125
    """
    n, slack = count("n", n, least=1, most=_MOST_TESTS), count("slack", slack)
    due, binom = np.arange(n + 1), _stats().binom
    return float(np.max(binom.sf(due + slack, n, due / n) + binom.cdf(due - slack - 1, n, due / n)))


def hardest_error(limits: ArrayLike) -> float:
    """The true error, in thousandths, that is likeliest to lie above a test set's bound.

    `limits[k]` is the bound that is reported after `k` mistakes, from none to all.

    Examples:
        >>> hardest_error([0.9, 1])
        0.901
    """
    reported = vector("limits", limits)
    if (np.diff(reported) < 0).any():
        raise refusal("limits", "in rising order", limits)
    errors = np.arange(1001) / 1000
    # The bound fails on the counts whose limits lie below the error, which are the first few.
    failures = _stats().binom.cdf(np.searchsorted(reported, errors) - 1, len(reported) - 1, errors)
    return float(errors[failures.argmax()])
