"""What a simulation measures: rates and means that know their own uncertainty.

`low` and `high` are a 95% interval, for reporting. Checks use `could_be`, `could_be_at_most` and
`could_be_at_least`, which reject a true claim with probability at most `FALSE_ALARM` each.
"""

import math
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, rel_entr

from pacnotes._arguments import count, numbers, probability
from pacnotes._binomial import MAX_BINOMIAL_SIZE, lower_limit, upper_limit
from pacnotes.formatting import percent

# A check of a thousand comparisons still fails by bad luck at most once in a million builds.
FALSE_ALARM = 1e-9
_REPORTED_TAIL = 0.025


class _Estimate(ABC):
    value: float
    low: float
    high: float
    trials: int

    @abstractmethod
    def _rules_out(self, truth: float) -> bool:
        """Whether `truth` gives a result this extreme with chance at most FALSE_ALARM / 2."""

    @property
    def brief(self) -> str:
        """The value and its interval, for a table whose caption gives the number of trials."""
        value, low, high = map(percent, (self.value, self.low, self.high))
        return f"{value} ({low} to {high})"

    def __str__(self) -> str:
        value, low, high = map(percent, (self.value, self.low, self.high))
        return f"{value} (95% interval {low} to {high}; {self.trials:,} trials)"

    def could_be(self, truth: float) -> bool:
        """Whether the measurement is compatible with the exact value `truth`."""
        return not self._rules_out(probability("truth", truth, closed=True))

    def could_be_at_most(self, bound: float) -> bool:
        """Whether the measurement is compatible with an exact value of `bound` or less."""
        return self.value <= probability("bound", bound, closed=True) or self.could_be(bound)

    def could_be_at_least(self, bound: float) -> bool:
        """Whether the measurement is compatible with an exact value of `bound` or more."""
        return self.value >= probability("bound", bound, closed=True) or self.could_be(bound)


class Rate(_Estimate):
    """How often something happened in independent trials.

    Attributes:
        value: `events / trials`.
        low: The lower end of the 95% Clopper–Pearson interval.
        high: Its upper end.

    Examples:
        >>> rate = Rate(446, 1000)
        >>> print(rate)
        44.6% (95% interval 41.5% to 47.7%; 1,000 trials)
        >>> rate.could_be(0.45), rate.could_be_at_most(0.02)
        (True, False)
    """

    def __init__(self, events: int, trials: int) -> None:
        self.trials = count("trials", trials, least=1, most=MAX_BINOMIAL_SIZE)
        self.events = count("events", events, most=self.trials)
        self.value = self.events / self.trials
        self.low, self.high = self._interval(_REPORTED_TAIL)

    @classmethod
    def of(cls, outcomes: ArrayLike) -> "Rate":
        """The rate of true outcomes in a list of booleans."""
        happened = np.asarray(outcomes)
        if happened.dtype != np.bool_ or happened.ndim != 1 or np.ma.is_masked(outcomes):
            raise ValueError("outcomes must be a list of booleans, one for each trial")
        return cls(int(happened.sum()), len(happened))

    def _interval(self, tail: float) -> tuple[float, float]:
        events, trials = self.events, self.trials
        return lower_limit(events, trials, tail), upper_limit(events, trials, tail)

    def _rules_out(self, truth: float) -> bool:
        low, high = self._interval(FALSE_ALARM / 2)
        return not low <= truth <= high

    def __repr__(self) -> str:
        return f"Rate(events={self.events}, trials={self.trials})"


class Mean(_Estimate):
    """The average of independent measurements that each lie between 0 and 1.

    Attributes:
        value: The average.
        low: The lower end of the 95% interval, by the normal approximation.
        high: Its upper end.

    Examples:
        >>> mean = Mean([0.1, 0.3] * 500)
        >>> print(mean)
        20% (95% interval 19.4% to 20.6%; 1,000 trials)
        >>> mean.could_be(0.21), mean.could_be(0.4)
        (True, False)
    """

    def __init__(self, measurements: ArrayLike) -> None:
        values = numbers("measurements", measurements)
        if values.ndim != 1 or len(values) < 2 or values.min() < 0 or values.max() > 1:
            raise ValueError("measurements must be a list of two or more numbers from 0 to 1")
        self.trials = len(values)
        self.value = float(values.mean())
        margin = float(-ndtri(_REPORTED_TAIL) * values.std(ddof=1) / math.sqrt(self.trials))
        self.low, self.high = max(self.value - margin, 0.0), min(self.value + margin, 1.0)

    def _rules_out(self, truth: float) -> bool:
        # Chernoff's bound needs no normal approximation, so it can be trusted far into the tail.
        divergence = rel_entr(self.value, truth) + rel_entr(1 - self.value, 1 - truth)
        return bool(self.trials * divergence > math.log(2 / FALSE_ALARM))

    def __repr__(self) -> str:
        return f"<Mean {self}>"
