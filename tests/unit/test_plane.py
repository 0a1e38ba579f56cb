from decimal import Decimal
from fractions import Fraction
from itertools import permutations, product
from math import atan2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from pacnotes.plane import ConvexPolygon, HalfPlane, exact_points, separate
from tests.unit.refusals import assert_refused

point = st.tuples(st.integers(-2, 2), st.integers(-2, 2))
clouds = st.lists(point, max_size=6)


def is_average(target, others):
    if not others:
        return False
    equations = np.c_[others, np.ones(len(others))].T
    return linprog(np.zeros(len(others)), A_eq=equations, b_eq=[*target, 1]).status == 0


@given(clouds, point)
def test_a_polygon_holds_exactly_the_weighted_averages(cloud, probe):
    assert ConvexPolygon(cloud).contains([probe]).tolist() == [is_average(probe, cloud)]


@given(clouds)
def test_the_corners_are_the_points_that_are_no_average_of_the_others(cloud):
    extreme = [p for p in sorted(set(cloud)) if not is_average(p, list(set(cloud) - {p}))]
    assert sorted(ConvexPolygon(cloud).corners) == extreme


@given(clouds)
def test_the_corners_run_anticlockwise_from_the_least(cloud):
    corners = ConvexPolygon(cloud).corners
    assert corners[:1] == tuple(sorted(cloud)[:1])
    angles = [atan2(y - corners[0][1], x - corners[0][0]) for x, y in corners[1:]]
    assert angles == sorted(angles)


@given(clouds, clouds, point)
def test_two_polygons_are_separated_unless_they_meet(inner, outer, shift):
    outer = [(x + shift[0], y + shift[1]) for x, y in outer]
    rule = separate(ConvexPolygon(inner), ConvexPolygon(outer))
    # They meet exactly when the origin is an average of their differences.
    differences = [(a - x, b - y) for a, b in inner for x, y in outer]
    assert (rule is None) == is_average((0, 0), differences)
    if rule is not None:
        assert rule.contains(inner + outer).tolist() == [True] * len(inner) + [False] * len(outer)


@pytest.mark.parametrize("end", [(70, 30), (-30, 70), (-50, -20), (20, -90)])
def test_a_point_just_beside_a_slanted_segment_is_separated_from_it(end):
    start = np.array([11, -4])
    points = [start, start + end, start + np.divide(end, 2) + [0, 0.25]]
    rule = separate(ConvexPolygon(points[:2]), ConvexPolygon(points[2:]))
    assert rule.contains(points).tolist() == [True, True, False]


def test_the_line_passes_midway_between_two_points():
    for a, b in permutations(product([0, 1, 3], repeat=2), 2):
        rule = separate(ConvexPolygon([a]), ConvexPolygon([b]))
        assert rule.contains([a, b]).tolist() == [True, False]
        assert np.dot(rule.weights, np.add(a, b)) == 2 * rule.threshold


def test_a_vertical_or_horizontal_line_is_preferred():
    origin = ConvexPolygon([[0, 0]])
    assert separate(ConvexPolygon([[4, 1]]), origin) == HalfPlane([1, 0], 2)
    assert separate(ConvexPolygon([[0, 4]]), origin) == HalfPlane([0, 1], 2)


def test_against_an_empty_polygon_the_answer_is_the_whole_plane_or_nothing():
    some, none = ConvexPolygon([[0, 0]]), ConvexPolygon([])
    far = list(product([-(10**9), 0, 10**9], repeat=2))
    assert separate(some, none).contains(far).all()
    assert not separate(none, some).contains(far).any()


@pytest.mark.parametrize("step", [(1, 0), (0, 1), (1, -1)])
def test_a_segment_stops_at_its_ends(step):
    line = np.outer(range(5), step)
    segment = ConvexPolygon(line[[1, 3]])
    assert segment.contains(line).tolist() == [False, True, True, True, False]
    assert separate(segment, ConvexPolygon(line[[3, 4]])) is None
    assert separate(segment, ConvexPolygon(line[[4]])).contains(line[3:]).tolist() == [True, False]


@pytest.mark.parametrize(
    "points",
    [
        [[0.1, 3]],
        np.array([[0.1, 3]]),
        np.array([[0.1, 3]], dtype=np.float32),
        [[Fraction(1, 10), np.int8(3)]],
        [[Decimal("0.1"), 3.0]],
    ],
)
def test_a_number_is_read_as_it_prints(points):
    assert exact_points(points) == [(Fraction(1, 10), 3)]
    assert type(exact_points(points)[0][1]) is int


def test_booleans_are_zero_and_one():
    assert exact_points([[True, np.False_]]) == [(1, 0)]


def test_a_large_int_is_not_rounded():
    assert exact_points([[2**53 + 1, 0.5]]) == [(2**53 + 1, Fraction(1, 2))]


def test_a_fraction_too_long_to_print_is_kept():
    tiny = Fraction(1, 10**5000)
    assert exact_points([[tiny, 0]]) == [(tiny, 0)]


def test_anything_that_numpy_can_read_will_do():
    class Table:
        def __array__(self, dtype=None, copy=None):
            return np.array([[0.5, 2]])

    assert exact_points(Table()) == [(Fraction(1, 2), 2)]


def test_a_half_plane_includes_its_edge_exactly():
    assert 0.1 + 0.7 < 0.8
    assert HalfPlane([1, 1], 0.8).contains([[0.1, 0.7], [0.1, 0.69]]).tolist() == [True, False]


@pytest.mark.parametrize("shape", [HalfPlane([1, 1], 0), ConvexPolygon([[0, 0]])])
def test_no_points_give_an_empty_mask(shape):
    held = shape.contains([])
    assert (held.shape, held.dtype) == ((0,), bool)


def test_shapes_are_values():
    assert len({HalfPlane([1, 2], 0.5), HalfPlane([1.0, 2.0], Fraction(1, 2))}) == 1
    assert len({ConvexPolygon([[0, 0], [2, 2]]), ConvexPolygon([[2, 2], [1, 1], [0, 0]])}) == 1


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: HalfPlane([1, 2, 3], 0), "weights"),
        (lambda: HalfPlane([1, np.nan], 0), "weights"),
        (lambda: HalfPlane(["1", "2"], 0), "weights"),
        (lambda: HalfPlane([1, 2], np.inf), "threshold"),
        (lambda: HalfPlane([1, 2], [0]), "threshold"),
        (lambda: HalfPlane([1, 2], 0).contains([[1]]), "points"),
        (lambda: ConvexPolygon([[1, 2, 3]]), "points"),
        (lambda: separate(ConvexPolygon([]), [[0, 0]]), "outer"),
    ],
)
def test_bad_input_is_named(call, name):
    with pytest.raises(ValueError, match=name):
        call()


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: HalfPlane([1], 0), "weights", "two", "[1]"),
        (lambda: HalfPlane([1, 2], "0"), "threshold", "finite", "'0'"),
        (lambda: separate(3, ConvexPolygon([])), "inner", "ConvexPolygon", "3"),
        (lambda: separate(ConvexPolygon([]), 3), "outer", "ConvexPolygon", "3"),
        (lambda: ConvexPolygon([]).contains([[1, 2, 3]]), "points", "(m, 2)", "(1, 3)"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)
