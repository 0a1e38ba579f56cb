from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Rate, tightest_fit
from pacnotes.conjunctions import (
    Bits,
    Conjunction,
    all_conjunctions,
    eliminate,
    every_elimination,
    examples_needed,
    literal_tests,
)
from tests.unit.refusals import assert_refused

N = 4
literal_lists = st.lists(st.integers(-N, N).filter(bool), max_size=5)
chance_lists = st.lists(st.floats(0, 1), min_size=N, max_size=N)
instances = st.tuples(*[st.integers(0, 1)] * N)


def cube(n=N):
    return list(product([0, 1], repeat=n))


def holds(literals, x):
    return all(x[abs(i) - 1] == (i > 0) for i in literals)


def weight(x, chances):
    return prod(p if bit else 1 - p for bit, p in zip(x, chances, strict=True))


@given(literal_lists)
def test_a_conjunction_is_the_and_of_its_literals(literals):
    rule, truth = Conjunction(N, literals), [holds(literals, x) for x in cube()]
    assert rule.contains(cube()).tolist() == truth
    assert rule.is_empty == (not any(truth))
    assert eval(repr(rule)) == rule


def test_literals_are_written_in_the_order_of_their_variables():
    rule = Conjunction(800, [790, -8, 1, -2, 345, -6])
    assert str(rule) == "x₁ ∧ ¬x₂ ∧ ¬x₆ ∧ ¬x₈ ∧ x₃₄₅ ∧ x₇₉₀"
    assert repr(rule) == "Conjunction(800, [1, -2, -6, -8, 345, 790])"
    assert [str(rule) for rule in all_conjunctions(1)] == ["true", "x₁", "¬x₁", "false"]
    assert repr(Conjunction(2, [2, -2])) == "Conjunction(2, [1, -1, 2, -2])"
    assert repr(Bits([0.5, 1])) == "Bits([0.5, 1.0])"


@pytest.mark.parametrize("n", [1, 2, 3])
def test_the_list_holds_every_concept_once_and_equality_is_of_concepts(n):
    literals = [i for i in range(-n, n + 1) if i]
    subsets = [
        [i for i, keep in zip(literals, mask, strict=True) if keep] for mask in cube(len(literals))
    ]
    tables = {tuple(holds(subset, x) for x in cube(n)) for subset in subsets}
    listed = all_conjunctions(n)
    assert sorted(tuple(rule.contains(cube(n))) for rule in listed) == sorted(tables)
    assert {Conjunction(n, subset) for subset in subsets} == set(listed)
    assert len(listed) == 3**n + 1


@given(st.lists(st.tuples(instances, st.booleans()), max_size=6))
def test_elimination_is_the_least_conjunction_around_the_positives(sample):
    points, labels = np.reshape([x for x, _ in sample], (-1, N)), [y for _, y in sample]
    fit = eliminate(points, labels).contains(cube())
    around = [
        [holds(rule.literals, x) for x in cube()]
        for rule in all_conjunctions(N)
        if all(holds(rule.literals, x) for x, y in sample if y)
    ]
    assert fit.tolist() == np.all(around, axis=0).tolist()
    assert fit.tolist() == tightest_fit(points, labels).contains(cube()).tolist()


@given(literal_lists, st.lists(instances, min_size=1, max_size=12))
def test_elimination_is_consistent_and_keeps_the_targets_literals(literals, points):
    labels = [holds(literals, x) for x in points]
    fit = eliminate(points, labels)
    assert fit.contains(points).tolist() == labels
    assert fit.literals >= set(literals)


@given(literal_lists, literal_lists, chance_lists)
def test_mass_and_error_are_sums_over_the_cube(h, c, chances):
    bits = Bits(chances)
    mass = sum(weight(x, chances) for x in cube() if holds(h, x))
    error = sum(weight(x, chances) for x in cube() if holds(h, x) != holds(c, x))
    assert bits.mass(Conjunction(N, h)) == pytest.approx(mass)
    found = bits.error(Conjunction(N, h), Conjunction(N, c))
    assert found == pytest.approx(error)
    assert 0 <= found <= 1


def test_samples_follow_the_chances():
    chances = [0.2, 0.7, 1]
    points = Bits(chances).sample(20_000, rng=1)
    assert all(Rate.of((points == x).all(axis=1)).could_be(weight(x, chances)) for x in cube(3))


def test_a_seed_repeats_a_sample_and_its_runs():
    bits, target = Bits([0.5] * 3), Conjunction(3)
    assert np.array_equal(bits.sample(50, rng=4), bits.sample(50, rng=4))
    first, second = (examples_needed(target, bits, epsilon=0.1, rng=4) for _ in range(2))
    assert first.tolist() == second.tolist()
    assert (first.shape, first.dtype) == ((1000,), np.int64)


@given(literal_lists, st.integers(0, 1000))
def test_a_run_stops_when_the_learner_first_succeeds(literals, seed):
    target, bits = Conjunction(N, literals), Bits([0.8, 0.3, 0.9, 0.5])
    [needed] = examples_needed(target, bits, epsilon=0.05, trials=1, rng=seed)
    points = bits.sample(needed + 3, rng=seed)
    fits = [eliminate(points[:m], target.contains(points[:m])) for m in range(needed + 4)]
    assert [bits.error(fit, target) > 0.05 for fit in fits] == [True] * needed + [False] * 4


