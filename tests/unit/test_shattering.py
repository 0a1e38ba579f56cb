from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, e, inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box
from pacnotes.plane import ConvexPolygon, HalfPlane
from pacnotes.shattering import (
    count_labellings,
    outermost,
    sauer_polynomial,
    sauer_sum,
    shatter,
    witness,
)
from tests.unit.refusals import assert_refused

CASES = [
    ("thresholds", 1, Box),
    ("intervals", 1, Box),
    ("rectangles", 2, Box),
    ("boxes", 3, Box),
    ("half-planes", 2, HalfPlane),
    ("polygons", 2, ConvexPolygon),
]
SIDE = 4


def on_grid(d):
    rows = st.lists(st.sampled_from(list(product(range(SIDE), repeat=d))), max_size=7)
    return rows.map(lambda drawn: np.array(drawn, dtype=int).reshape(-1, d))


def brute_force(points, family):
    """Every labelling of points on the grid, from a list of all the shapes that matter."""
    m, d = points.shape
    found = {(False,) * m, (True,) * m}
    if family in ("half-planes", "polygons"):
        # A sum of two normals to grid lines points into every gap between such normals.
        scores = np.array(list(product(range(-2 * SIDE, 2 * SIDE + 1), repeat=2))) @ points.T
        found |= {tuple(side) for cut in scores.T for side in (scores >= cut[:, None]).tolist()}
        if family == "polygons":
            for half in list(found):
                found |= {tuple(map(min, half, other)) for other in found}
        return found
    sides = list(combinations_with_replacement(range(SIDE), 2))
    if family == "thresholds":
        sides = [(edge, inf) for edge in range(SIDE)]
    lower, upper = np.moveaxis(list(product(sides, repeat=d)), -1, 0)[:, :, None]
    return found | set(map(tuple, ((lower <= points) & (points <= upper)).all(axis=-1).tolist()))


@pytest.mark.parametrize(("family", "d", "kind"), CASES)
@given(data=st.data())
def test_every_answer_agrees_with_brute_force(family, d, kind, data):
    whole = data.draw(on_grid(d))
    possible = brute_force(whole, family)
    # Tenths have no exact float, so this would break ties in float arithmetic.
    points = (whole + 1) / 10
    assert count_labellings(points, family) == len(possible)
    for labels in product((0, 1), repeat=len(points)):
        shape = witness(points, labels, family)
        assert (shape is not None) == (labels in possible)
        if shape is not None:
            assert isinstance(shape, kind)
            assert tuple(shape.contains(points)) == labels

    verdict = shatter(points, family)
    assert bool(verdict) == verdict.shattered == (len(possible) == 2 ** len(points))
    assert verdict.impossible not in possible
    assert set(verdict.witnesses) == (possible if verdict else set())
    assert all(tuple(h.contains(points)) == labels for labels, h in verdict.witnesses.items())


@pytest.mark.parametrize("family", ["rectangles", "half-planes"])
def test_the_count_on_a_whole_grid(family):
    grid = np.array(list(product(range(SIDE), repeat=2)))
    assert count_labellings(grid, family) == len(brute_force(grid, family))


def test_polygons_on_a_whole_grid():
    grid = np.array(list(product(range(3), repeat=2)))
    assert count_labellings(grid, "polygons") == len(brute_force(grid, "polygons"))


def test_counts_reach_dozens_of_points():
    m = 48
    parabola, line = [(x, x * x) for x in range(m)], [(x / 10, 3 * x / 10) for x in range(m)]
    assert count_labellings(parabola, "polygons") == 2**m
    assert count_labellings(parabola, "half-planes") == m * (m - 1) + 2
    assert count_labellings(line, "half-planes") == 2 * m
    assert count_labellings(line, "polygons") == 1 + comb(m + 1, 2)
    assert count_labellings(list(product(range(8), repeat=2)), "rectangles") == 1 + comb(9, 2) ** 2


def test_boxes_in_many_dimensions_give_every_labelling():
    assert count_labellings(np.eye(16, 200), "boxes") == 2**16


def test_a_verdict_cannot_be_changed():
    with pytest.raises(AttributeError):
        shatter([[0], [1]], "thresholds").impossible = None


def test_a_threshold_witness_has_no_upper_end():
    assert witness([[1], [2]], [-1, 1], "thresholds") == Box([2], [inf])


