"""Checkers for the lab on certifying your own model."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr
from sklearn.linear_model import LogisticRegression

from pacnotes import bounds
from pacnotes._arguments import Floats, vector
from pacnotes.divergences import kl, largest_rate
from pacnotes.formatting import written
from pacnotes.posteriors import Posterior
from pacnotes.tasks.feedback import (
    NotYet,
    call,
    checker,
    diagnosis,
    each_answer,
    matches,
    number,
    wrong_kind,
)

# Whether each procedure leaves the certificate valid, and what to ask a student who disagrees.
_PROCEDURES = {
    "a": (True, "the bound holds for how many posteriors at once?"),
    "b": (False, "the scaling is part of the prior. What was it computed from?"),
    "c": (True, "does the prior depend on any example that the bound counts?"),
    "d": (False, "the prior has seen some of the examples. Does the bound count those too?"),
    "e": (False, "how many independent draws are there, and what is m in the formula?"),
    "f": (False, "which classifier is the certificate about, and which one is used?"),
}
_DIMENSION = 3
_ZERO_TERM = "In kl, 0 ln 0 counts as 0."


@checker
def inverse(function: object) -> str:
    """`function(q, budget)` is the largest p with kl(q ‖ p) ≤ `budget`."""
    for q, budget in [(0.1, 0.05), (0.3, 0.2), (0.02, 0.001), (0.8, 1.0), (0.0, 0.1)]:
        case = f"q = {q} and a budget of {budget}"
        try:
            result = call(function, q, budget, on=case)
        except NotYet as failure:
            raise NotYet(f"{failure}. {_ZERO_TERM}" if q == 0 else str(failure)) from None
        if isinstance(result, float) and math.isnan(result):
            raise NotYet(f"On {case}, you return NaN. {_ZERO_TERM}")
        found = number(result, "Your result")
        if not matches(found, largest_rate(q, budget=budget)):
            raise NotYet(f"On {case}, you return {found:.3g}. {_misinverted(found, q, budget)}")
    return "To the right of q the divergence only rises, so there is one place where it crosses."


def _misinverted(found: float, q: float, budget: float) -> str:
    if not 0 <= found <= 1:
        return "A true error lies between 0 and 1."
    if found < q:
        return "That is below q. The valley has two walls, and a certificate needs the right one."
    slips = [
        (q + math.sqrt(budget / 2), "That is Pinsker's bound, which is valid but looser."),
        (largest_rate(q, budget=budget * math.log(2)), "Use natural logarithms."),
        (largest_rate(q, budget=budget * math.log(10)), "Use natural logarithms."),
        (largest_rate(q, budget=budget) - q, "That is the gap p − q. Return p itself."),
        (1, "There kl is infinite. Does yours have both terms, for heads and for tails?"),
    ]
    if math.isclose(kl(found, q), budget, rel_tol=0.01):
        return "The error seen comes first in kl(q ‖ p), and the true error second."
    side = "above" if kl(q, found) > budget else "below"
    unknown = f"There kl is {kl(q, found):.4g}, which is {side} the budget."
    return diagnosis(found, slips, unknown if q else f"{unknown} {_ZERO_TERM}")


@checker
def error(function: object) -> str:
    """`function(w, points, labels)` is the empirical error of the posterior with centre `w`."""
    points = np.array([[3.0, 4.0], [0.0, -2.0], [0.5, 0.0], [-1.0, 1.0], [-6.0, -8.0]])
    labels = np.array([1, -1, -1, 1, -1])
    for w in np.array([[1.0, 2.0], [-0.5, 0.25], [0.0, 0.0]]):
        case = f"w = {w.tolist()}, the points {points.tolist()} and the labels {labels.tolist()}"
        found = number(call(function, w, points, labels, on=case), "Your result")
        truth = Posterior(w).error(points, labels)
        if matches(found, truth):
            continue
        direction = w / (np.linalg.norm(w) or 1)
        scores, lengths = -labels * (points @ w), np.linalg.norm(points, axis=1)
        each_row = "Divide each row by its own length: `np.linalg.norm(points, axis=1)`."
        slips = [
            (1 - truth, "That is the chance of being right. Check the sign inside Φ."),
            (truth * len(points), "Take the mean over the examples, and not the sum."),
            (ndtr(scores).mean(), "Scale each point to length 1 first."),
            (ndtr(scores / np.linalg.norm(points)).mean(), each_row),
            (ndtr(-labels * (points @ (w / np.linalg.norm(points, axis=0)))).mean(), each_row),
            (ndtr(scores / lengths**2).mean(), "Divide by the length, and not by its square."),
            (ndtr(scores / lengths[:, None]).mean(), "Dividing by a column made a square array."),
            (ndtr(np.mean(scores / lengths)), "Apply Φ to each example, and only then average."),
            (np.mean(labels * (points @ w) <= 0), "That is the error of the majority vote."),
            (Posterior(direction).error(points, labels), "Leave the length of w as it is."),
            (Posterior(w).error(points, abs(labels)), "Multiply each score by its label."),
        ]
        unknown = "Find each example's chance of a mistake exactly, and then average."
        raise NotYet(f"On {case}, you return {found:.3g}. {diagnosis(found, slips, unknown)}")
    return "No rule had to be drawn: the noise in each score is one standard normal number."


@checker
def procedures(answers: object) -> str:
    """`answers` maps each of the lab's procedures to "valid" or "void"."""
    for name, given in each_answer(answers, _PROCEDURES):
        is_valid, question = _PROCEDURES[name]
        choice = given.strip().lower() if isinstance(given, str) else ""
        if choice not in ("valid", "void"):
            raise wrong_kind(f"({name})", '"valid" or "void"', given)
        if (choice == "valid") != is_valid:
            raise NotYet(f"In ({name}), {question}")
    return "The posterior may depend on anything, and the prior on nothing that the bound counts."


