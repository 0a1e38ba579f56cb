"""What can be promised of a predicted number, and of an interval around it."""

import math
from bisect import bisect_left

from flint import arb

from pacnotes._arguments import count, exact_probability, magnitude
from pacnotes._binomial import MAX_BINOMIAL_SIZE, at_most
from pacnotes.bounds._rounding import is_within, nearest


def regression_deviation(
    m: int, *, radius: float, norm: float, largest_label: float, delta: float
) -> float:
    """How far true absolute loss can exceed training loss: 2Br/√m + (Br + M)√(ln(1/δ)/(2m)).

    With probability at least 1 − δ this holds for every w with ‖w‖ ≤ `norm` = B at once. Every
    example that could be drawn must have ‖x‖ ≤ `radius` = r and |y| ≤ `largest_label` = M. All
    three are fixed before sampling.

    Examples:
        >>> round(regression_deviation(300, radius=1, norm=2, largest_label=1, delta=0.05), 4)
        0.4429
    """
    m = count("m", m, least=1)
    reach = magnitude("radius", radius) * magnitude("norm", norm)
    label = magnitude("largest_label", largest_label, zero=True)

    def gap(reach: arb, label: arb, delta: arb) -> arb:
        return (2 * reach + (reach + label) * (-delta.log() / 2).sqrt()) / arb(m).sqrt()

    return nearest(gap, reach, label, exact_probability("delta", delta))


def conformal_rank(n: int, *, epsilon: float) -> int:
    """Which of n calibration errors, from the smallest up, to take as half-width: ⌈(n + 1)(1 − ε)⌉.

    The interval then covers a new label with probability at least 1 − ε. That probability is over
    the calibration points too, which must have played no part in choosing the predictor. An `n`
    that is too small for any rank is refused.

    Examples:
        >>> conformal_rank(200, epsilon=0.1)
        181
    """
    n, missed = count("n", n, least=1), exact_probability("epsilon", epsilon)
    if n < (least := math.ceil(1 / missed) - 1):
        raise ValueError(f"n must be at least {least:,} for epsilon = {epsilon}, not {n:,}")
    return math.ceil((n + 1) * (1 - missed))


def tolerance_rank(n: int, *, epsilon: float, delta: float) -> int:
    """The least rank k with Pr[Binomial(n, ε) ≤ n − k] ≤ δ.

    Take the k-th smallest of n calibration errors as half-width. With probability at least 1 − δ
    over those points, the interval misses at most a share ε of new labels. `n` may be at most
    10¹³, and one that is too small for any rank is refused.

    Examples:
        >>> tolerance_rank(200, epsilon=0.1, delta=0.05)
        188
    """
    n = count("n", n, least=1, most=MAX_BINOMIAL_SIZE)
    missed, ranks = exact_probability("epsilon", epsilon), range(1, n + 1)
    place = bisect_left(ranks, True, key=lambda k: is_within(at_most(n - k, n, missed), delta))
    if place == n:
        raise ValueError(
            f"n must be large enough that (1 - epsilon)**n <= delta, and {n:,} is not, "
            f"for epsilon = {epsilon} and delta = {delta}"
        )
    return ranks[place]
