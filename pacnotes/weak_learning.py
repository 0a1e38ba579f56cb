"""How large an edge stumps can promise on a sample, whatever the weighting."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats
from pacnotes.boosting import _Candidates, _sample

MOST_ENTRIES = 1_000_000


class Hardest(NamedTuple):
    """A weighting under which the best stump does worst.

    Attributes:
        weights: One for each example, adding up to 1.
        edge: ½ less the least weighted error of a stump under them.
    """

    weights: Floats
    edge: float


def stump_mistakes(points: ArrayLike, labels: ArrayLike) -> Bools:
    """Where each stump errs: a row for each, in `best_stump`'s order, and a column for each point.

    So `stump_mistakes(points, labels) @ weights` lists the weighted errors. The table may have up
    to a million entries.

    Examples:
        >>> stump_mistakes([[1], [2]], [-1, 1]).astype(int).tolist()
        [[1, 0], [0, 1], [0, 0], [1, 1]]
    """
    x, positive = _sample(points, labels)
    cuts = _Candidates(x.T, positive)
    if (entries := 2 * len(cuts.lows) * len(x)) > MOST_ENTRIES:
        raise ValueError(
            f"points must give at most {MOST_ENTRIES:,} pairs of a stump and a point, "
            f"not {entries:,}"
        )
    above = x.T[cuts.features] > cuts.lows[:, None]
    return np.stack([above != positive, above == positive], axis=1).reshape(-1, len(x))


def hardest_weighting(points: ArrayLike, labels: ArrayLike) -> Hardest:
    """The weighting that leaves stumps the least edge, within the limit of `stump_mistakes`.

    It solves a linear program: maximise z, where every stump's weighted error is at least z.

    Examples:
        >>> weights, edge = hardest_weighting([[1], [2], [3]], [-1, 1, -1])
        >>> weights.round(3).tolist(), round(edge, 3)
        ([0.333, 0.333, 0.333], 0.167)
    """
    # Imported here because it is slow to load.
    from scipy.optimize import linprog

    wrong = stump_mistakes(points, labels).astype(float)
    stumps, m = wrong.shape
    solved = linprog(
        c=np.append(np.zeros(m), -1),
        A_ub=np.column_stack([-wrong, np.ones(stumps)]),
        b_ub=np.zeros(stumps),
        A_eq=[np.append(np.ones(m), 0)],
        b_eq=[1],
    )
    if not solved.success:
        raise RuntimeError(f"the linear program was not solved: {solved.message}")
    weights = np.maximum(solved.x[:m], 0)
    weights /= weights.sum()
    return Hardest(weights, max(0.5 - float((wrong @ weights).min()), 0.0))
