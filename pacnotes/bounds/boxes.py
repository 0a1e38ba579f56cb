"""What the tightest fit needs, for thresholds and boxes."""

from bisect import bisect_left

from pacnotes._arguments import count, exact_probability
from pacnotes._binomial import MAX_BINOMIAL_SIZE, at_most
from pacnotes.bounds._rounding import is_within, round_up


def threshold(*, epsilon: float, delta: float) -> int:
    """Examples that suffice for the tightest fit to learn a threshold: ln(1/δ)/ε.

    It does not suffice for rectangles.

    Examples:
        >>> threshold(epsilon=0.01, delta=0.02)
        392
    """
    return round_up(lambda eps, delta: (1 / delta).log() / eps, epsilon, delta)


def four_strips(*, epsilon: float, delta: float, d: int = 2) -> int:
    """Examples that suffice for the tightest fit to learn a box: (2d/ε) ln(2d/δ).

    Examples:
        >>> four_strips(epsilon=0.01, delta=0.02)
        2120
    """
    sides = 2 * count("d", d, least=1)
    return round_up(lambda eps, delta: sides / eps * (sides / delta).log(), epsilon, delta)


def box_failure(m: int, *, epsilon: float, d: int = 2) -> float:
    """Pr[Binomial(m, ε) ≤ 2d − 1], a bound on the chance that the tightest fit fails.

    It holds for every distribution and target box, and `Cross(d)` attains it when ε ≤ 1/(2d).
    `m` may be at most 10¹³. The result is correctly rounded for `d` up to 500.

    Examples:
        >>> round(box_failure(392, epsilon=0.01), 3)
        0.448
    """
    m, sides = count("m", m, most=MAX_BINOMIAL_SIZE), 2 * count("d", d, least=1)
    return float(at_most(sides - 1, m, exact_probability("epsilon", epsilon)))


def box_exact(*, epsilon: float, delta: float, d: int = 2) -> int:
    """The least `m` with `box_failure(m) <= delta`.

    When ε ≤ 1/(2d) this is exactly what the tightest fit needs in its worst case. It is no lower
    bound for other learners. An answer above 10¹³ is refused.

    Examples:
        >>> box_exact(epsilon=0.01, delta=0.02)
        906
    """
    rate, sides = exact_probability("epsilon", epsilon), 2 * count("d", d, least=1)
    sizes = range(MAX_BINOMIAL_SIZE + 1)
    least = bisect_left(sizes, True, key=lambda m: is_within(at_most(sides - 1, m, rate), delta))
    if least not in sizes:
        raise ValueError(
            f"epsilon must be larger or d smaller: the exact size is above the limit of "
            f"{MAX_BINOMIAL_SIZE:,}; four_strips has no limit"
        )
    return least
