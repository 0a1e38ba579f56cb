from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.clauses import clause_tests, delete_clauses

N = 4
CUBE = list(product([0, 1], repeat=N))


def satisfies(x, clause):
    return any(x[i] == bit for i, bit in clause)


@given(st.lists(st.sampled_from(CUBE), max_size=12))
def test_it_is_the_learner_that_deletes_one_clause_at_a_time(positives):
    kept, tests = list(combinations_with_replacement(product(range(N), [0, 1]), 3)), 0
    for x in positives:
        tests += len(kept)
        kept = [clause for clause in kept if satisfies(x, clause)]
    answer = [all(satisfies(x, clause) for clause in kept) for x in CUBE]
    assert delete_clauses([x in positives for x in CUBE]).tolist() == answer
    assert clause_tests(np.reshape(positives, (-1, N))) == tests


def test_each_row_is_a_sample_of_its_own():
    samples = np.random.default_rng(1).random((5, 2**N)) < 0.5
    assert np.array_equal(delete_clauses(samples), [delete_clauses(row) for row in samples])


@pytest.mark.parametrize("positives", [True, [True], [True] * 3, [1, 0], [True] * 2**11])
def test_a_sample_is_a_truth_table(positives):
    with pytest.raises(ValueError, match="positives must be rows of 2ⁿ booleans"):
        delete_clauses(positives)


@pytest.mark.parametrize("positives", [[[2]], [[1] * 51]])
def test_tests_are_counted_on_a_few_bits(positives):
    with pytest.raises(ValueError, match="positives must be rows of at most 50 bits"):
        clause_tests(positives)