@pytest.mark.parametrize("family", ["half-planes", "polygons"])
@pytest.mark.parametrize(
    "points",
    [
        [[0.1, 0.1], [0.2, 0.20000000000000004], [0.3, 0.3]],
        [[0, 0], [2**60, 2**60 + 1], [2**61, 2**61]],
        [[0, 0], [1e-300, 5e-324], [1e300, 0]],
        [[0, 0], [1e300, 0], [0, 1e300]],
        [[-1.7e308, -1.7e308], [1.7e308, 1.7e308], [1e308, 0]],
    ],
)
def test_thin_and_huge_triangles_are_shattered(points, family):
    found = shatter(points, family).witnesses
    assert [tuple(shape.contains(points)) for shape in found.values()] == list(found)
    assert len(found) == 8


def test_fractions_on_a_line_are_not_shattered():
    assert not shatter([[0, 0], [1, Fraction(1, 3)], [3, 1]], "polygons")


@pytest.mark.parametrize("family", ["thresholds", "rectangles", "half-planes", "polygons"])
def test_no_points_have_one_labelling(family):
    assert count_labellings([], family) == 1
    assert list(shatter([], family).witnesses) == [()]


def test_repeats_do_not_count_towards_a_limit():
    assert count_labellings([[0, 0], [1, 1]] * 200, "rectangles") == 4


@pytest.mark.parametrize(
    ("family", "d", "most"),
    [
        ("thresholds", 1, 500),
        ("intervals", 1, 500),
        ("rectangles", 2, 64),
        ("boxes", 3, 32),
        ("boxes", 4, 16),
        ("half-planes", 2, 500),
        ("polygons", 2, 100),
    ],
)
def test_a_count_stops_at_its_limit(family, d, most):
    line = np.outer(range(most + 1), np.ones(d, dtype=int))
    assert count_labellings(line[:-1], family) > most
    with pytest.raises(ValueError, match=f"points must hold at most {most} distinct"):
        count_labellings(line, family)


@given(st.integers(0, 10), st.integers(0, 12))
def test_the_sum_counts_the_small_subsets(m, v):
    assert sauer_sum(m, v) == sum(subset.bit_count() <= v for subset in range(2**m))


def test_the_sum_is_exact_up_to_its_limits():
    assert sauer_sum(10**18, 3) == sum(comb(10**18, i) for i in range(4))
    assert sauer_sum(10_000, 10**9) == 2**10_000


def test_a_dozen_points_may_be_tried():
    assert shatter([[x] for x in range(12)], "thresholds").impossible == (0,) * 10 + (1, 0)


@given(st.integers(1, 40), st.integers(0, 500))
def test_the_polynomial_is_above_the_sum(v, extra):
    m = v + extra
    assert sauer_sum(m, v) <= sauer_polynomial(m, v) == pytest.approx((e * m / v) ** v)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: shatter([[0, 0]], "circles"), "family must be one of"),
        (lambda: shatter([[0, 0]], ["boxes"]), "family must be one of"),
        (lambda: shatter([[0, 0]], "intervals"), "points must have shape"),
        (lambda: shatter([[0, 0, 0]], "half-planes"), "points must have shape"),
        (lambda: shatter([[0, np.nan]], "polygons"), "points"),
        (lambda: shatter([[x] for x in range(13)], "intervals"), "points must number at most 12"),
        (lambda: shatter([[2**53], [2**53 + 1]], "intervals"), "points must keep their order"),
        (lambda: witness([[0, 0]], [2], "polygons"), "labels"),
        (lambda: witness([[0, 0]], [0, 1], "boxes"), "labels"),
        (lambda: sauer_sum(-1, 2), "m must"),
        (lambda: sauer_sum(3, 1.5), "vc_dim must"),
        (lambda: sauer_sum(10**6, 10**5), "at most 10,000"),
        (lambda: sauer_polynomial(3, 4), "m must be a whole number, at least 4"),
        (lambda: sauer_polynomial(3, 0), "vc_dim must"),
        (lambda: sauer_polynomial(10**6, 1000), "does not fit a float"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: shatter([[0]], "lines"), "family", "intervals, rectangles", "'lines'"),
        (lambda: sauer_sum(10**18 + 1, 1), "m", f"0 to {10**18:,}", str(10**18 + 1)),
        (lambda: sauer_sum(10**6, 10_001), "the smaller of m and vc_dim", "10,000", "10001"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=5, max_size=8))
def test_a_rectangle_around_the_outermost_points_holds_the_rest(points):
    marked = outermost(points)
    assert 1 <= marked.sum() <= 4
    assert witness(points, marked, "rectangles") is None


def test_no_points_have_no_outermost():
    assert outermost(np.empty((0, 2))).tolist() == []
