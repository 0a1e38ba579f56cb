import math
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from pacnotes import datasets, spam
from pacnotes.datasets import Messages

NO_CAPITALS = {"capitals_average": 1, "capitals_longest": 1, "capitals_total": 1}
TINY = Messages(np.array([[0], [3], [3], [3], [20]]), np.array([0, 0, 1, 1, 1]), ("free",))
RULE = spam.Filter([1], 1)


def present(text):
    return {name: x for name, x in zip(spam.NAMES, spam.features(text), strict=True) if x}


@pytest.fixture(scope="module")
def messages():
    return datasets.spambase()


@pytest.fixture(scope="module")
def samples(messages):
    return spam.split(messages, rng=1)


@pytest.fixture(scope="module")
def trained(samples):
    return spam.train(samples.training)


def test_names_are_the_columns_of_spambase(messages):
    assert messages.names == spam.NAMES
    assert (len(spam.WORDS), len(spam.SYMBOLS)) == (48, 6)


def test_features_worked_by_hand():
    # 25 characters, the words RE Free 1 000 FREE now, and the capitals RE F FREE.
    assert present("RE: Free $1,000\nFREE now!") == pytest.approx(
        {"re": 100 / 6, "free": 200 / 6, "000": 100 / 6, "$": 4, "!": 4}
        | {"capitals_average": 7 / 3, "capitals_longest": 4, "capitals_total": 7}
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("freedom carefree 1000", {}),
        ("free_money", {"free": 50, "money": 50}),
        ("you're", {"you": 50, "re": 50}),
        ("3d", {"3d": 100}),
        ("re\u0301sume\u0301 free", {"free": 50}),
        ("हिन्दी free", {"free": 50}),
        ("free \u2764\ufe0f", {"free": 100}),
        (";([!$#!!", {";": 12.5, "(": 12.5, "[": 12.5, "!": 37.5, "$": 12.5, "#": 12.5}),
    ],
)
def test_what_counts_as_a_word(text, expected):
    assert present(text) == expected | NO_CAPITALS


def test_anything_but_a_capital_ends_a_run():
    assert spam.features("AB CDÉ1Fg")[-3:].tolist() == [2, 3, 6]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text + "\n",
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff" + unicodedata.normalize("NFD", text + "\n").replace("\n", "\r\n"),
    ],
)
def test_how_a_text_was_saved_makes_no_difference(saved):
    text = "Free résumé!\n\nÉTÉ sale; $5"
    assert present(saved(text)) == present(text)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from(spam.NAMES) | st.text(max_size=8)))
def test_features_stay_in_their_ranges(pieces):
    x = spam.features(" ".join([*pieces, "."]))
    assert x.shape == (57,)
    assert x.min() >= 0
    assert max(x[:48].sum(), x[48:54].sum()) <= 100 + 1e-9
    assert 1 <= x[54] <= x[55] <= x[56]


def test_split_deals_every_message_once_with_its_label(messages, samples):
    def rows(sample):
        return [tuple(row) for row in np.column_stack([sample.features, sample.labels]).tolist()]

    dealt = [row for sample in samples for row in rows(sample)]
    assert sorted(dealt) == sorted(rows(messages))
    assert len({row[:-1] for row in dealt}) == len(dealt)
    assert all(0.3 < sample.labels.mean() < 0.5 for sample in samples)


def test_split_follows_its_seed_and_sizes(messages, samples):
    assert np.array_equal(spam.split(messages, rng=1).test.features, samples.test.features)
    assert not np.array_equal(spam.split(messages, rng=2).test.features, samples.test.features)
    parts = spam.split(messages, rng=1, validation=7, test=200)
    assert [len(part.labels) for part in parts] == [4000, 7, 200]


def test_the_rule_is_the_one_stated():
    rule = spam.Filter([2, -3], threshold=1)
    assert rule.score([3, 1]) == pytest.approx(math.log(2))
    assert rule.flags([3, 0]) is True
    assert rule.flags([3, 1]) is False
    assert rule.with_threshold(0).flags([0, 0]) is True
    assert rule.threshold == 1


def test_a_message_scores_the_same_alone_and_in_a_batch(trained, samples):
    x = samples.test.features[:100]
    assert trained.score(np.asfortranarray(x)).tolist() == [trained.score(row) for row in x]


def test_mistakes_by_hand():
    assert RULE.mistakes(TINY) == spam.Mistakes(lost=1, missed=0, good=2, spam=3)
    assert RULE.with_threshold(2).mistakes(TINY) == spam.Mistakes(0, 2, 2, 3)


def test_training_minimises_the_stated_penalty(trained, samples):
    v = np.log(1 + samples.training.features)
    residual = expit(v @ trained.weights - trained.threshold) - samples.training.labels
    gradient = np.append(v.T @ residual + trained.weights, residual.sum())
    assert np.abs(gradient).max() < 1e-3


def test_the_trained_filter_is_good(trained, samples):
    assert trained.mistakes(samples.test).error < 0.12


def test_tuning_finds_the_least_cost_and_a_higher_price_never_lowers_it(trained, samples):
    thresholds = np.random.default_rng(3).uniform(0, 10, 20)
    tried = [trained.with_threshold(t).mistakes(samples.validation) for t in thresholds]
    chosen = []
    for price in (0.1, 1, 10, 100):
        tuned = spam.tune(trained, samples.validation, thresholds=thresholds, price=price)
        least = min(price * each.lost + each.missed for each in tried)
        assert tuned.mistakes(samples.validation).cost(price=price) == least
        assert np.array_equal(tuned.weights, trained.weights)
        chosen.append(tuned.threshold)
    assert chosen == sorted(chosen)
    assert chosen[0] < chosen[-1]


def test_a_tie_goes_to_the_highest_threshold():
    assert spam.tune(RULE, TINY, thresholds=[1, 2.5, 2], price=2).threshold == 2.5


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: spam.features(""), "text .* empty"),
        (lambda: spam.features("\ufeff \r\n"), "text .* empty"),
        (lambda: spam.features(b"free"), "text .* decode"),
        (lambda: spam.features(None), "text must be a string"),
        (lambda: spam.Filter([math.nan], 0), "weights"),
        (lambda: spam.Filter([1], math.nan), "threshold"),
        (lambda: spam.Filter([1], [1, 2]), "threshold"),
        (lambda: spam.Filter([1], "1"), "threshold"),
        (lambda: RULE.score("free money"), r"spam\.features"),
        (lambda: RULE.score([1, 2]), "features must have shape"),
        (lambda: RULE.score([-0.5]), "features must be at least 0"),
        (lambda: RULE.mistakes([[1]]), "messages"),
        (lambda: RULE.mistakes(Messages(np.empty((0, 1)), [], ("free",))), "at least one"),
        (lambda: RULE.mistakes(TINY._replace(labels=[0, 1])), "labels"),
        (lambda: spam.split(TINY, rng=1, validation=2, test=3), "leave some"),
        (lambda: spam.split(TINY, rng=1, validation=0.2, test=1), "validation"),
        (lambda: spam.split(TINY, rng=-1, validation=1, test=1), "rng"),
        (lambda: spam.train(TINY._replace(labels=[1] * 5)), "both spam and good"),
        (lambda: spam.tune(TINY, RULE, thresholds=[1]), "rule"),
        (lambda: spam.tune(RULE, TINY, thresholds=[]), "thresholds"),
        (lambda: spam.tune(RULE, TINY, thresholds=[1], price=0), "price"),
    ],
)
def test_bad_input_is_refused(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()
