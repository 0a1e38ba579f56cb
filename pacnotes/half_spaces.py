"""Which labellings a linear rule can give, in any dimension.

These work in floats, so they are for points that are not nearly tied. `pacnotes.plane` is exact.
"""

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, binary_labels, point_rows

# The weights have length 1, so one below this is a zero that was rounded.
_ROUNDING = 1e-9
_SOLVED, _IMPOSSIBLE = 0, 2


def separable(points: ArrayLike, labels: ArrayLike) -> bool:
    """Whether some rule w · x ≥ θ gives the (m, d) points these labels, by a linear program.

    Examples:
        >>> separable([[0], [1], [2]], [0, 1, 1]), separable([[0], [1], [2]], [1, 0, 1])
        (True, False)
    """
    from scipy.optimize import linprog

    rows = point_rows(points)
    m, d = rows.shape
    # After scaling, w · x − θ is at least 1 on the positives and at most −1 on the negatives.
    signed = np.where(binary_labels(labels, m), -1, 1)[:, None] * np.c_[rows, -np.ones(m)]
    answer = linprog(np.zeros(d + 1), signed, -np.ones(m), bounds=(None, None))
    if answer.status not in (_SOLVED, _IMPOSSIBLE):
        raise ValueError(f"points must be better scaled: {answer.message}")
    return bool(answer.status == _SOLVED)


def impossible_labels(points: ArrayLike) -> Bools:
    """Labels that no linear rule gives to d + 2 or more points in d dimensions.

    They say which aᵢ are positive, in a nonzero solution of Σ aᵢxᵢ = 0 and Σ aᵢ = 0.

    Examples:
        >>> left, middle, right = impossible_labels([[0], [1], [2]]).tolist()
        >>> left == right != middle
        True
    """
    from scipy.linalg import null_space

    rows = point_rows(points)
    m, d = rows.shape
    if m < d + 2:
        raise ValueError(f"points must number at least d + 2 = {d + 2}, not {m}")
    return np.asarray(null_space(np.c_[rows, np.ones(m)].T)[:, 0] > _ROUNDING)
