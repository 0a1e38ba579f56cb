"""What the tightest fit does on a given sample, and on every sample of a small population."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import count, exact_probability, point_rows, refusal
from pacnotes.core.boxes import Box, as_box
from pacnotes.core.distributions import Empirical, box_errors
from pacnotes.core.learners import empirical_error, tightest_corners, tightest_fit

MAX_SAMPLES = 10**5


def training_error(target: Box, points: ArrayLike) -> float:
    """The empirical error of the tightest fit on its own sample, which `target` labels.

    Examples:
        >>> training_error(Box([0], [1]), [[0.25], [0.5], [2]])
        0.0
    """
    rows = point_rows(points, as_box("target", target).d)
    labels = target.contains(rows)
    return empirical_error(tightest_fit(rows, labels), rows, labels)


def error_law(target: Box, population: Empirical, *, m: int) -> dict[float, float]:
    """Each true error of the tightest fit, and its chance, by listing every sample of size `m`.

    There may be at most 10⁵ samples, of at most 16 points each.

    Examples:
        >>> error_law(Box([0], [1]), Empirical([[0], [1]]), m=3)
        {0.0: 0.75, 0.5: 0.25}
    """
    if not isinstance(population, Empirical):
        raise refusal("population", "an Empirical distribution", population)
    as_box("target", target, population=population.d)
    m, size = count("m", m, most=16), len(population.points)
    if size**m > MAX_SAMPLES:
        raise refusal("m", f"small enough for {size} points to give {MAX_SAMPLES:,} samples", m)
    picks = np.array(list(product(range(size), repeat=m)), dtype=np.intp)
    fits = tightest_corners(population.points[picks], target.contains(population.points)[picks])
    errors, chances = box_errors(*fits, target, population), population.weights[picks].prod(axis=1)
    return {float(error): float(chances[errors == error].sum()) for error in np.unique(errors)}


def five_points(mass: float) -> Empirical:
    """The origin, and the points (±1, 0) and (0, ±1) with this mass each.

    No outer point can stand in for another, so the tightest fit must see all four.

    Examples:
        >>> five_points(0.1).mass(Box([0, 0], [0, 0]))
        0.6
    """
    outer = exact_probability("mass", mass)
    if 4 * outer > 1:
        raise refusal("mass", "at most 1/4", mass)
    weights = [float(weight) for weight in [outer] * 4 + [1 - 4 * outer]]
    return Empirical([[1, 0], [-1, 0], [0, 1], [0, -1], [0, 0]], weights)
