"""How any scikit-learn classifier's error falls with its sample, on a finite population."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import Floats, Seed, count, generator, point_rows, refusal
from pacnotes.core.trials import Advance, Trials, run_trials

MAX_FITS = 10**5
MAX_SAMPLE_COORDINATES = 10**8


def learning_curve(
    classifier: Any,
    points: ArrayLike,
    labels: ArrayLike,
    *,
    sizes: Iterable[int],
    trials: int = 20,
    rng: Seed = None,
) -> list[Trials]:
    """The true errors of `trials` independent fits at each sample size.

    The (n, d) `points` and their (n,) `labels` are the whole world: each sample is drawn from them
    with replacement, and the true error is the share of all n that the fit labels wrongly. So the
    errors are exact for this population. They flatter a model that memorises, once a sample covers
    much of it.

    The classifier is copied, never changed. A sample with a single label gives the rule that always
    answers that label. A `random_state` left at `None` is drawn from `rng`. More than 10⁵ fits, or
    a sample of more than 10⁸ numbers, is refused, and so is a run whose first rounds show that it
    would take over an hour.

    Examples:
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> x = np.arange(100).reshape(-1, 1)
        >>> few, many = learning_curve(
        ...     DecisionTreeClassifier(), x, x[:, 0] >= 50, sizes=[2, 200], rng=1
        ... )
        >>> many.mean_error().value < few.mean_error().value
        True
    """
    # Imported here so that `import pacnotes` stays light.
    from sklearn.base import BaseEstimator, is_classifier

    if not (isinstance(classifier, BaseEstimator) and is_classifier(classifier)):
        raise refusal("classifier", "a scikit-learn classifier, such as SVC()", classifier)
    x = point_rows(points)
    y = _classes(labels, len(x))
    if not isinstance(sizes, Iterable):
        raise refusal("sizes", "a list of sample sizes", sizes)
    largest = MAX_SAMPLE_COORDINATES // x.shape[1]
    sample_sizes = [count("each of sizes", m, least=1, most=largest) for m in sizes]
    trials = count("trials", trials, least=1)
    if not 0 < len(sample_sizes) * trials <= MAX_FITS:
        fits = len(sample_sizes) * trials
        raise refusal("len(sizes) * trials", f"from 1 to {MAX_FITS:,}", fits)

    draws = generator(rng)

    def one_round(_: int, advance: Advance) -> list[list[float]]:
        errors = [[_error(classifier, x, y, m, draws)] for m in sample_sizes]
        # A round of every size takes about as long as the next, so the pace is soon known.
        advance(len(sample_sizes))
        return errors

    return run_trials(one_round, sizes=sample_sizes, trials=trials, step=1, unit="fits")


def _classes(labels: ArrayLike, n: int) -> NDArray[Any]:
    from sklearn.utils.multiclass import type_of_target

    y = np.asarray(labels)
    if y.shape != (n,) or not n:
        raise ValueError(f"labels must be one for each of one or more points, not shape {y.shape}")
    # Read as objects, because NumPy turns a NaN among text into the text "nan".
    missing = any(label is None or label != label for label in np.asarray(labels, dtype=object))
    if missing or type_of_target(y, input_name="labels") not in {"binary", "multiclass"}:
        raise refusal("labels", "classes (booleans, whole numbers or text), none missing", labels)
    return y


def _error(classifier: Any, x: Floats, y: NDArray[Any], m: int, rng: np.random.Generator) -> float:
    from sklearn.base import clone

    rows = rng.integers(len(x), size=m)
    # Drawn whether or not it is used, so that one seed gives every classifier the same samples.
    seed = int(rng.integers(2**32))
    if (y[rows] == y[rows[0]]).all():
        return float(np.mean(y != y[rows[0]]))
    model = clone(classifier)
    unseeded = [
        name
        for name, value in model.get_params().items()
        if name.endswith("random_state") and value is None
    ]
    model.set_params(**dict.fromkeys(unseeded, seed))
    return float(np.mean(model.fit(x[rows], y[rows]).predict(x) != y))
