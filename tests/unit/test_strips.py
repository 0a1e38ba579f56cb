import sys
from itertools import product
from math import inf, nan
from statistics import NormalDist
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box, Cross, Empirical, Gaussian, Uniform, datasets, tightest_fit, true_error
from pacnotes.strips import inner_box, miss_chance, narrowest_strips
from tests.unit.refusals import assert_refused
from tests.unit.strategies import boxes, points, probabilities

SQUARE = Box([0, 0], [1, 1])


def edges(target, distribution, mass):
    return [strip.edge for strip in narrowest_strips(target, distribution, mass=mass)]


def test_uniform_strips_run_left_right_bottom_top():
    strips = narrowest_strips(Box([-2, 0], [2, 2]), Uniform(Box([-4, 0], [4, 4])), mass=1 / 16)
    corners = [[*strip.box.lower, *strip.box.upper] for strip in strips]
    expected = [[-2, 0, -1, 2], [1, 0, 2, 2], [-2, 0, 2, 0.5], [-2, 1.5, 2, 2]]
    assert corners == [pytest.approx(row) for row in expected]


def test_gaussian_edges_are_quantiles():
    normal = NormalDist(1, 2)
    expected = [normal.inv_cdf(0.05), normal.inv_cdf(0.95)]
    assert edges(Box([-inf], [inf]), Gaussian([1], 2), 0.05) == pytest.approx(expected)


def test_strips_of_the_cross_stop_at_the_other_bar():
    target = Box([-1, -1], [1, 1])
    assert edges(target, Cross(2), 0.1) == pytest.approx([-0.6, 0.6, -0.6, 0.6])
    # As text, because a page must not print -0.0.
    assert list(map(str, edges(target, Cross(2), 0.5))) == ["0.0"] * 4


def test_an_atom_of_exactly_the_mass_is_enough():
    atoms = Empirical([[x] for x in range(10)])
    assert edges(Box([0], [9]), atoms, 0.1) == [0, 9]
    assert edges(Box([0], [9]), atoms, 0.3) == [2, 7]
    assert edges(Box([0], [9]), atoms, 0.31) == [3, 6]
    assert edges(Box([0], [4]), atoms, 0.5) == [4, 0]


@given(boxes(2), points(2, min_size=1), st.integers(0, 11))
def test_edges_on_atoms_are_order_statistics(target, rows, k):
    positives = rows[target.contains(rows)]
    if not len(positives):
        target, positives = tightest_fit(rows, [1] * len(rows)), rows
    k %= len(positives)
    population, mass = Empirical(rows), (k + 0.5) / len(rows)
    strips = narrowest_strips(target, population, mass=mass)
    expected = [sorted(column)[rank] for column in positives.T for rank in (k, -1 - k)]
    assert [strip.edge for strip in strips] == expected
    for strip in strips:
        assert strip.without_edge <= strip.box <= target
        assert population.mass(strip.without_edge) < mass <= population.mass(strip.box)


@given(probabilities)
def test_a_continuous_strip_has_the_mass_with_or_without_its_edge(mass):
    line = Gaussian([3], 1)
    for strip in narrowest_strips(Box([-inf], [inf]), line, mass=mass):
        assert mass - 1e-12 < line.mass(strip.without_edge) < mass <= line.mass(strip.box)


def test_on_seattle_the_bottom_strip_is_flat_and_the_proof_still_works():
    rows, target = datasets.seattle().points, Box([8, 0], [24, 5])
    days = Empirical(rows)
    strips = narrowest_strips(target, days, mass=0.1 / 4)
    assert strips[2].box == Box([8, 0], [24, 0])
    assert strips[2].without_edge.is_empty
    assert days.mass(strips[2].box) > 0.3
    left, right, bottom, top = (strip.edge for strip in strips)
    assert true_error(Box([left, bottom], [right, top]), target, days) <= 0.1


def test_an_edge_at_the_last_float_leaves_nothing_outside_it():
    ends = [-sys.float_info.max, sys.float_info.max]
    strips = narrowest_strips(Box([-inf], [inf]), Empirical([[x] for x in ends]), mass=0.5)
    assert [strip.edge for strip in strips] == ends
    assert all(strip.without_edge.is_empty for strip in strips)


def test_three_members_are_enough():
    plain = SimpleNamespace(d=2, sample=print, mass=Uniform(SQUARE).mass)
    assert edges(SQUARE, plain, 0.25) == pytest.approx([0.25, 0.75, 0.25, 0.75])


@pytest.mark.parametrize(
    ("target", "distribution", "mass", "message"),
    [
        *[(SQUARE, Cross(2), x, "mass must be a number strictly between") for x in (0, 1, nan)],
        (SQUARE, Cross(2), 0.51, "mass must be at most the target's mass, 0.5"),
        (Box.empty(2), Cross(2), 0.1, "mass must be at most the target's mass, 0"),
        (SQUARE, Cross(3), 0.1, "target has 2, distribution has 3"),
        (None, Cross(2), 0.1, "target must be a Box"),
        (SQUARE, None, 0.1, "distribution must be"),
        (SQUARE, SimpleNamespace(d=2, sample=print, mass=lambda _: nan), 0.1, r"mass\(box\) must"),
    ],
)
def test_bad_input(target, distribution, mass, message):
    with pytest.raises(ValueError, match=message):
        narrowest_strips(target, distribution, mass=mass)


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: edges(SQUARE, Cross(2), 0.6), "mass", "0.5", "0.6"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)


def test_the_inner_box_is_the_fit_to_one_point_on_each_inner_edge():
    inner = inner_box(narrowest_strips(SQUARE, Uniform(SQUARE), mass=1 / 8))
    assert [*inner.lower, *inner.upper] == pytest.approx([1 / 8, 1 / 8, 7 / 8, 7 / 8])
    assert inner_box(narrowest_strips(SQUARE, Uniform(SQUARE), mass=3 / 4)).is_empty


@pytest.mark.parametrize("m", range(5))
def test_the_chance_of_a_missed_strip_is_that_of_listing_every_sample(m):
    atoms = [[0, 0], [1, 0.5], [0.5, 1], [0.5, 0.5], [2, 2]]
    strips = narrowest_strips(SQUARE, Empirical(atoms), mass=0.2)
    missed = [
        not all(strip.box.contains(list(sample)).any() for strip in strips)
        for sample in product(atoms, repeat=m)
    ]
    assert miss_chance(strips, Empirical(atoms), m=m) == pytest.approx(sum(missed) / len(missed))


def test_a_wrong_number_of_strips_is_refused():
    strips = narrowest_strips(SQUARE, Uniform(SQUARE), mass=0.1)
    with pytest.raises(ValueError, match="one for each side"):
        inner_box(strips[:3])
    assert_refused(lambda: miss_chance(strips * 3, Uniform(SQUARE), m=1), "strips", "10", "12")
