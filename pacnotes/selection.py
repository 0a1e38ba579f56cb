"""Choosing among fitted hypotheses: by a penalty, or on a validation set."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import Floats, numbers, refusal
from pacnotes._exact import exact
from pacnotes._ties import ROUNDING, first_least
from pacnotes.core.hypotheses import Hypothesis, as_hypothesis
from pacnotes.core.learners import empirical_error


@dataclass(frozen=True, eq=False)
class Choice:
    """The candidate with the least score. Ties go to the first.

    Attributes:
        hypothesis: The winner.
        index: Its place among the candidates, counting from 0.
        errors: Each candidate's empirical error.
        scores: Each candidate's empirical error plus its penalty, if it has one.
    """

    hypothesis: Hypothesis
    index: int
    errors: Floats
    scores: Floats


def minimise_structural_risk(
    candidates: Iterable[Hypothesis], points: ArrayLike, labels: ArrayLike, *, penalties: ArrayLike
) -> Choice:
    """The candidate with the least training error plus penalty.

    For structural risk minimisation, candidate k is an ERM over class k on these same points, and
    its penalty is `bounds.vc_deviation` at that class's share of δ. An infinite penalty leaves a
    class out.

    Examples:
        >>> from pacnotes.intervals import best_unions
        >>> points, labels = [[1], [2], [3], [4], [5]], [1, 1, -1, -1, 1]
        >>> fits = best_unions(points, labels, 2)
        >>> minimise_structural_risk(fits, points, labels, penalties=[0.1, 0.2]).index
        1
        >>> minimise_structural_risk(fits, points, labels, penalties=[0.1, 0.4]).index
        0
    """
    listed, charges = _listed(candidates), numbers("penalties", penalties, infinite=True)
    if charges.shape != (len(listed),) or charges.min() < 0 or np.isinf(charges).all():
        allowed = "one number for each candidate, at least 0 and not all infinite"
        raise refusal("penalties", allowed, penalties)
    errors = np.array([empirical_error(each, points, labels) for each in listed])
    scores = errors + charges
    close = scores <= scores.min() * (1 + 4 * ROUNDING)
    index = first_least(close, lambda k: exact(errors[k]) + exact(charges[k]))
    return Choice(listed[index], index, errors, scores)


def validate(candidates: Iterable[Hypothesis], points: ArrayLike, labels: ArrayLike) -> Choice:
    """The candidate with the fewest mistakes on points that none of them was fitted to.

    Examples:
        >>> from pacnotes import Box
        >>> validate([Box([0], [1]), Box([0], [3])], [[1], [2], [4]], [1, 1, -1]).hypothesis
        Box([0.0], [3.0])
    """
    listed = _listed(candidates)
    return minimise_structural_risk(listed, points, labels, penalties=np.zeros(len(listed)))


def _listed(candidates: Iterable[Hypothesis]) -> list[Hypothesis]:
    listed = list(candidates) if isinstance(candidates, Iterable) else []
    if not listed:
        raise refusal("candidates", "a list of one or more hypotheses", candidates)
    return [as_hypothesis("each of the candidates", each) for each in listed]