@checker
def certificate(function: object) -> str:
    """`function(model, first, second, length, delta)` gives a centre and its certificate.

    The prior's centre is the weights of `model`, fitted on `first` and scaled to `length`.
    """
    rng = np.random.default_rng(0)
    for sizes, length, delta in [((40, 90), 3.0, 0.05), ((70, 50), 6.0, 0.2)]:
        first, second = (_examples(m, rng) for m in sizes)
        model = _Witness()
        case = f"parts of {sizes[0]} and {sizes[1]} rows, with length {length} and δ = {delta}"
        result = call(function, model, first, second, length, delta, on=case)
        posterior, found = _centre_and_bound(result)
        prior = length * model.direction(allowed=first[0])
        if fault := _miscounted(found, posterior, prior, first, second, delta):
            raise NotYet(f"On {case}, you return the bound {found:.3g}. {fault}")
    return "The prior never saw the rows that the bound counts, so it holds whatever the model is."


def _examples(m: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    points = np.column_stack([rng.normal(size=(m, _DIMENSION - 1)), np.ones(m)])
    return points, np.where(points[:, 0] + rng.normal(0.3, 0.5, m) > 0, 1, -1)


class _Witness(LogisticRegression):  # type: ignore[misc]
    """A linear classifier that notes the rows that it is fitted to."""

    def __init__(self, fit_intercept: bool = False) -> None:
        super().__init__(fit_intercept=fit_intercept)
        self.fits: list[tuple[Floats, Floats]] = []

    # Copies must report to the same record.
    def __sklearn_clone__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        super().fit(X, y, sample_weight)
        self.fits.append((np.array(X, dtype=float), np.ravel(self.coef_).copy()))
        return self

    def direction(self, *, allowed: Floats) -> Floats:
        """The unit weights of its one fit, if that saw only these rows, at any lengths."""
        if len(self.fits) != 1:
            raise NotYet(f"You fitted `model` {len(self.fits)} times. The prior needs one fit.")
        rows, weights = self.fits[0]
        if rows.shape[1] != _DIMENSION or not rows.any(axis=1).all():
            raise NotYet("Fit `model` to the features as they are. One is constant already.")
        if not np.isclose((_units(rows) @ _units(allowed).T).max(axis=1), 1, rtol=1e-12).all():
            raise NotYet("`model` saw rows that are not in `first`. The prior must not see those.")
        return np.asarray(weights / np.linalg.norm(weights))


def _units(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def _centre_and_bound(result: object) -> tuple[Posterior, float]:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise wrong_kind("Your result", "a pair: the posterior's centre, and its bound", result)
    given = result[0].centre if isinstance(result[0], Posterior) else result[0]
    try:
        centre = vector("centre", np.ravel(given))
    except ValueError:
        centre = np.empty(0)
    if len(centre) != _DIMENSION:
        raise wrong_kind("The centre", f"{_DIMENSION} weights, one for each feature", given)
    return Posterior(centre), number(result[1], "The bound")


def _miscounted(
    found: float,
    posterior: Posterior,
    prior: Floats,
    first: tuple[Floats, Floats],
    second: tuple[Floats, Floats],
    delta: float,
) -> str:
    """What is wrong with `found` as this posterior's certificate, or nothing."""
    with np.errstate(over="ignore"):
        cost, from_zero = posterior.divergence(prior), posterior.divergence()
    if not math.isfinite(cost + from_zero):
        return "The centre is too far from the prior for any certificate."
    seen, m = posterior.error(*second), len(second[1])

    def bound(error: float = seen, m: int = m, cost: float = cost, delta: float = delta) -> float:
        return bounds.pac_bayes(error, m, divergence=cost, delta=delta)

    if matches(found, bound()):
        return ""
    points, labels = map(np.concatenate, zip(first, second, strict=True))
    by_vote = float(np.mean(posterior.contains(second[0]) != (second[1] > 0)))
    only_second = "Only the rows of `second` count, since the prior has seen the others."
    slips = [
        (seen, "That is the training error. Allow for the divergence, and for luck."),
        (bound(m=len(labels)), only_second),
        (bound(posterior.error(points, labels), len(labels)), only_second),
        (bound(posterior.error(*first), len(first[1])), only_second),
        (bound(by_vote), "Use the error of the randomised classifier, and not of its vote."),
        (bound(posterior.error(*first)), only_second),
        (bound(m=2), "`second` is a pair, so its length is 2. Count its labels."),
        (bound(Posterior(prior).error(*second)), "Use the posterior's error, not the prior's."),
        (bound(cost=from_zero), "Measure the divergence from the prior's centre, and not from 0."),
        (bound(cost=0), "The posterior has moved from the prior, and must pay for that."),
        (bound(cost=2 * cost), "The divergence is half of the squared distance."),
        (bound(delta=delta / 2), "That is valid, but there is one prior, so it may have all of δ."),
        (2 * bound(), "That is for the majority vote. Return the randomised classifier's bound."),
    ]
    unknown = (
        f"Your centre has the error {seen:.3g} on {m} rows, and the divergence {cost:.3g} "
        f"from a prior whose centre has norm `length`. "
        f"With the given δ, that makes {written(bound(), '.3g up')}."
    )
    return diagnosis(found, slips, unknown)


@checker
def menu(function: object) -> str:
    """`function(errors, divergences, m, delta)` is the best certificate of several priors."""
    cases = [
        ([0.2, 0.1, 0.08], [1.0, 4.0, 30.0], 200, 0.05),
        ([0.3, 0.25, 0.1, 0.12, 0.4], [0.0, 1.0, 9.0, 2.0, 0.0], 80, 0.1),
        ([0.15], [2.0], 100, 0.05),
    ]
    for errors, costs, m, delta in cases:
        case = f"the errors {errors} and divergences {costs}, with m = {m} and δ = {delta}"
        found = number(call(function, errors, costs, m, delta, on=case), "Your result")
        paid, unpaid = (
            [
                bounds.pac_bayes(seen, m, divergence=cost, delta=share)
                for seen, cost in zip(errors, costs, strict=True)
            ]
            for share in (delta / len(errors), delta)
        )
        if matches(found, min(paid)):
            continue
        mixed = bounds.pac_bayes(min(errors), m, divergence=min(costs), delta=delta / len(errors))
        slips = [
            (min(unpaid), "Each bound may fail with chance δ, and you pick the luckiest. Share δ."),
            (max(paid), "That is valid, but when all the bounds hold you may quote the least."),
            (paid[int(np.argmin(errors))], "The least error need not have the least bound."),
            (mixed, "Each error goes with its own divergence."),
        ]
        unknown = "Give each prior an equal share of δ, and take the least of the bounds."
        raise NotYet(f"On {case}, you return {found:.3g}. {diagnosis(found, slips, unknown)}")
    return "All the bounds hold together, so the least of them holds, however it was picked."
