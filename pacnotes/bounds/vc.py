"""What the VC dimension promises, and what it forbids."""

from fractions import Fraction

from flint import arb

from pacnotes._arguments import count, exact_probability, refusal
from pacnotes.bounds._rounding import ln, nearest, round_up

# Where vc_lower applies.
VC_LOWER_LEAST_V, VC_LOWER_MOST_EPSILON, VC_LOWER_MOST_DELTA = 2, 1 / 8, 1 / 100


def vc_upper(vc_dim: int, *, epsilon: float, delta: float) -> int:
    """Examples that suffice for any consistent learner on a class of VC dimension v.

    The size is the larger of (4/ε) log₂(2/δ) and (8v/ε) log₂(13/ε), for v ≥ 1.

    Examples:
        >>> vc_upper(4, epsilon=0.01, delta=0.01)
        33102
    """
    v = count("vc_dim", vc_dim, least=1)

    def size(eps: arb, delta: arb) -> arb:
        return arb.max(4 * (2 / delta).log(), 8 * v * (13 / eps).log()) / (eps * ln(2))

    return round_up(size, epsilon, delta)


def vc_lower(vc_dim: int, *, epsilon: float, delta: float) -> int:
    """Examples that every learner needs on a class of VC dimension v: (v − 1)/(32ε).

    The theorem is for v ≥ 2, ε ≤ 1/8 and δ ≤ 1/100. Anything else is refused.

    Examples:
        >>> vc_lower(4, epsilon=0.01, delta=0.01)
        10
    """
    v = count("vc_dim", vc_dim, least=VC_LOWER_LEAST_V)
    if exact_probability("epsilon", epsilon) > Fraction(str(VC_LOWER_MOST_EPSILON)):
        raise refusal("epsilon", "at most 1/8 for this lower bound", epsilon)
    if exact_probability("delta", delta) > Fraction(str(VC_LOWER_MOST_DELTA)):
        raise refusal("delta", "at most 1/100 for this lower bound", delta)
    return round_up(lambda eps, _: (v - 1) / (32 * eps), epsilon, delta)


def two_point_lower(*, epsilon: float, delta: float) -> int:
    """Examples that every deterministic learner needs: ((1 − ε)/ε) ln(1/δ).

    The class must hold two concepts that agree at one point and differ at another.

    Examples:
        >>> two_point_lower(epsilon=0.01, delta=0.01)
        456
    """
    return round_up(lambda eps, delta: (1 - eps) / eps * (1 / delta).log(), epsilon, delta)


def vc_deviation(m: int, vc_dim: int, *, delta: float) -> float:
    """How far true error can exceed training error: √(2v ln(em/v)/m) + √(ln(1/δ)/(2m)).

    With probability at least 1 − δ this holds for every member of a class of VC dimension v at
    once, and no target need exist. It is one-sided, and for m ≥ v ≥ 1. Above 1 it says nothing.

    Examples:
        >>> round(vc_deviation(1000, 4, delta=0.02), 4)
        0.2726
    """
    v = count("vc_dim", vc_dim, least=1)
    m = count("m", m, least=v)

    def gap(delta: arb) -> arb:
        return (2 * v * (1 + ln(m) - ln(v)) / m).sqrt() + (-delta.log() / (2 * m)).sqrt()

    return nearest(gap, exact_probability("delta", delta))
