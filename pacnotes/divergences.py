"""Kullback–Leibler divergences, in nats, and the moment in the proof of the PAC-Bayes bound."""

import math

import numpy as np
from flint import fmpq
from numpy.typing import ArrayLike
from scipy.special import gammaln, rel_entr, xlogy

from pacnotes import _binomial
from pacnotes._arguments import (
    Floats,
    count,
    exact_probability,
    magnitude,
    probability,
    refusal,
    vector,
)

_MOST_TOSSES = 10**6


def kl(q: float, p: float) -> float:
    """kl(q ‖ p) = q ln(q/p) + (1 − q) ln((1 − q)/(1 − p)), for two chances.

    It is infinite if `p` rules out something that `q` allows.

    Examples:
        >>> round(kl(0.1, 0.3), 4), kl(0.1, 0)
        (0.1163, inf)
    """
    return _binomial.kl(probability("q", q, closed=True), probability("p", p, closed=True))


def largest_rate(q: float, *, budget: float) -> float:
    """The largest p with kl(q ‖ p) ≤ `budget`, rounded up.

    Examples:
        >>> round(largest_rate(0.1, budget=0.1163), 3)
        0.3
    """
    seen, most = exact_probability("q", q, closed=True), magnitude("budget", budget, zero=True)
    return _binomial.kl_limit(seen, fmpq(*most.as_integer_ratio())) if most else float(seen)


def divergence(posterior: ArrayLike, prior: ArrayLike) -> float:
    """KL(Q ‖ P) = Σ Q(h) ln(Q(h)/P(h)), for two lists of chances that each sum to 1.

    Examples:
        >>> round(divergence([1, 0, 0, 0], [0.25, 0.25, 0.25, 0.25]), 4)  # ln 4
        1.3863
    """
    q, p = _chances("posterior", posterior), _chances("prior", prior)
    if len(q) != len(p):
        raise ValueError(f"posterior and prior must be equally long, not {len(q)} and {len(p)}")
    return max(0.0, float(rel_entr(q, p).sum()))


def moment(m: int) -> float:
    """The mean of exp(m kl(q ‖ p)), where q is the share of heads in m tosses of chance p.

    For every p in (0, 1) it is Σ C(m, j)(j/m)^j (1 − j/m)^(m − j). `m` may be at most 10⁶.

    Examples:
        >>> round(moment(2), 9)
        2.5
    """
    m = count("m", m, least=1, most=_MOST_TOSSES)
    heads = np.arange(m + 1)
    # Each term is a product of a factor for the heads and the same factor for the tails.
    half = xlogy(heads, heads / m) - gammaln(heads + 1)
    return float(np.exp(gammaln(m + 1) + half + half[::-1]).sum())


def _chances(name: str, values: ArrayLike) -> Floats:
    chances = vector(name, values)
    if (chances < 0).any() or not math.isclose(chances.sum(), 1):
        raise refusal(name, "a list of chances that sum to 1", values)
    return chances
