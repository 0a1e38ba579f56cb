"""Sample sizes for a finite class."""

from pacnotes._arguments import count, exact_probability, magnitude, refusal
from pacnotes.bounds._rounding import ceiling, ln, round_up


def finite_realizable(size: int, *, epsilon: float, delta: float) -> int:
    """Examples that suffice for any consistent learner on a finite class: ln(size/δ)/ε.

    Examples:
        >>> finite_realizable(3**1000 + 1, epsilon=0.1, delta=0.05)
        11017
    """
    size = count("size", size, least=1)
    return round_up(lambda eps, delta: (ln(size) - delta.log()) / eps, epsilon, delta)


def finite_agnostic(size: int, *, epsilon: float, delta: float) -> int:
    """Examples that put ERM within ε of a finite class's best: 2 ln(2 size/δ)/ε².

    No target need exist.

    Examples:
        >>> finite_agnostic(33, epsilon=0.1, delta=0.05)
        1438
    """
    size = count("size", size, least=1)
    return round_up(lambda eps, delta: 2 * (ln(2 * size) - delta.log()) / eps**2, epsilon, delta)


def finite_noisy(size: int, *, epsilon: float, delta: float, noise: float) -> int:
    """Examples that suffice for ERM when labels are flipped at random: 2 ln(size/δ)/(ε(1 − 2η)²).

    The target is in the class, and each label is flipped independently with chance `noise` = η,
    which is below 1/2. The error ε is measured on clean labels.

    Examples:
        >>> finite_noisy(1000, epsilon=0.1, delta=0.05, noise=0.1)
        310
    """
    size = count("size", size, least=1)
    goal = exact_probability("epsilon", epsilon), exact_probability("delta", delta)
    if (signal := 1 - 2 * magnitude("noise", noise, zero=True)) <= 0:
        raise refusal("noise", "below 1/2", noise)
    return ceiling(
        lambda eps, delta, signal: 2 * (ln(size) - delta.log()) / (eps * signal**2), *goal, signal
    )
