from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from pacnotes import enumeration, tightest_fit
from pacnotes.enumeration import (
    contrarian,
    labellings,
    majority,
    memoriser,
    nearest_neighbour,
    neighbour_labels,
    random_choice,
    scores,
    tightest_interval,
)
from tests.unit.refusals import assert_refused

CONSISTENT = [memoriser, majority, nearest_neighbour, contrarian]


def first_label(sample, x):
    return sample[0][1] if sample else x % 2


@pytest.mark.parametrize("learner", [*CONSISTENT, tightest_interval, first_label])
@pytest.mark.parametrize(("size", "m"), [(2, 0), (2, 3), (3, 3), (4, 2)])
def test_scores_match_a_plain_loop(learner, size, m):
    found = scores(learner, size=size, m=m)
    assert list(found) == labellings(size)
    for target, score in found.items():
        law, unseen = Counter(), []
        for points in product(range(size), repeat=m):
            sample = [(x, target[x]) for x in points]
            wrong = [learner(sample, x) != target[x] for x in range(size)]
            law[Fraction(sum(wrong), size)] += Fraction(1, size**m)
            unseen += [wrong[x] for x in range(size) if x not in points]
        assert score.law == law
        assert score.unseen_error == Fraction(sum(unseen), len(unseen))


@pytest.mark.parametrize("learner", CONSISTENT)
def test_consistent_learners_have_the_same_average(learner):
    found = scores(learner, size=5, m=3).values()
    assert sum(score.mean_error for score in found) / 32 == Fraction(4, 5) ** 3 / 2
    assert sum(score.unseen_error for score in found) / 32 == Fraction(1, 2)


def test_an_error_equal_to_epsilon_is_no_failure():
    score = scores(memoriser, size=10, m=0)[(1,) * 3 + (0,) * 7]
    assert score.failure(0.3) == score.failure(np.float64(0.3)) == 0
    assert score.failure(Fraction(3, 10)) == 0
    assert score.failure(0.29) == 1
    assert type(score.failure(0.3)) is Fraction
    with pytest.raises(ValueError, match="epsilon must be"):
        score.failure(1)


def test_a_score_cannot_be_changed():
    with pytest.raises(AttributeError):
        scores(memoriser, size=2, m=1)[0, 0].unseen_error = 1


def test_the_tightest_interval_is_the_tightest_fit():
    domain = np.arange(4)[:, None]
    for points, target in product(product(range(4), repeat=2), labellings(4)):
        sample = [(x, target[x]) for x in points]
        fit = tightest_fit(domain[list(points)], [label for _, label in sample])
        assert [tightest_interval(sample, x) for x in range(4)] == fit.contains(domain).tolist()


def test_labellings_count_in_binary():
    for size in (1, 12):
        numbers = [int("".join(map(str, labels)), 2) for labels in labellings(size)]
        assert numbers == list(range(2**size))


@pytest.mark.parametrize(
    ("learner", "answers", "unprompted"),
    [
        (memoriser, [1, 0, 1, 0, 0, 0], 0),
        (majority, [1, 1, 1, 1, 1, 0], 0),
        (nearest_neighbour, [1, 1, 1, 1, 0, 0], 0),
        (tightest_interval, [1, 1, 1, 0, 0, 0], 0),
        (contrarian, [1, 0, 1, 0, 1, 0], 1),
    ],
)
def test_what_each_learner_answers(learner, answers, unprompted):
    assert [learner([(0, 1), (2, 1), (5, 0)], x) for x in range(6)] == answers
    assert learner([], 3) == unprompted


def test_ties_and_repeats():
    assert nearest_neighbour([(2, 0), (0, 1)], 1) == 1
    assert nearest_neighbour([(2, 1), (0, 0)], 1) == 0
    assert majority([(0, 1), (1, 0)], 2) == 0
    assert majority([(0, 1), (0, 1), (1, 0)], 2) == 1


def test_a_learner_may_answer_with_booleans():
    expected = scores(lambda sample, x: 1, size=2, m=1)
    assert scores(lambda sample, x: True, size=2, m=1) == expected
    assert scores(lambda sample, x: np.True_, size=2, m=1) == expected


@pytest.mark.parametrize("answer", [-1, 2, 0.5, None, "1", np.array([0, 1])])
def test_any_other_answer_is_refused(answer):
    with pytest.raises(ValueError, match="the learner's result must be"):
        scores(lambda sample, x: answer, size=2, m=1)


@pytest.mark.parametrize(
    ("size", "m", "message"),
    [
        (1, 1, "size must be"),
        (13, 0, "size must be"),
        (2.5, 1, "size must be"),
        (4, -1, "m must be"),
        (8, 5, "at most 1,048,576"),
        (2, 10**18, "at most 1,048,576"),
    ],
)
def test_bad_and_huge_jobs_are_refused_before_any_work(size, m, message):
    with pytest.raises(ValueError, match=message):
        scores(lambda sample, x: pytest.fail("the learner ran"), size=size, m=m)


def test_the_limit_itself_is_allowed(monkeypatch):
    monkeypatch.setattr(enumeration, "MAX_CASES", 2**4 * 4**2)
    assert len(scores(memoriser, size=4, m=2)) == 16


def test_other_bad_arguments_are_named():
    with pytest.raises(ValueError, match="learner must be"):
        scores("memoriser", size=2, m=1)
    with pytest.raises(ValueError, match="size must be"):
        labellings(40)


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: labellings(0), "size", "1 to 12", "0"),
        (lambda: labellings(13), "size", "1 to 12", "13"),
        (lambda: scores(memoriser, size=13, m=9), "size", "2 to 12", "13"),
        (lambda: scores(7, size=2, m=1), "learner", "function", "7"),
        (lambda: scores(lambda *_: 7, size=2, m=1), "the learner's result", "0 or 1", "7"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)


def test_a_random_choice_averages_the_learners_scores():
    runs = [scores(learner, size=4, m=2) for learner in CONSISTENT]
    for target, mixed in random_choice(runs).items():
        parts = [run[target] for run in runs]
        assert sum(mixed.law.values()) == 1
        assert 4 * mixed.unseen_error == sum(part.unseen_error for part in parts)
        for epsilon in (0.1, 0.25, 0.5, 0.75):
            assert 4 * mixed.failure(epsilon) == sum(part.failure(epsilon) for part in parts)


@pytest.mark.parametrize("sizes", [[], [2, 3]])
def test_a_random_choice_needs_scores_of_one_size(sizes):
    with pytest.raises(ValueError, match="results must be one or more results of scores"):
        random_choice([scores(memoriser, size=size, m=1) for size in sizes])


def test_neighbour_labels_are_those_of_nearest_neighbour():
    for target, drawn in product(labellings(5), product(range(5), repeat=3)):
        sample = [(point, target[point]) for point in drawn]
        expected = [nearest_neighbour(sample, x) for x in range(5)]
        assert neighbour_labels(target, drawn).tolist() == expected


@pytest.mark.parametrize("drawn", [[], [-1], [2], [0.5], [[0]]])
def test_the_drawn_points_lie_in_the_domain(drawn):
    assert_refused(lambda: neighbour_labels([0, 1], drawn), "drawn", "from 0 to 1", str(drawn))
