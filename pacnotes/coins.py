"""Hypotheses that are no better than coins: hard cases for agnostic learning, solved exactly.

An instance is a row of fair coin tosses, and the label is one more. Hypothesis j answers with toss
j, so each has error 1/2, and their counts of mistakes are independent binomials.
"""

import math
from fractions import Fraction

import numpy as np

from pacnotes._arguments import Floats, count, exact_probability, probability, refusal

MAX_SAMPLE = 10**9
MAX_SUMMED = 10**6
MAX_HYPOTHESES = 10**18


def some_estimate_is_off(m: int, t: float | Fraction, size: int = 1) -> float:
    """The chance that one of `size` coins has an empirical error more than `t` away from 1/2.

    Examples:
        >>> round(some_estimate_is_off(3, 0.25), 3)
        0.25
    """
    from scipy.stats import binom

    m = count("m", m, least=1, most=MAX_SAMPLE)
    size = count("size", size, least=1, most=MAX_HYPOTHESES)
    most_mistakes = math.floor(m * (Fraction(1, 2) + exact_probability("t", t)))
    # Too few mistakes are as likely as too many.
    return float(_at_least_once(2 * binom.sf(most_mistakes, m, 1 / 2), size))


def erm_misses(m: int, gap: float, size: int) -> float:
    """The chance that ERM misses one hypothesis of error 1/2 − `gap`, among `size` − 1 coins.

    Its mistakes are independent of theirs, and ties go against it.

    Examples:
        >>> round(erm_misses(1, 0.25, size=2), 3)
        0.625
    """
    from scipy.stats import binom

    m = count("m", m, most=MAX_SUMMED)
    rivals = count("size", size, least=2, most=MAX_HYPOTHESES) - 1
    if (gap := probability("gap", gap, closed=True)) > 1 / 2:
        raise refusal("gap", "at most 1/2", gap)
    mistakes = np.arange(m + 1)
    matched = _at_least_once(binom.cdf(mistakes, m, 1 / 2), rivals)
    return min(float(binom.pmf(mistakes, m, 1 / 2 - gap) @ matched), 1.0)


def majority_misses(m: int, gap: float) -> float:
    """The chance that ERM picks the worse of the two constant hypotheses, `gap` apart in error.

    ERM follows the majority of the `m` labels, and ties go the wrong way.

    Examples:
        >>> round(majority_misses(2, 0.5), 4)
        0.4375
    """
    from scipy.stats import binom

    m = count("m", m, most=MAX_SAMPLE)
    return float(binom.cdf(m // 2, m, (1 + probability("gap", gap, closed=True)) / 2))


def _at_least_once(chance: Floats, tries: int) -> Floats:
    """1 − (1 − chance)^tries, without losing a tiny chance to rounding."""
    with np.errstate(divide="ignore"):
        return np.asarray(-np.expm1(tries * np.log1p(-np.minimum(chance, 1))))
