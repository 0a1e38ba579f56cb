"""Bounds that depend on the answer found: how few points fix it, or how near it is to a prior."""

from bisect import bisect_left
from decimal import Context, Decimal, localcontext
from fractions import Fraction

from pacnotes._arguments import count, exact_probability, magnitude
from pacnotes._binomial import MAX_BINOMIAL_SIZE, kl_limit
from pacnotes.bounds._rounding import enclosure, is_within, ln

_MOST_KEPT = 10_000


def compression_size(k: int, *, epsilon: float, delta: float) -> int:
    """Examples that suffice for a consistent hypothesis that k of them determine.

    This is the least m > k with Σ C(m, i)(1 − ε)^(m − i) ≤ δ, summed over i ≤ k. `k` may be at
    most 10,000, and an answer above 10¹³ is refused.

    Examples:
        >>> compression_size(4, epsilon=0.01, delta=0.02)
        3302
    """
    k, rate = count("k", k, most=_MOST_KEPT), exact_probability("epsilon", epsilon)
    # Each term rises from 1 and then falls, so once the sum is below 1 it only falls.
    sizes = range(k + 1, MAX_BINOMIAL_SIZE + 1)
    place = bisect_left(sizes, True, key=lambda m: is_within(_any_survives(k, m, rate), delta))
    if place == len(sizes):
        raise ValueError(
            f"epsilon must be larger or k smaller: the size is above the limit of "
            f"{MAX_BINOMIAL_SIZE:,}"
        )
    return sizes[place]


def _any_survives(k: int, m: int, epsilon: Fraction) -> Decimal:
    with localcontext(Context(prec=60)):
        miss = Decimal(epsilon.denominator - epsilon.numerator) / epsilon.denominator
        # The power comes last, so that it cannot underflow ahead of the terms that lift it.
        total = term = miss**k
        for i in range(k):
            term *= (m - i) / ((i + 1) * miss)
            total += term
        return Context(prec=40).plus(total * miss ** (m - k))


def pac_bayes(error: float, m: int, *, divergence: float, delta: float) -> float:
    """The largest true error R with kl(`error` ‖ R) ≤ (`divergence` + ln(2√m/δ))/m.

    `error` is the mean training error of a classifier drawn from a posterior Q, and `divergence`
    is KL(Q ‖ P), in nats, for a prior P that is independent of the sample. With probability at
    least 1 − δ the bound holds for every Q at once. It certifies the randomised classifier: the
    majority vote of Q errs at most twice as often.

    Examples:
        >>> round(pac_bayes(0.09, 2207, divergence=70, delta=0.05), 4)
        0.1844
    """
    seen, m = exact_probability("error", error, closed=True), count("m", m, least=1)
    cost, chance = magnitude("divergence", divergence, zero=True), exact_probability("delta", delta)
    budget = enclosure(lambda cost, delta: (cost + ln(4 * m) / 2 - delta.log()) / m, cost, chance)
    return kl_limit(seen, budget)
