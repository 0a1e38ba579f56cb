"""A learning curve takes any classifier, with data in whatever form that classifier wants."""

import inspect
import warnings

import numpy as np
import pytest
from scipy.sparse import coo_array
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, OneHotEncoder, StandardScaler
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import all_estimators

from pacnotes import datasets, learning_curve

FLOWERS, SPECIES = load_iris(return_X_y=True)
COLOURS, IS_RED = ["red", "blue"] * 10, [True, False] * 10
MIXED = [[colour, 1.5] for colour in COLOURS]


def stands_alone(kind):
    parameters = inspect.signature(kind).parameters.values()
    wraps_another = kind is SelfTrainingClassifier
    return not wraps_another and all(each.default is not each.empty for each in parameters)


def errors(model, points, labels=SPECIES, sizes=(60,), trials=2):
    runs = learning_curve(model, points, labels, sizes=sizes, trials=trials, rng=0)
    return {run.m: run.errors.tolist() for run in runs}


def tree_after(*steps):
    return make_pipeline(*steps, DecisionTreeClassifier())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "kind", [kind for _, kind in all_estimators(type_filter="classifier") if stands_alone(kind)]
)
def test_every_classifier_gives_a_curve(kind):
    names = np.array(["setosa", "versicolor", "virginica"])[SPECIES]
    found = errors(kind(), FLOWERS, names, sizes=[3, 300], trials=1)
    assert found[300][0] <= 2 / 3


@pytest.mark.parametrize("model", [QuadraticDiscriminantAnalysis(), KNeighborsClassifier(25)])
def test_a_size_too_small_to_fit_is_reported_and_skipped(model):
    with pytest.warns(UserWarning, match="^Skipped m = 4, 5, .* At m = 5 it raised") as caught:
        found = errors(model, FLOWERS, sizes=[4, 75, 5], trials=20)
    assert list(found) == [75]
    assert [warning.filename for warning in caught] == [__file__]


def test_one_failure_drops_its_size_and_leaves_the_other_samples_as_they_were():
    fitted = []

    class Fussy(DummyClassifier):
        def fit(self, x, y):
            fitted.append(len(y))
            if fitted.count(20) == 3 and len(y) == 20:
                raise IndexError("unlucky")
            return super().fit(x, y)

    settings = {"labels": np.arange(150) % 5 < 2, "sizes": [20, 21], "trials": 30}
    with pytest.warns(UserWarning, match="IndexError: unlucky"):
        found = errors(Fussy(), FLOWERS, **settings)
    assert found == {21: errors(DummyClassifier(), FLOWERS, **settings)[21]}


def test_a_classifier_that_fits_at_no_size_is_refused_with_its_reason():
    with pytest.raises(ValueError, match=r"one of the sizes\. At m = 20 .*n_neighbors = 25"):
        errors(KNeighborsClassifier(25), FLOWERS, sizes=[10, 20])


@pytest.mark.filterwarnings("ignore:.*y contains no unlabeled samples")
def test_a_wrapper_needs_a_classifier_inside_it():
    assert errors(SelfTrainingClassifier(DummyClassifier()), FLOWERS)
    with pytest.raises(ValueError, match=r"^classifier must"):
        errors(SelfTrainingClassifier(), FLOWERS)


def test_a_warning_is_passed_on_once_and_can_be_silenced():
    model = LogisticRegression(max_iter=1)
    with pytest.warns(ConvergenceWarning, match="^In 6 of 6 fits: lbfgs") as caught:
        errors(model, FLOWERS, sizes=[30, 60], trials=3)
    assert [warning.category for warning in caught].count(ConvergenceWarning) == 1
    with warnings.catch_warnings(record=True, action="ignore") as caught:
        errors(model, FLOWERS)
    assert caught == []


@pytest.mark.parametrize(
    ("points", "step", "features"),
    [
        ([[1], [np.nan]] * 10, SimpleImputer(add_indicator=True), 1),
        ([[1], [None]] * 10, SimpleImputer(add_indicator=True), 1),
        (MIXED, make_column_transformer((OneHotEncoder(), [0]), (Binarizer(), [1])), 2),
        ([f"It is {colour}" for colour in COLOURS], CountVectorizer(), 4),
        (np.array(COLOURS), CountVectorizer(), 2),
        ([{"colour": colour} for colour in COLOURS], DictVectorizer(), 1),
        (coo_array(np.tile(np.eye(2), (10, 1))), Binarizer(), 2),
    ],
    ids=["NaN", "None", "mixed", "texts", "array of texts", "dictionaries", "sparse"],
)
def test_points_reach_a_pipeline_in_the_form_that_it_needs(points, step, features):
    assert errors(tree_after(step), points, IS_RED) == {60: [0, 0]}
    assert datasets.feature_count(points) == features


def test_a_data_frame_keeps_its_names_and_its_gaps_are_seen():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(MIXED, columns=["colour", "size"], index=range(40, 20, -1))
    model = tree_after(make_column_transformer((OneHotEncoder(), ["colour"])))
    for kind in ("boolean", "string", "category", "Int64"):
        assert errors(model, frame, pandas.Series(IS_RED).astype(kind)) == {60: [0, 0]}
        with pytest.raises(ValueError, match="label 19 "):
            errors(model, frame, pandas.Series([*IS_RED[1:], None], dtype="boolean").astype(kind))
    assert errors(tree_after(CountVectorizer()), frame["colour"], IS_RED) == {60: [0, 0]}


def test_a_precomputed_kernel_gives_the_curve_of_its_points():
    by_kernel = errors(SVC(kernel="precomputed"), FLOWERS @ FLOWERS.T)
    assert by_kernel == errors(SVC(kernel="linear"), FLOWERS)


def test_a_step_that_works_in_place_spoils_nothing():
    points = FLOWERS.copy()
    in_place = errors(tree_after(StandardScaler(copy=False)), points, trials=3)
    assert in_place == errors(tree_after(StandardScaler()), FLOWERS, trials=3)
    assert np.array_equal(points, FLOWERS)
