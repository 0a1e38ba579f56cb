"""Means that hold for convex, Lipschitz losses. Neither is a statement with confidence."""

from flint import arb

from pacnotes._arguments import count, magnitude
from pacnotes.bounds._rounding import nearest


def descent_excess(m: int, *, norm: float, lipschitz: float) -> float:
    """The mean excess loss after one pass of stochastic gradient descent: BG/√m.

    The losses are convex and G-Lipschitz, where G is `lipschitz`. The descent starts at 0, takes
    steps of size B/(G√m), is projected onto the ball ‖w‖ ≤ `norm` = B, and answers with the mean of
    its m points. The excess is over the best w in that ball.

    Examples:
        >>> round(descent_excess(2207, norm=5, lipschitz=1), 4)
        0.1064
    """
    m = count("m", m, least=1)
    reach = magnitude("norm", norm) * magnitude("lipschitz", lipschitz)
    return nearest(lambda reach: reach / arb(m).sqrt(), reach)


def stability(m: int, *, lipschitz: float, strength: float) -> float:
    """How much one loss can change when one of m training examples is replaced: 2G²/(λm).

    The learner minimises its mean training loss plus λ‖w‖², where λ is `strength`. The losses are
    convex and G-Lipschitz, where G is `lipschitz`. This also bounds the mean gap between its true
    loss and its training loss.

    Examples:
        >>> round(stability(2207, lipschitz=1, strength=0.01), 4)
        0.0906
    """
    m = count("m", m, least=1)
    ratio = magnitude("lipschitz", lipschitz) ** 2 / magnitude("strength", strength)
    return nearest(lambda ratio: 2 * ratio / m, ratio)
