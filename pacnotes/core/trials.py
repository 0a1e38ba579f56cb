"""Independent runs of an experiment, and their errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, numbers, probability, refusal
from pacnotes.core._progress import paced
from pacnotes.core.estimates import Mean, Rate

# Told of each number of runs that gets done, which may be a fraction.
Advance: TypeAlias = Callable[[float], None]

# An error is a difference of masses near 1, so its rounding does not shrink with epsilon.
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Trials:
    """The results of independent runs of one learner.

    Attributes:
        m: The size of each sample.
        errors: The exact true error of each run's hypothesis, shape (trials,).
    """

    m: int
    errors: Floats

    def __post_init__(self) -> None:
        errors = np.asarray(self.errors)
        if errors.ndim != 1 or not errors.size or not 0 <= errors.min() <= errors.max() <= 1:
            raise refusal("errors", "a list of numbers from 0 to 1", self.errors)

    def failures(self, epsilon: float) -> Bools:
        """Which runs have an error above `epsilon`. Equal to it, up to rounding, is a success."""
        epsilon = probability("epsilon", epsilon)
        return numbers("errors", self.errors) > epsilon + min(_ROUNDING, epsilon / 1000)

    def failure_rate(self, epsilon: float) -> Rate:
        """The share of runs whose error is above `epsilon`, with its confidence interval."""
        return Rate.of(self.failures(epsilon))

    def mean_error(self) -> Mean:
        """The average error, with its confidence interval."""
        return Mean(self.errors)


def run_trials(
    batch: Callable[[int, Advance], ArrayLike],
    *,
    sizes: Sequence[int],
    trials: int,
    step: int,
    unit: str,
) -> list[Trials]:
    """The results at each sample size, gathered `step` trials at a time.

    `batch(runs, advance)` gives errors of shape (len(sizes), runs), and reports its work as it
    goes. `unit` is what the progress bar calls one run at one size.
    """
    errors = np.empty((len(sizes), trials))
    with paced(errors.size, unit) as advance:
        for start in range(0, trials, step):
            runs = min(step, trials - start)
            errors[:, start : start + runs] = batch(runs, advance)
    errors.flags.writeable = False
    return [Trials(m, row) for m, row in zip(sizes, errors, strict=True)]
