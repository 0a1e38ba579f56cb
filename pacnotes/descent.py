"""Gradient descent on the hinge loss, kept inside a ball.

An example is z = (x, y) with y = ±1, and its loss is ℓ(w, z) = max(0, 1 − y(w · x)).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import dnrm2

from pacnotes._arguments import Floats, count, magnitude, some_points, vector
from pacnotes.margins import hinge_loss, signed_points


@dataclass(frozen=True, eq=False)
class Descent:
    """A run of T steps.

    Attributes:
        path: The weights w₁ = 0, w₂, … in turn, and last where the run ended, shape (T + 1, d).
        subgradients: The subgradient that each step went against, shape (T, d).
    """

    path: Floats
    subgradients: Floats

    @property
    def played(self) -> Floats:
        """The weights from which each step began, shape (T, d)."""
        return self.path[:-1]

    @property
    def average(self) -> Floats:
        """The mean of the weights played, which is the answer of stochastic gradient descent."""
        return np.asarray(self.played.mean(axis=0))


def project(weights: ArrayLike, *, norm: float) -> Floats:
    """The point of the ball ‖w‖ ≤ `norm` that is nearest to the weights.

    Examples:
        >>> project([6, 8], norm=5).tolist(), project([1, 2], norm=5).tolist()
        ([3.0, 4.0], [1.0, 2.0])
    """
    return _projected(vector("weights", weights).copy(), float(magnitude("norm", norm)))


def mean_hinge(weights: ArrayLike, points: ArrayLike, labels: ArrayLike) -> float:
    """The mean of max(0, 1 − y(w · x)) over the (m, d) points.

    Examples:
        >>> mean_hinge([2, 0], [[1, 0], [1, 5]], [1, -1])
        1.5
    """
    w = vector("weights", weights)
    signed = signed_points(some_points(points, len(w)), labels)
    return float(hinge_loss(signed @ w, margin=1).mean())


def online_descent(
    points: ArrayLike, labels: ArrayLike, *, norm: float, step_size: float
) -> Descent:
    """One step for each of the (m, d) points, in order: if y(w · x) < 1, add ηyx and project.

    Here η is `step_size`, and the ball has the radius `norm`.

    Examples:
        >>> run = online_descent([[1, 0], [0, 1], [1, 0]], [1, -1, 1], norm=5, step_size=1)
        >>> run.path.tolist()
        [[0.0, 0.0], [1.0, 0.0], [1.0, -1.0], [1.0, -1.0]]
    """
    signed = signed_points(some_points(points), labels)
    flat = np.zeros(signed.shape[1])

    def subgradient(t: int, w: Floats) -> Floats:
        return -signed[t] if signed[t] @ w < 1 else flat

    return _descend(subgradient, signed.shape, norm, step_size)


def batch_descent(
    points: ArrayLike, labels: ArrayLike, *, norm: float, step_size: float, steps: int
) -> Descent:
    """Ordinary gradient descent, each of whose steps uses the mean loss of all the (m, d) points.

    Examples:
        >>> run = batch_descent([[1, 0], [0, 1]], [1, -1], norm=5, step_size=1, steps=3)
        >>> run.path.tolist()
        [[0.0, 0.0], [0.5, -0.5], [1.0, -1.0], [1.0, -1.0]]
    """
    signed = signed_points(some_points(points), labels)
    m, d = signed.shape

    def subgradient(_: int, w: Floats) -> Floats:
        return np.asarray(-((signed @ w < 1) @ signed) / m)

    return _descend(subgradient, (count("steps", steps, least=1), d), norm, step_size)


def _descend(
    subgradient: Callable[[int, Floats], Floats],
    shape: tuple[int, ...],
    norm: float,
    step_size: float,
) -> Descent:
    radius, eta = float(magnitude("norm", norm)), float(magnitude("step_size", step_size))
    steps, d = shape
    path, subgradients = np.zeros((steps + 1, d)), np.zeros(shape)
    try:
        with np.errstate(over="raise", invalid="raise"):
            for t in range(steps):
                subgradients[t] = g = subgradient(t, path[t])
                path[t + 1] = _projected(path[t] - eta * g, radius)
    except FloatingPointError:
        raise ValueError("points or step_size must be smaller, since a step overflows") from None
    return Descent(path, subgradients)


def _projected(w: Floats, radius: float) -> Floats:
    # Unlike a sum of squares, this overflows only if the length itself does.
    length = dnrm2(w)
    if math.isinf(length):
        raise ValueError("weights must be smaller, since their length overflows")
    return w if length <= radius else w / length * radius
