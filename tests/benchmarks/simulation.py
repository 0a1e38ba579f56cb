"""`simulate` against a plain NumPy loop."""

import timeit
from functools import partial

import numpy as np

from pacnotes import Box, Cross, Empirical, Gaussian, Uniform, datasets, simulate

M = 906
DAYS = datasets.seattle().points
rng = np.random.default_rng(1)


def draw_cross():
    points = np.zeros((M, 2))
    points[np.arange(M), rng.integers(2, size=M)] = rng.uniform(-1, 1, M)
    return points


# The target, the distribution, a plain draw from it, and the speed-up to reach.
CASES = {
    "uniform": (
        Box([0.2, 0.2], [0.8, 0.8]),
        Uniform(Box([0, 0], [1, 1])),
        lambda: rng.random((M, 2)),
        200,
    ),
    "Gaussian": (
        Box([-1, -1], [1, 1]),
        Gaussian([0, 0], 1),
        lambda: rng.standard_normal((M, 2)),
        200,
    ),
    "cross": (Box([-1, -1], [1, 1]), Cross(2), draw_cross, 200),
    "Seattle": (
        Box([8, 0], [24, 5]),
        Empirical(DAYS),
        lambda: DAYS[rng.integers(len(DAYS), size=M)],
        10,
    ),
}


def plain_loop(target, draw, trials):
    lower, upper = target.lower, target.upper
    for _ in range(trials):
        points = draw()
        positives = points[((lower <= points) & (points <= upper)).all(axis=1)]
        positives.min(axis=0), positives.max(axis=0)


def per_trial(experiment, trials):
    return min(timeit.repeat(lambda: experiment(trials=trials), number=1, repeat=7)) / trials


def simulations():
    for name, (target, distribution, draw, goal) in CASES.items():
        plain = per_trial(partial(plain_loop, target, draw), 2000)
        ours, huge = (
            per_trial(partial(simulate, target, distribution, m=m, rng=rng), 100_000)
            for m in (M, 10**9)
        )
        figures = f"{plain / ours:.0f}× ({ours * 1e6:.2f} µs a trial against {plain * 1e6:.0f} µs)"
        yield f"simulate, {name}, m = {M}", figures, plain / ours >= goal
        yield (
            f"simulate, {name}, m = 10⁹",
            f"{huge / ours:.2f}× the time at m = {M}",
            huge <= 2 * ours,
        )
