"""What a test set says about one way of ranking."""

from fractions import Fraction

from pacnotes._arguments import count, exact_probability
from pacnotes.bounds._rounding import nearest


def auc_deviation(positives: int, negatives: int, *, delta: float) -> float:
    """How far a measured AUC can be from the true one: √((n₊ + n₋) ln(2/δ)/(2n₊n₋)).

    This holds on both sides with probability at least 1 − δ, given the numbers of `positives` and
    `negatives` in a test set that played no part in choosing the scorer.

    Examples:
        >>> round(auc_deviation(450, 700, delta=0.05), 4)
        0.0821
    """
    sizes = count("positives", positives, least=1), count("negatives", negatives, least=1)
    spread = Fraction(1, sizes[0]) + Fraction(1, sizes[1])
    return nearest(
        lambda spread, delta: (spread * (2 / delta).log() / 2).sqrt(),
        spread,
        exact_probability("delta", delta),
    )
