"""How any scikit-learn classifier's error falls with its sample, on a finite population."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import Seed, count, generator, refusal
from pacnotes.core._population import Population
from pacnotes.core.trials import Advance, Trials, run_trials

MAX_FITS = 10**5
MAX_SAMPLE_COORDINATES = 10**8
_FEWEST_ROWS = 8


def learning_curve(
    classifier: Any,
    points: Any,
    labels: ArrayLike,
    *,
    sizes: Iterable[int] | None = None,
    trials: int = 20,
    rng: Seed = None,
) -> list[Trials]:
    """The true errors of `trials` independent fits at each sample size.

    The n `points` and their (n,) `labels` are the whole world: each sample is drawn from them
    with replacement, and the true error is the share of all n that the fit labels wrongly. So the
    errors are exact for this population. They flatter a model that memorises, once a sample covers
    much of it. Without `sizes`, up to six are tried, and the largest is half of n.

    The points may be whatever the classifier takes: an (n, d) array, with NaN for gaps, a sparse
    matrix, a data frame, or a list of texts. No label may be missing or masked.

    If the classifier raises an error on any sample of some size, that size is left out, with a
    warning: to keep only its lucky samples would flatter it. So read each result's `m`. If no size
    is left, that is a `ValueError`. Each of the classifier's own warnings is passed on once.

    The classifier is copied, never changed. A sample with a single label gives the rule that always
    answers that label. A `random_state` left at `None` is drawn from `rng`. More than 10⁵ fits, or
    a sample of more than 10⁸ numbers, is refused, and so is a run whose first rounds show that it
    would take over an hour.

    Examples:
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> x = np.arange(100).reshape(-1, 1)
        >>> runs = learning_curve(DecisionTreeClassifier(), x, x[:, 0] >= 50, rng=1)
        >>> [run.m for run in runs]
        [10, 14, 19, 26, 36, 50]
        >>> runs[-1].mean_error().value < runs[0].mean_error().value
        True
    """
    if not _is_classifier(classifier):
        raise refusal("classifier", "a scikit-learn classifier, such as SVC()", classifier)
    population = Population(points, labels)
    sample_sizes = _sizes(sizes, population)
    trials = count("trials", trials, least=1)
    if not 0 < len(sample_sizes) * trials <= MAX_FITS:
        raise refusal("len(sizes) * trials", f"from 1 to {MAX_FITS:,}", len(sample_sizes) * trials)
    fits = _Fits(classifier, population, generator(rng))

    def one_round(_: int, advance: Advance) -> list[list[float]]:
        errors = [[fits.error(m)] for m in sample_sizes]
        # A round of every size takes about as long as the next, so the pace is soon known.
        advance(len(sample_sizes))
        return errors

    runs = run_trials(one_round, sizes=sample_sizes, trials=trials, step=1, unit="fits")
    kept = [run for run in runs if run.m not in fits.failures]
    if fits.failures:
        largest = max(fits.failures)
        cause = fits.failures[largest]
        reason = f"At m = {largest:,} it raised {type(cause).__name__}: {cause}"
        if not kept:
            raise ValueError(f"classifier must work at one of the sizes. {reason}") from cause
        skipped = ", ".join(map(str, sorted(fits.failures)))
        warnings.warn(
            f"Skipped m = {skipped}, where the classifier fails on some samples. {reason}",
            stacklevel=2,
        )
    for warning in fits.warnings_at([run.m for run in kept], trials):
        warnings.warn(warning, stacklevel=2)
    return kept


def _is_classifier(value: object) -> bool:
    # Imported here so that `import pacnotes` stays light.
    from sklearn.base import BaseEstimator, is_classifier

    # A wrapper with no estimator inside it cannot say what it is.
    with suppress(AttributeError):
        return isinstance(value, BaseEstimator) and is_classifier(value)
    return False


def _sizes(sizes: Iterable[int] | None, population: Population) -> list[int]:
    largest = MAX_SAMPLE_COORDINATES // population.width
    if sizes is None:
        if (n := len(population.labels)) < _FEWEST_ROWS:
            raise ValueError(f"points must have {_FEWEST_ROWS} rows or more for a curve, not {n}")
        most = min(n // 2, largest)
        sizes = np.unique(np.geomspace(np.clip(most // 5, 2, 20), most, 6).round()).tolist()
    if not isinstance(sizes, Iterable):
        raise refusal("sizes", "a list of sample sizes", sizes)
    return [count("each of sizes", m, least=1, most=largest) for m in sizes]


class _Fits:
    """Fits copies of a classifier to fresh samples, and notes what goes wrong.

    Attributes:
        failures: What the classifier raised, for each size at which it did.
    """

    def __init__(self, classifier: Any, population: Population, rng: np.random.Generator) -> None:
        from sklearn.utils import get_tags

        self._classifier, self._population, self._rng = classifier, population, rng
        self._unseeded = [
            name
            for name, value in classifier.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        self._pairwise = get_tags(classifier).input_tags.pairwise
        self.failures: dict[int, Exception] = {}
        # A warning is known by the line that gives it, since its text may vary with the sample.
        self._warned: dict[tuple[str, int], list[tuple[int, warnings.WarningMessage]]]
        self._warned = defaultdict(list)

    def error(self, m: int) -> float:
        """The true error of one fit. It means nothing once `m` is among the failures."""
        labels = self._population.labels
        # Drawn whether or not they are used, so that a seed gives all classifiers the same samples.
        rows, seed = self._rng.integers(len(labels), size=m), int(self._rng.integers(2**32))
        if m in self.failures:
            return 1
        if (labels[rows] == labels[rows[0]]).all():
            return float(np.mean(labels != labels[rows[0]]))
        with warnings.catch_warnings(record=True) as caught:
            try:
                predictions = self._predictions(rows, seed)
            except Exception as failure:
                self.failures[m] = failure
                return 1
        for place, warning in {(each.filename, each.lineno): each for each in caught}.items():
            self._warned[place].append((m, warning))
        return float(np.mean(predictions != labels))

    def warnings_at(self, sizes: list[int], trials: int) -> list[Warning]:
        """One of each warning that was given at these sizes, with the number of fits that did."""
        kinds = ([each for m, each in given if m in sizes] for given in self._warned.values())
        return [
            kind[0].category(f"In {len(kind):,} of {len(sizes) * trials:,} fits: {kind[0].message}")
            for kind in kinds
            if kind
        ]

    def _predictions(self, rows: NDArray[np.int64], seed: int) -> NDArray[Any]:
        from sklearn.base import clone
        from sklearn.utils import _safe_indexing

        model = clone(self._classifier).set_params(**dict.fromkeys(self._unseeded, seed))
        labels = self._population.labels
        sample, everything = self._population.points(rows), self._population.points()
        if self._pairwise:
            # A precomputed kernel has a column for each training point.
            sample, everything = (_safe_indexing(x, rows, axis=1) for x in (sample, everything))
        return np.reshape(model.fit(sample, labels[rows]).predict(everything), labels.shape)
