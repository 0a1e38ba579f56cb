"""Support vector machines whose boundary passes through the origin.

For a threshold, give every point a further, constant coordinate.
"""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, magnitude, some_points
from pacnotes.margins import Separator, signed_points

# As a share of the longest point. A narrower margin would be lost in rounding.
_NARROWEST = 1e-6
# A value of y(w · x) this near to 1 is a 1 that was rounded.
_ROUNDING = 1e-8
_MOST_PASSES = 1_000_000
# The soft-margin solver squares the coordinates, and does not notice an overflow.
_LARGEST = 1e150


def hard_margin(points: ArrayLike, labels: ArrayLike) -> Separator:
    """The shortest w with y(w · x) ≥ 1 on every example. Its margin 1/‖w‖ is the widest there is.

    The (m, d) points must be separable through the origin, with a margin of at least a millionth
    of the longest point's norm.

    Examples:
        >>> hard_margin([[1, 1], [-1, 1], [4, 2]], [1, -1, 1]).weights.round(9).tolist()[0]
        1.0
    """
    return Separator(_shortest_weights(signed_points(some_points(points), labels)))


def support_vectors(points: ArrayLike, labels: ArrayLike) -> Bools:
    """Which examples have y(w · x) = 1, to eight decimals, for the w of `hard_margin`.

    Examples:
        >>> support_vectors([[1, 1], [-1, 1], [4, 2]], [1, -1, 1]).tolist()
        [True, True, False]
    """
    signed = signed_points(some_points(points), labels)
    return signed @ _shortest_weights(signed) <= 1 + _ROUNDING


def soft_margin(points: ArrayLike, labels: ArrayLike, *, price: float) -> Separator:
    """The w that minimises ‖w‖²/2 + price · Σ max(0, 1 − y(w · x)), found by scikit-learn.

    The search stops when each y(w · x) meets its condition for a minimum to about four decimals.
    For the margin bound, take the answer's `margins`, which scale w to length 1.

    Examples:
        >>> rule = soft_margin([[1], [2], [-1], [0.5]], [1, 1, -1, -1], price=10)
        >>> rule.weights.round(2).tolist(), rule.contains([[3], [-3]]).tolist()
        ([1.0], [True, False])
    """
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    signed, price = signed_points(some_points(points), labels), float(magnitude("price", price))
    if np.abs(signed).max() > _LARGEST:
        raise ValueError(f"points must have no coordinate larger than {_LARGEST:g}")
    # The solver wants two classes. A negative at the origin only adds a constant to the sum.
    rows = np.vstack([signed, np.zeros(signed.shape[1])])
    solver = LinearSVC(
        C=price, loss="hinge", dual=True, fit_intercept=False, max_iter=_MOST_PASSES, random_state=0
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error", ConvergenceWarning)
        try:
            solver.fit(rows, np.arange(len(rows)) < len(signed))
        except ConvergenceWarning:
            raise ValueError(
                f"price must be lower, or the points shorter: at {price:g} no minimum was reached"
            ) from None
    return Separator(solver.coef_[0])


def _shortest_weights(signed: Floats) -> Floats:
    from scipy.optimize import nnls

    scale = np.abs(signed).max() or 1
    rows = signed / scale
    m, d = rows.shape
    # Up to a factor, these shares give the point of the rows' convex hull nearest to the origin.
    shares, _ = nnls(np.vstack([rows.T, np.ones(m)]), np.append(np.zeros(d), 1), maxiter=100 * m)
    margin = np.linalg.norm(shares @ rows) / shares.sum()
    if margin <= _NARROWEST * np.linalg.norm(rows, axis=1).max():
        raise ValueError(
            "points must be separable through the origin, by a margin of at least a millionth of "
            "their largest norm; soft_margin takes any sample"
        )
    # The rows with a share have score 1. To solve for that loses fewer digits than to add them up.
    touching = rows[shares > 0]
    return np.asarray(np.linalg.lstsq(touching, np.ones(len(touching)), rcond=None)[0] / scale)
