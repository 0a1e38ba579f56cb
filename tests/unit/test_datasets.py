from collections import Counter

import numpy as np
import pytest
from scipy.stats import binomtest

from pacnotes import Box, Empirical, datasets, simulate


@pytest.fixture(scope="module")
def every_message():
    return datasets.spambase(repeats=True)


def test_seattle_has_every_day_of_four_years():
    points, dates = datasets.seattle()
    assert np.array_equal(dates, np.arange("2012-01-01", "2016-01-01", dtype="datetime64[D]"))
    assert points.shape == (1461, 2)
    assert points[1].tolist() == [10.6, 10.9]
    assert (points[:, 1] == 0).sum() == 838
    assert (points[:, 1] >= 0).all()


def test_the_one_region_size_fails_about_a_quarter_of_the_time_in_seattle():
    days = Empirical(datasets.seattle().points)
    rate = simulate(Box([8, 0], [24, 5]), days, m=30, trials=5000, rng=1).failure_rate(0.1)
    assert binomtest(rate.events, rate.trials, 0.25, "less").pvalue > 1e-9
    assert binomtest(rate.events, rate.trials, 0.27, "greater").pvalue > 1e-9


def test_spambase_as_published(every_message):
    features, labels, names = every_message
    assert features.shape == (4601, 57)
    assert labels.dtype == bool
    assert labels.tolist() == [True] * 1813 + [False] * 2788
    assert len(set(names)) == 57
    assert names[48:54] == tuple(";([!$#")
    assert features[0, -3:].tolist() == [3.756, 61, 278]


@pytest.mark.parametrize("word", ["george", "650"])
def test_two_words_mark_one_persons_mailbox(every_message, word):
    features, labels, names = every_message
    assert labels[features[:, names.index(word)] > 0].mean() < 0.1


def test_dropping_repeats_keeps_each_first_copy_in_order(every_message):
    first = {}
    for row, label in zip(every_message.features.tolist(), every_message.labels, strict=True):
        first.setdefault(tuple(row), label)
    features, labels, _ = datasets.spambase()
    assert len(first) == 4601 - 394
    assert np.array_equal(features, list(first))
    assert labels.tolist() == list(first.values())
    assert labels.mean() == pytest.approx(0.4, abs=0.01)


def test_penguins_are_the_complete_records():
    birds = datasets.penguins()
    assert Counter(birds.species) == {"Adelie": 146, "Gentoo": 119, "Chinstrap": 68}
    assert [field[0] for field in birds] == ["Adelie", 39.1, 18.7, 181, 3750]
    assert np.shape(birds[1:]) == (4, 333)
    assert np.isfinite(birds[1:]).all()


def test_digits():
    images, labels = datasets.digits()
    assert (images.shape, images.min(), images.max()) == ((1797, 8, 8), 0, 16)
    assert labels.shape == (1797,)
    assert set(labels) == set(range(10))


def test_changing_the_data_does_not_reach_the_next_caller():
    datasets.seattle().points[:] = 0
    assert datasets.seattle().points[0, 0] == 12.8
