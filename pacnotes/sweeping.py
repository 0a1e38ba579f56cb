"""The sweeps behind the exact bound for boxes. Each stops at a sample point, and removes it."""

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, Seed, count, generator, numbers, refusal
from pacnotes.core.boxes import Box
from pacnotes.core.distributions import Distribution, as_distribution, box_errors
from pacnotes.core.simulation import MAX_HELD
from pacnotes.core.trials import Trials


def sweep(samples: ArrayLike) -> Floats:
    """The point that stops each sweep, from below and then from above in each coordinate.

    A sample has shape (m, d), with m ≥ 2d, and its stops have shape (2d, d). Many samples, of shape
    (trials, m, d), give shape (trials, 2d, d).

    Examples:
        >>> sweep([[0, 0], [1, 5], [2, 3], [3, 4], [4, 2]]).tolist()  # left, right, bottom, top
        [[0.0, 0.0], [4.0, 2.0], [2.0, 3.0], [1.0, 5.0]]
    """
    points = numbers("samples", samples)
    if points.ndim < 2 or not 0 < 2 * points.shape[-1] <= points.shape[-2]:
        raise refusal("samples", "of shape (m, d) or (trials, m, d), with m ≥ 2d", points.shape)
    removed, stops = np.zeros(points.shape[:-1], dtype=np.bool_), []
    for axis in range(points.shape[-1]):
        for scores in (points[..., axis], -points[..., axis]):
            first = np.where(removed, np.inf, scores).argmin(axis=-1, keepdims=True)
            np.put_along_axis(removed, first, True, axis=-1)
            stops.append(np.take_along_axis(points, first[..., None], axis=-2))
    return np.concatenate(stops, axis=-2)


def swept_masses(distribution: Distribution, *, m: int, trials: int, rng: Seed = None) -> Trials:
    """Sweep many samples from all sides. A run's `errors` entry is the mass that it swept.

    No coordinate of the distribution may take one value with positive probability.

    Examples:
        >>> from pacnotes import Diagonal
        >>> swept_masses(Diagonal(2), m=9, trials=1000, rng=1).mean_error().could_be(4 / 10)
        True
    """
    d = as_distribution(distribution).d
    m = count("m", m, least=2 * d, most=MAX_HELD // d)
    trials = count("trials", trials, least=1, most=MAX_HELD // (m * d))
    stops = sweep(np.reshape(distribution.sample(trials * m, rng=generator(rng)), (trials, m, d)))
    lower, upper = (np.diagonal(stops[:, first::2], axis1=1, axis2=2) for first in (0, 1))
    everything = Box([-np.inf] * d, [np.inf] * d)
    return Trials(m, box_errors(lower, upper, everything, distribution))
