from itertools import product
from math import ceil, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.conjunctions import Bits, all_conjunctions
from pacnotes.occam import chance_of_breach, describe, is_prefix_free
from tests.unit.refusals import assert_refused


@pytest.mark.parametrize("n", range(1, 6))
def test_the_language_is_prefix_free_and_has_the_stated_lengths(n):
    rules = all_conjunctions(n)
    assert is_prefix_free(map(describe, rules))
    for rule in rules:
        literals = 2 if rule.is_empty else len(rule.literals)
        assert len(describe(rule)) == literals * (2 + ceil(log2(n))) + 1


@given(st.lists(st.text("01", max_size=4), max_size=5))
def test_prefix_free_means_that_no_pair_clashes(words):
    pairs = product(enumerate(words), repeat=2)
    assert is_prefix_free(words) != any(i != j and a.startswith(b) for (i, a), (j, b) in pairs)


@pytest.mark.parametrize("allowed", [0, 0.25, 1, np.linspace(0, 0.9, 10)])
def test_the_chance_of_a_breach_is_a_share_of_all_samples(allowed):
    rules, bits = all_conjunctions(2), Bits([0.5, 0.5])
    samples = list(product(product([0, 1], repeat=2), repeat=3))

    def is_breached(target, sample):
        return any(
            bits.error(h, target) > limit and (h.contains(sample) == target.contains(sample)).all()
            for h, limit in zip(rules, np.broadcast_to(allowed, 10), strict=True)
        )

    worst = max(np.mean([is_breached(target, sample) for sample in samples]) for target in rules)
    assert chance_of_breach(allowed, n=2, m=3) == worst


def test_bad_input():
    assert_refused(lambda: describe([1]), "conjunction", "a Conjunction", "[1]")
    assert_refused(lambda: is_prefix_free("01"), "words", "a list of strings", "'01'")
    assert_refused(lambda: chance_of_breach([0, 1], n=1, m=1), "allowed", "list of 4", "[0, 1]")
    assert_refused(lambda: chance_of_breach(0, n=4, m=1), "n", "from 1 to 3", "4")
