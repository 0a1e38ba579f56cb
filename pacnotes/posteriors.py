"""Gaussian posteriors over linear rules, and a learner that minimises the PAC-Bayes bound.

Examples:
    >>> points, labels = [[1, 0.2], [1, -0.2], [-1, 0]] * 100, [1, 1, -1] * 100
    >>> posterior = least_bound(points, labels, delta=0.05)
    >>> posterior.contains([[2, 0], [-2, 0]]).tolist()
    [True, False]
    >>> posterior.error(points, labels) < 0.01
    True
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import logit, ndtr

from pacnotes._arguments import (
    Bools,
    Floats,
    Seed,
    count,
    generator,
    point_rows,
    probability,
    same_dimension,
    some_points,
    vector,
)
from pacnotes._ties import linear_scores
from pacnotes.divergences import largest_rate
from pacnotes.margins import signed_points

# The bound's slope is infinite at a training error of 0 or 1.
_EDGE = 1e-12


@dataclass(frozen=True, eq=False, init=False)
class Posterior:
    """The linear rule "positive if u · x > 0", with weights u drawn from N(w, I).

    As a hypothesis it is its own majority vote, which is the rule with weights w.

    Attributes:
        centre: w, shape (d,).

    Examples:
        >>> posterior = Posterior([1, 0])
        >>> round(posterior.error([[5, 0]], [1]), 4)  # Φ(−1)
        0.1587
        >>> posterior.divergence()
        0.5
    """

    centre: Floats

    def __init__(self, centre: ArrayLike) -> None:
        object.__setattr__(self, "centre", vector("centre", centre))

    def contains(self, points: ArrayLike) -> Bools:
        """Which of the (m, d) points the majority vote calls positive."""
        return linear_scores(point_rows(points, len(self.centre)), self.centre) > 0

    def draw(self, rules: int, *, rng: Seed) -> Floats:
        """The weights of this many independent rules, shape (rules, d)."""
        return generator(rng).normal(self.centre, size=(count("rules", rules), len(self.centre)))

    def error(self, points: ArrayLike, labels: ArrayLike) -> float:
        """The randomised classifier's exact empirical error: the mean of Φ(−y w · x/‖x‖)."""
        return float(ndtr(-_signed_units(points, labels, len(self.centre)) @ self.centre).mean())

    def divergence(self, prior: ArrayLike | None = None) -> float:
        """KL(Q ‖ P) = ‖w − prior‖²/2, where P is N(prior, I). The default prior is centred at 0."""
        shift = self.centre - _prior_centre(prior, len(self.centre))
        return float(shift @ shift / 2)


def least_bound(
    points: ArrayLike, labels: ArrayLike, *, delta: float, prior: ArrayLike | None = None
) -> Posterior:
    """The posterior found by walking downhill on the PAC-Bayes bound, from the prior's centre.

    The bound is not convex, so this may be only a local minimum. That cannot make a certificate
    false, since the bound holds for every posterior. `prior` must not depend on these examples.

    Examples:
        >>> found = least_bound([[1], [-1]] * 50, [1, 0] * 50, delta=0.05)
        >>> round(float(found.centre[0]), 1)
        2.8
    """
    signed = _signed_units(points, labels)
    m, d = signed.shape
    start = _prior_centre(prior, d)
    confidence = math.log(2 * math.sqrt(m)) - math.log(probability("delta", delta))

    def bound_and_slope(shift: Floats) -> tuple[float, Floats]:
        scores = signed @ (start + shift)
        q = float(np.clip(ndtr(-scores).mean(), _EDGE, 1 - _EDGE))
        p = largest_rate(q, budget=(shift @ shift / 2 + confidence) / m)
        if p == 1:
            return p, np.zeros(d)
        q_slope = -(np.exp(-(scores**2) / 2) @ signed) / (m * math.sqrt(2 * math.pi))
        # Differentiate both sides of kl(q ‖ p) = budget, and solve for the slope of p.
        return p, (shift / m + (logit(p) - logit(q)) * q_slope) * p * (1 - p) / (p - q)

    return Posterior(start + minimize(bound_and_slope, np.zeros(d), jac=True, method="L-BFGS-B").x)


def _signed_units(points: ArrayLike, labels: ArrayLike, d: int | None = None) -> Floats:
    """y x/‖x‖ for each example."""
    rows = signed_points(some_points(points, d), labels)
    largest = np.abs(rows).max(axis=1, keepdims=True)
    if not largest.all():
        raise ValueError("points must have a direction, but one is all 0: add a constant feature")
    rows /= largest  # so that no square overflows or vanishes
    return np.asarray(rows * (1 / np.linalg.norm(rows, axis=1, keepdims=True)))


def _prior_centre(prior: ArrayLike | None, d: int) -> Floats:
    centre = np.zeros(d) if prior is None else vector("prior", prior)
    same_dimension(prior=len(centre), posterior=d)
    return centre
