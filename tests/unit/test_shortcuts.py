"""Drawing only the outermost points gives the same law as drawing them all."""

from itertools import permutations
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, gamma, ks_2samp, kstest

from pacnotes import Box, Cross, Empirical, Gaussian, Uniform, datasets, simulate
from pacnotes.core import _shortcuts

FALSE_ALARM = 1e-9
SQUARE = Box([0, 0], [1, 1])
SEATTLE = Empirical(datasets.seattle().points)
GRID = np.array([(x, y, z) for x in range(4) for y in range(3) for z in range(3)])

CASES = {
    "uniform, overhanging": (Box([0.3, -1], [2, 0.6]), Uniform(SQUARE)),
    "uniform, five dimensions": (Box([0.05] * 5, [1] * 5), Uniform(Box([0] * 5, [1] * 5))),
    "uniform, one flat side": (Box([0.2, 0], [1, 2]), Uniform(Box([0, 1], [1, 1]))),
    "uniform, one point": (SQUARE, Uniform(Box([1, 1], [1, 1]))),
    "gaussian, unbounded": (Box([-inf, -1, 0], [1, 2, inf]), Gaussian([0, 1, 2], [1, 2, 3])),
    "cross, uneven arms": (Box([-0.2, -0.9], [2, 0.4]), Cross(2)),
    "cross, overhanging": (Box([-2, -inf], [0.5, 3]), Cross(2)),
    "cross, origin in a corner": (SQUARE, Cross(2)),
    "cross, off the origin": (Box([0.2, -1], [0.9, 1]), Cross(2)),
    "cross, left of the origin": (Box([-0.9, -1], [-0.2, 1]), Cross(2)),
    "cross, flat target": (Box([-1, 0, -0.5], [0.5, 0, 1]), Cross(3)),
    "cross, one dimension": (Box([-0.5], [inf]), Cross(1)),
    "cross, missed": (Box([0.1, 0.1], [1, 1]), Cross(2)),
    "seattle": (Box([8, 0], [24, 5]), SEATTLE),
    "seattle, dry days": (Box([8, 0], [24, 0]), SEATTLE),
    "seattle, no negatives": (Box([-inf, -inf], [inf, inf]), SEATTLE),
    "weighted grid": (Box([0, 0, 1], [2, 2, 2]), Empirical(GRID, np.arange(len(GRID)) % 5)),
    "one atom": (SQUARE, Empirical([[1, 1]])),
}


def assert_same_law(target, distribution, m, trials):
    quick, direct = (
        simulate(target, distribution, m=m, trials=trials, direct=direct, rng=seed).errors
        for seed, direct in enumerate([False, True])
    )
    # The two routes round differently, which would split an atom in two.
    assert ks_2samp(quick.round(9), direct.round(9), method="asymp").pvalue > FALSE_ALARM


@pytest.mark.parametrize("m", [0, 1, 2, 3, 12, 100])
@pytest.mark.parametrize(("target", "distribution"), CASES.values(), ids=CASES)
def test_the_law_is_that_of_the_direct_draw(target, distribution, m):
    assert_same_law(target, distribution, m, trials=20_000)


def test_the_law_holds_on_seattle_at_the_exact_size():
    assert_same_law(*CASES["seattle"], m=906, trials=20_000)


@given(
    atoms=st.lists(st.tuples(*[st.integers(0, 3)] * 2, st.integers(1, 9)), min_size=1, max_size=9),
    m=st.integers(1, 9),
)
def test_the_law_holds_on_any_small_population(atoms, m):
    population = Empirical([atom[:2] for atom in atoms], [atom[2] for atom in atoms])
    assert_same_law(Box([0, 0], [2, 3]), population, m, trials=4000)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_the_law_holds_in_any_order_of_the_points(monkeypatch, order):
    monkeypatch.setattr(_shortcuts, "_depths", lambda points, weights: order)
    assert_same_law(Box([0], [3]), Empirical([[0], [1], [2], [3]]), m=3, trials=10_000)


@pytest.mark.parametrize("distribution", [Uniform(SQUARE), Gaussian([0, 0], 1), Cross(2)])
@pytest.mark.parametrize("m", [10**9, 10**13])
def test_a_huge_sample_has_the_limiting_law(distribution, m):
    # Each of the four sides falls short by an exponential amount with mean 1/m.
    runs = simulate(Box([-0.5, -0.5], [0.7, 0.9]), distribution, m=m, trials=20_000, rng=2)
    assert kstest(runs.errors * m, gamma(4).cdf).pvalue > FALSE_ALARM


def test_a_huge_sample_misses_a_rare_atom_as_often_as_it_should():
    population = Empirical([[0], [1], [2], [5]], [1, 10**9, 10**9, 10**9 - 1])
    runs = simulate(Box([0], [2]), population, m=3 * 10**9, rng=3)
    assert set(runs.errors) == {0, 1 / (3 * 10**9)}
    missed = binom.pmf(0, 3 * 10**9, 1 / (3 * 10**9))
    assert binomtest(np.count_nonzero(runs.errors), len(runs.errors), missed).pvalue > FALSE_ALARM


def test_a_draw_that_rounds_to_the_very_start_of_an_atom_lands_on_it():
    # At this size, one draw in two thousand does.
    population = Empirical([[0], [1]], [1, 1e-30])
    runs = simulate(Box([0], [1]), population, m=10**13, trials=50_000, rng=4)
    assert set(runs.errors) == {1e-30}


@pytest.mark.parametrize("distribution", [Uniform(SQUARE), Gaussian([0, 0], 1), Cross(2), SEATTLE])
def test_an_empty_target_is_learned_perfectly(distribution):
    assert not simulate(Box.empty(2), distribution, m=5, trials=10).errors.any()


def test_a_subclass_that_draws_its_own_way_gets_no_shortcut():
    class Corners(Uniform):
        def sample(self, m, *, rng=None):
            return np.resize([[0.0, 0.0], [1.0, 1.0]], (m, 2))

    assert not simulate(SQUARE, Corners(SQUARE), m=2, trials=10).errors.any()