@pytest.mark.parametrize("m", [1, 2, 3])
def test_runs_fail_as_often_as_listing_every_sample_says(m):
    target, bits = Conjunction(3, [-2]), Bits([0.6, 0.3, 0.9])
    exact = sum(
        prod(weight(x, bits.chances) for x in points)
        for points in product(cube(3), repeat=m)
        if bits.error(eliminate(points, target.contains(points)), target) > 0.3
    )
    needed = examples_needed(target, bits, epsilon=0.3, trials=50_000, rng=2)
    assert Rate.of(needed > m).could_be(exact)


def test_an_error_equal_to_epsilon_is_a_success():
    target, bits = Conjunction(2, [1, 2]), Bits([0.1, 0.1])
    assert not examples_needed(target, bits, epsilon=0.01, rng=3).any()


def test_the_limits_themselves_are_allowed():
    target, bits = Conjunction(2, [1]), Bits([1, 0])
    assert set(examples_needed(target, bits, epsilon=0.1, trials=500_000)) == {1}
    wide = Conjunction(3125), Bits([1] * 3125)
    assert examples_needed(*wide, epsilon=1 / 32, trials=1).tolist() == [1]


RULE, COINS = Conjunction(2, [1]), Bits([0.5, 0.5])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Conjunction(0), "n must be"),
        (lambda: Conjunction(2, [0]), "literals must be"),
        (lambda: Conjunction(2, [-3]), "literals must be"),
        (lambda: Conjunction(2, [1.5]), "literals must be"),
        (lambda: Conjunction(2, [True]), "literals must be"),
        (lambda: Conjunction(2, 1), "literals must be"),
        (lambda: RULE.contains([[1, 0, 1]]), "points must have shape"),
        (lambda: all_conjunctions(11), "n must be a whole number, from 1 to 10"),
        (lambda: eliminate([[1, -1]], [1]), "points must be all 0 or 1"),
        (lambda: eliminate([[1, 0]], [1, 0]), "labels must have shape"),
        (lambda: Bits([0.5, 1.5]), "chances must be"),
        (lambda: COINS.sample(-1), "m must be"),
        (lambda: COINS.mass([1]), "conjunction must be a Conjunction"),
        (lambda: COINS.error(RULE, Conjunction(3)), "target and bits must have the same"),
        (lambda: examples_needed(RULE, [0.5, 0.5], epsilon=0.1), "bits must be"),
        (lambda: examples_needed(RULE, COINS, epsilon=0), "epsilon must be"),
        (lambda: examples_needed(RULE, COINS, epsilon=1e-9), "n / epsilon must be"),
        (lambda: examples_needed(RULE, COINS, epsilon=0.1, trials=10**6), r"trials \* n must be"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: Conjunction(2, iter([1, 3])), "literals", "-2 to 2", "[1, 3]"),
        (lambda: Conjunction(2, 7), "literals", "-2 to 2", "7"),
        (lambda: all_conjunctions(0), "n", "1 to 10", "0"),
        (lambda: RULE.contains([[0, 2]]), "points", "0 or 1", "[0.0, 2.0]"),
        (lambda: Bits([-0.1, 1]), "chances", "0 to 1", "[-0.1, 1]"),
        (lambda: Bits(0.5), "chances", "list", "0.5"),
        (lambda: COINS.error(1, RULE), "hypothesis", "Conjunction", "1"),
        (lambda: examples_needed(1, COINS, epsilon=0.1), "target", "Conjunction", "1"),
        (lambda: examples_needed(RULE, 1, epsilon=0.1), "bits", "Bits", "1"),
        (lambda: examples_needed(RULE, COINS, epsilon=0.1, trials=0), "trials", "least 1", "0"),
        (
            lambda: examples_needed(RULE, COINS, epsilon=2**-16),
            "n / epsilon",
            "100,000",
            "131072.0",
        ),
        (
            lambda: examples_needed(RULE, COINS, epsilon=0.1, trials=500_001),
            "trials * n",
            "1,000,000",
            "1000002",
        ),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)


@given(st.lists(instances, max_size=6))
def test_each_positive_is_tested_against_what_eliminate_has_left(rows):
    positives = np.reshape(rows, (-1, N))
    left = [eliminate(positives[:i], [1] * i).literals for i in range(len(rows))]
    assert literal_tests(positives) == sum(map(len, left))


@given(st.lists(instances, max_size=4))
def test_a_learned_conjunction_is_like_one_that_is_written_out(rows):
    learned = eliminate(np.reshape(rows, (-1, N)).astype(bool), [1] * len(rows))
    written = Conjunction(
        N, [i for i in range(-N, N + 1) if i and all(holds([i], x) for x in rows)]
    )
    assert (learned, hash(learned), repr(learned)) == (written, hash(written), repr(written))
    assert learned.contains(cube()).tolist() == [holds(written.literals, x) for x in cube()]


@pytest.mark.parametrize("shape", [(2, 3), (2,), (2, 0), (1, 2, 2)])
def test_booleans_of_the_wrong_shape_are_refused(shape):
    with pytest.raises(ValueError, match=r"points must have shape \(m, 2\)"):
        Conjunction(2, [1]).contains(np.ones(shape, dtype=bool))


def test_every_elimination_lists_each_target_with_each_sample():
    expected = []
    for target in all_conjunctions(2):
        for sample in combinations_with_replacement(cube(2), 3):
            answer = eliminate(sample, target.contains(sample))
            seen = [x in sample for x in cube(2)]
            expected.append([target.contains(cube(2)), seen, answer.contains(cube(2))])
    assert np.array_equal(np.stack(every_elimination(2, 3), axis=1), expected)


def test_every_elimination_is_for_small_problems():
    assert_refused(lambda: every_elimination(4, 1), "n", "from 1 to 3", "4")
    assert_refused(lambda: every_elimination(1, 5), "m", "from 1 to 4", "5")
