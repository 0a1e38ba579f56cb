import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pacnotes import learning_curve
from pacnotes.core import learning_curves
from tests.unit.refusals import assert_refused

POINTS = np.arange(4.0).reshape(-1, 1)
LABELS = ["a", "a", "a", "b"]


class Unknown:
    """Like pandas' NA, it gives no answer to a comparison."""

    def __ne__(self, other):
        return self

    def __bool__(self):
        raise TypeError

    def __repr__(self):
        return "<NA>"


def curve(**change):
    good = {"classifier": DummyClassifier(), "points": POINTS, "labels": LABELS, "sizes": [2]}
    return learning_curve(**good | {"rng": 0} | change)


def test_errors_follow_their_exact_law():
    # The majority rule errs on the three points labelled a exactly when b wins the sample.
    [runs] = learning_curve(DummyClassifier(), POINTS, LABELS, sizes=[3], trials=1500, rng=1)
    assert runs.m == 3
    assert set(runs.errors) == {0.25, 0.75}
    majority_is_b = 3 * (1 / 4) ** 2 * (3 / 4) + (1 / 4) ** 3
    assert runs.failure_rate(0.5).could_be(majority_is_b)
    assert not runs.failure_rate(0.5).could_be(0)


def test_a_sample_larger_than_the_population_is_drawn_with_replacement():
    [runs] = learning_curve(KNeighborsClassifier(1), POINTS, LABELS, sizes=[200], trials=3, rng=1)
    assert runs.errors.tolist() == [0, 0, 0]


def test_a_sample_with_one_label_gives_a_constant_rule_and_leaves_the_model_unfitted():
    model = LogisticRegression()
    one, _ = learning_curve(model, POINTS, LABELS, sizes=[1, 50], trials=70, rng=1)
    assert set(one.errors) == {0.25, 0.75}
    assert not hasattr(model, "coef_")


def test_a_seed_fixes_a_random_classifier_inside_a_pipeline():
    def errors(seed):
        model = make_pipeline(StandardScaler(), DummyClassifier(strategy="uniform"))
        return learning_curve(model, POINTS, LABELS, sizes=[30], rng=seed)[0].errors.tolist()

    assert errors(1) == errors(1) != errors(2)


def test_a_seed_gives_seeded_and_unseeded_classifiers_the_same_samples():
    first, second = (
        learning_curve(DummyClassifier(random_state=state), POINTS, LABELS, sizes=[3], rng=1)[0]
        for state in (None, 0)
    )
    assert first.errors.tolist() == second.errors.tolist()


def test_there_may_be_more_than_two_classes():
    [runs] = curve(classifier=KNeighborsClassifier(1), labels=[0, 1, 2, 2], sizes=[200])
    assert runs.errors.tolist() == [0] * 20


def test_each_fit_of_a_random_classifier_has_its_own_seed():
    seeds = []

    class Spy(DummyClassifier):
        def fit(self, x, y):
            seeds.append(self.random_state)
            return super().fit(x, y)

    curve(classifier=Spy(), sizes=[200], trials=100)
    assert len(set(seeds)) > 95


@pytest.mark.parametrize(
    "labels", [np.ma.array([0, 0, 0, 1]), np.array([0, 0, 0, 1], dtype=object), [2.0, 2, 2, -1]]
)
def test_labels_may_be_held_in_any_way(labels):
    assert curve(labels=labels, sizes=[1])[0].errors.tolist() == curve(sizes=[1])[0].errors.tolist()


@pytest.mark.parametrize("n", [8, 9, 30, 39, 40, 41, 42, 150, 1797])
def test_the_default_sizes_make_a_curve_that_ends_at_half_the_rows(n):
    runs = curve(points=np.ones((n, 1)), labels=np.arange(n) % 2, sizes=None, trials=1)
    sizes = [run.m for run in runs]
    assert sizes == sorted(set(sizes))
    assert len(sizes) >= (6 if n >= 30 else 3)
    assert 2 * sizes[0] <= sizes[-1] == n // 2


def test_the_limits_themselves_are_allowed(monkeypatch):
    monkeypatch.setattr(learning_curves, "MAX_FITS", 1)
    monkeypatch.setattr(learning_curves, "MAX_SAMPLE_COORDINATES", 8)
    [runs] = curve(points=np.eye(4), sizes=[2], trials=1)
    assert (runs.m, len(runs.errors)) == (2, 1)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"classifier": LinearRegression()}, "classifier must be"),
        ({"classifier": LogisticRegression}, "classifier must be"),
        ({"points": [0, 1, 2, 3]}, "points must have shape"),
        ({"points": "mine.csv"}, "points must have shape"),
        ({"points": np.ma.masked_equal(POINTS, 3)}, "points must have no mask"),
        ({"points": [[0], [1], [2], [np.nan]], "classifier": LogisticRegression()}, "NaN"),
        ({"classifier": LogisticRegression(C=-1)}, "one of the sizes.*'C' parameter"),
        ({"sizes": None}, "8 rows or more for a curve, not 4"),
        ({"labels": [0, 1]}, "labels must be one for each"),
        ({"labels": [0.5, 1.5, 0.1, 0.2]}, "labels must be classes"),
        ({"labels": [0, 1, 1, np.nan]}, "none missing"),
        ({"labels": ["a", "b", None, "a"]}, "none missing"),
        ({"labels": ["a", "b", np.nan, "a"]}, "none missing"),
        ({"labels": ["a", "b", " ", "a"]}, "label 2 .* is ' '"),
        ({"labels": ["a", "b", Unknown(), "a"]}, "label 2 .* is <NA>"),
        ({"labels": np.ma.masked_equal([0, 1, 9, 1], 9)}, "label 2 .* is masked"),
        ({"labels": ["a", "b", np.ma.masked, "a"]}, "label 2 .* is masked"),
        ({"labels": [0, 1, 1, np.inf]}, "labels must be classes"),
        ({"sizes": 10}, "sizes must be a list"),
        ({"sizes": []}, "sizes"),
        ({"sizes": [0]}, "each of sizes"),
        ({"sizes": [2.5]}, "each of sizes"),
        ({"sizes": [10**8 + 1]}, "100,000,000"),
        ({"trials": 0}, "^trials must be"),
        ({"trials": 10**5 + 1}, "100,000"),
    ],
)
def test_bad_input_is_refused(change, named):
    with pytest.raises(ValueError, match=named):
        curve(**change)


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: curve(classifier=3), "classifier", "scikit-learn", "3"),
        (lambda: curve(labels=[0.5] * 4), "labels", "classes", "[0.5, 0.5, 0.5, 0.5]"),
        (lambda: curve(sizes=10), "sizes", "list", "10"),
        (lambda: curve(points=np.eye(4), sizes=[0]), "each of sizes", "1 to 25,000,000", "0"),
        (lambda: curve(sizes=[1, 1], trials=50_001), "len(sizes) * trials", "100,000", "100002"),
        (lambda: curve(sizes=[]), "len(sizes) * trials", "from 1", "0"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)
