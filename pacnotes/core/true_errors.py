"""The exact probability that a hypothesis and its target disagree."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Protocol, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Bools, Floats, Seed, refusal, same_dimension
from pacnotes.core.boxes import Box
from pacnotes.core.distributions import (
    Distribution,
    Empirical,
    as_distribution,
    box_errors,
    checked_probability,
    is_population,
)
from pacnotes.core.hypotheses import Hypothesis, as_hypothesis, predictions


class KnowsErrors(Protocol):
    """A distribution with a formula of its own for the true error, such as `Bits`."""

    @property
    def d(self) -> int: ...

    def sample(self, m: int, *, rng: Seed = None) -> ArrayLike: ...

    def error(self, hypothesis: Any, target: Any) -> float: ...


def true_error(
    hypothesis: Hypothesis, target: Hypothesis, distribution: Distribution | KnowsErrors
) -> float:
    """The exact mass of the points that one of the two holds and the other does not.

    There are three ways to get it. Anything else is refused, never estimated.

    - Two boxes are measured by the distribution's `mass`.
    - On an `Empirical` population, any two hypotheses are compared at every point.
    - A distribution with a method `error(hypothesis, target)` is asked, and needs no `mass`.
      `Bits` has one for conjunctions.

    Examples:
        >>> from pacnotes import Uniform
        >>> true_error(Box([0], [3]), Box([1], [4]), Uniform(Box([0], [8])))
        0.25
        >>> from pacnotes.conjunctions import Bits, Conjunction
        >>> true_error(Conjunction(2, [1, -2]), Conjunction(2, [1]), Bits([0.5, 0.25]))
        0.125
    """
    return float(TrueErrors(target, distribution).of("hypothesis", [hypothesis])[0])


class TrueErrors:
    """Measures hypotheses against one target, on one distribution.

    Attributes:
        boxes: The target and distribution, if boxes can be measured by their corners alone.
    """

    def __init__(self, target: Hypothesis, distribution: Distribution | KnowsErrors) -> None:
        self.boxes: tuple[Box, Distribution] | None = None
        if not _knows_errors(distribution):
            distribution = as_distribution(distribution)
            if isinstance(target, Box):
                self.boxes = target, distribution
        self.distribution: Distribution | KnowsErrors = distribution
        self.target = self._measurable("target", target)

    def of(self, name: str, hypotheses: Iterable[object]) -> Floats:
        """The error of each hypothesis. A refusal calls it `name`."""
        errors, waiting = [], {}
        for place, value in enumerate(hypotheses):
            hypothesis = self._measurable(name, value)
            # Boxes are faster together. Anything else may change or be large, so it is not kept.
            if self.boxes and isinstance(hypothesis, Box):
                waiting[place] = hypothesis.lower, hypothesis.upper
                errors.append(np.nan)
            else:
                errors.append(self._of_one(name, hypothesis))
        result = np.array(errors)
        if self.boxes and waiting:
            lower, upper = map(np.array, zip(*waiting.values(), strict=True))
            result[list(waiting)] = box_errors(lower, upper, *self.boxes)
        return result

    def _measurable(self, name: str, value: object) -> Hypothesis:
        hypothesis = as_hypothesis(name, value)
        if isinstance(hypothesis, Box):
            same_dimension(**{name: hypothesis.d}, distribution=self.distribution.d)
        elif not (_knows_errors(self.distribution) or is_population(self.distribution)):
            allowed = (
                "a Box for an exact error, unless the distribution is an Empirical population or "
                "has a method error(hypothesis, target)"
            )
            raise refusal(name, allowed, value)
        return hypothesis

    def _of_one(self, name: str, hypothesis: Hypothesis) -> float:
        if _knows_errors(self.distribution):
            error = self.distribution.error(hypothesis, self.target)
            return min(max(checked_probability("distribution.error(...)", error), 0.0), 1.0)
        wrong = predictions(name, hypothesis, self._population.points) != self._truth
        return self._population._share(wrong)

    @property
    def _population(self) -> Empirical:
        return cast(Empirical, self.distribution)

    @cached_property
    def _truth(self) -> Bools:
        return predictions("target", self.target, self._population.points)


def _knows_errors(value: object) -> TypeGuard[KnowsErrors]:
    methods = (getattr(value, name, None) for name in ("error", "sample"))
    return all(map(callable, methods)) and hasattr(value, "d") and not isinstance(value, type)
