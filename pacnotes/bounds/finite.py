"""Sample sizes for a finite class."""

from pacnotes._arguments import count
from pacnotes.bounds._rounding import ln, round_up


def finite_realizable(size: int, *, epsilon: float, delta: float) -> int:
    """Examples that suffice for any consistent learner on a finite class: ln(size/δ)/ε.

    Examples:
        >>> finite_realizable(3**1000 + 1, epsilon=0.1, delta=0.05)
        11017
    """
    size = count("size", size, least=1)
    return round_up(lambda eps, delta: (ln(size) - delta.ln()) / eps, epsilon, delta)


def finite_agnostic(size: int, *, epsilon: float, delta: float) -> int:
    """Examples that put ERM within ε of a finite class's best: 2 ln(2 size/δ)/ε².

    No target need exist.

    Examples:
        >>> finite_agnostic(33, epsilon=0.1, delta=0.05)
        1438
    """
    size = count("size", size, least=1)
    return round_up(lambda eps, delta: 2 * (ln(2 * size) - delta.ln()) / eps**2, epsilon, delta)
