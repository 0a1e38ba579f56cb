from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from pacnotes import bounds
from pacnotes.chances import (
    binomial,
    hardest_error,
    share_among,
    share_of_heads,
    unseen_chance,
    worst_miss,
)
from tests.unit.refusals import assert_refused


@pytest.mark.parametrize("p", [Fraction(0), Fraction(1, 3), Fraction(1)])
def test_both_laws_of_heads_are_those_of_listing_every_toss(p):
    listed = Counter()
    for tosses in product([0, 1], repeat=4):
        listed[Fraction(sum(tosses), 4)] += prod(p if head else 1 - p for head in tosses)
    assert share_of_heads(4, float(p)) == dict(listed)
    assert binomial(4, p).pmf(range(5)) == pytest.approx([float(x) for x in listed.values()])


def test_changing_a_law_does_not_change_the_next():
    share_of_heads(1, 0.5).clear()
    assert share_of_heads(1, 0.5) == {0: 0.5, 1: 0.5}


def test_a_share_counts_repeats_and_takes_fractions():
    mass = share_among([0.1, 0.1, 0.3, 2])
    assert [mass(set()), mass({Fraction(1, 10)}), mass({0.3, 2, 7})] == [0, 0.5, 0.5]


@pytest.mark.parametrize("m", range(6))
def test_the_chance_of_an_unseen_point_is_that_of_listing_every_sample(m):
    unseen = [not {0, 1, 2} <= set(sample) for sample in product(range(5), repeat=m)]
    assert unseen_chance(3, mass=0.2, m=m) == pytest.approx(sum(unseen) / len(unseen))


@pytest.mark.parametrize("slack", [0, 2, 9])
def test_the_worst_miss_is_the_largest_sum_of_two_tails(slack):
    def miss(due):
        far = (k for k in range(10) if abs(k - due) > slack)
        return sum(comb(9, k) * due**k * (9 - due) ** (9 - k) for k in far) / 9**9

    assert worst_miss(9, slack=slack) == pytest.approx(max(map(miss, range(10))))


def test_the_hardest_error_is_just_above_a_limit_and_nearly_attains_delta():
    limits = [bounds.holdout_error(k, 5, delta=0.1) for k in range(6)]
    risk = hardest_error(limits)
    exposed = [k for k in range(6) if limits[k] < risk]
    assert risk - limits[exposed[-1]] <= 0.001
    assert 0.099 < binomial(5, risk).pmf(exposed).sum() <= 0.1


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: binomial(-1, 0.5), "m", "whole", "-1"),
        (lambda: binomial(1, 2), "p", "from 0 to 1", "2"),
        (lambda: share_of_heads(0, 0.5), "n", "from 1", "0"),
        (lambda: share_among([]), "values", "a list", "[]"),
        (lambda: unseen_chance(4, mass=0.3, m=1), "mass", "1/4", "0.3"),
        (lambda: hardest_error([1, 0]), "limits", "rising", "[1, 0]"),
        (lambda: worst_miss(5, slack=-1), "slack", "at least 0", "-1"),
    ],
)
def test_bad_input_is_refused(call, name, rule, value):
    assert_refused(call, name, rule, value)
