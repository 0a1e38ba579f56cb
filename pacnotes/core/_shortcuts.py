"""The tightest fit's error, drawn from its exact law without drawing the whole sample.

All three rest on one fact: the greatest of n uniform numbers on [0, t] is t·exp(−E/n), for a
standard exponential E, and the other n − 1 are then uniform below it.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from pacnotes._arguments import Floats
from pacnotes.core.boxes import Box, inside
from pacnotes.core.distributions import Cross, Distribution, Empirical, Gaussian, Uniform

# From the sample size, the number of runs and a generator to each run's error.
Shortcut: TypeAlias = Callable[[int, int, Generator], Floats]


def shortcut(target: Box, distribution: Distribution) -> Shortcut | None:
    """None for a user's distribution. That includes a subclass, which may draw differently."""
    if type(distribution) is Uniform:
        varying = int(np.sum(distribution.box.lower < distribution.box.upper))
        return partial(_independent, distribution.mass(target), varying)
    if type(distribution) is Gaussian:
        return partial(_independent, distribution.mass(target), distribution.d)
    if type(distribution) is Cross:
        return partial(_cross, target)
    if type(distribution) is Empirical:
        return _Population(target, distribution).errors
    return None


def _independent(mass: float, varying: int, m: int, runs: int, rng: Generator) -> Floats:
    """In each varying coordinate, k positives span a share exp(−E/k − E′/(k − 1)) of the target."""
    positives = rng.binomial(m, mass, runs)
    k = np.maximum(positives, 2.0)
    first, second = rng.standard_gamma(varying, (2, runs))
    missed = -np.expm1(-first / k - second / (k - 1))
    missed[positives < (2 if varying else 1)] = 1
    return np.asarray(mass * missed)


def _cross(target: Box, m: int, runs: int, rng: Generator) -> Floats:
    """Share the positives among the axes, and draw the two outermost on each."""
    d = target.d
    start, end = np.clip(target.lower, -1, 1)[:, None], np.clip(target.upper, -1, 1)[:, None]
    misses_zero = (start > 0) | (end < 0)
    lengths = np.maximum(end - start, 0) * (misses_zero.sum() == misses_zero)
    # The last share is the negatives', which NumPy takes to be whatever is left.
    counts = rng.multinomial(m, [*(lengths[:, 0] / (2 * d)), 0], runs).T[:d].astype(np.float64)

    first, second = rng.standard_exponential((2, d, runs))
    above = lengths * -np.expm1(-first / np.maximum(counts, 1))
    below = (lengths - above) * np.where(
        counts > 1, -np.expm1(-second / np.maximum(counts - 1, 1)), 1
    )
    # A positive on another axis stretches the fit to the origin.
    hit = counts > 0
    stretched = hit.sum(axis=0) > 1
    gaps = np.where(stretched, np.minimum(above, end) + np.minimum(below, -start), above + below)
    return np.asarray(np.where(hit, gaps, lengths).sum(axis=0) / (2 * d))


class _Population:
    """Lays the positives out on a line, outermost first, with the negatives last.

    A run meets its sample points in that order, and stops once its fit holds all that remain.
    """

    def __init__(self, target: Box, population: Empirical) -> None:
        self._target, self._population = target, population
        weights = population.weights
        positive = target.contains(population.points)
        rows = np.flatnonzero(positive & (weights > 0))
        self._rows = rows[
            np.argsort(_depths(population.points[rows], weights[rows]), kind="stable")
        ]
        self._points = population.points[self._rows]

        # Entry i of each is about point i and all after it.
        shares = np.append(weights[self._rows], weights[~positive].sum())
        self._mass = np.cumsum(shares[::-1])[::-1]
        self._least = np.minimum.accumulate(self._points[::-1])[::-1]
        self._greatest = np.maximum.accumulate(self._points[::-1])[::-1]

    def errors(self, m: int, runs: int, rng: Generator) -> Floats:
        size, d = self._points.shape
        lower, upper = np.full((runs, d), np.inf), np.full((runs, d), -np.inf)
        # From this place on, a run's fit is known to hold every positive.
        settled = np.full(runs, size)
        run = np.arange(runs if m else 0)
        place, undrawn = np.zeros_like(run), np.full_like(run, m)
        falling = -self._mass
        while len(run):
            spot = self._mass[place] * np.exp(-rng.standard_exponential(len(run)) / undrawn)
            place = np.searchsorted(falling, -spot, side="right") - 1
            run, place, undrawn, spot = (a[place < size] for a in (run, place, undrawn, spot))

            point = self._points.take(place, axis=0)
            low = lower[run] = np.minimum(lower.take(run, axis=0), point)
            high = upper[run] = np.maximum(upper.take(run, axis=0), point)
            holds_rest = inside(self._least.take(place, axis=0), low, high)
            holds_rest &= inside(self._greatest.take(place, axis=0), low, high)
            settled[run[holds_rest]] = place[holds_rest]

            # Pass over further copies of the same point.
            undrawn = rng.binomial(undrawn - 1, self._mass[place + 1] / spot)
            going = (undrawn > 0) & ~holds_rest
            run, place, undrawn = run[going], place[going] + 1, undrawn[going]
        doubtful = self._rows[: settled.max()]
        return self._population._disagreements(lower, upper, self._target, among=doubtful)


def _depths(points: Floats, weights: Floats) -> Floats:
    """The mass ahead of each point in a sweep from its nearest side. Any order would be exact."""
    depths = np.full(len(points), np.inf)
    for column in points.T:
        rising = np.argsort(column, kind="stable")
        for order in (rising, rising[::-1]):
            depths[order] = np.minimum(depths[order], np.cumsum(weights[order]) - weights[order])
    return depths
