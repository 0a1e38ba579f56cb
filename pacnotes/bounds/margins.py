"""What a margin promises, in any dimension."""

from flint import arb

from pacnotes._arguments import count, exact_probability, magnitude
from pacnotes.bounds._rounding import nearest


def margin_deviation(m: int, *, radius: float, margin: float, delta: float) -> float:
    """How far true error can exceed training ramp loss: 2r/(ρ√m) + √(ln(1/δ)/(2m)).

    With probability at least 1 − δ this holds for every w with ‖w‖ ≤ 1 at once. Every point that
    could be drawn must have ‖x‖ ≤ `radius`, and the `margin` ρ must be fixed before sampling.

    Examples:
        >>> round(margin_deviation(2207, radius=1, margin=0.2, delta=0.05), 4)
        0.2389
    """
    m = count("m", m, least=1)
    ratio = magnitude("radius", radius) / magnitude("margin", margin)

    def gap(ratio: arb, delta: arb) -> arb:
        return (2 * ratio + (-delta.log() / 2).sqrt()) / arb(m).sqrt()

    return nearest(gap, ratio, exact_probability("delta", delta))
