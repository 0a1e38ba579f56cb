import copy
import pickle
from fractions import Fraction
from itertools import product
from math import inf, nan, nextafter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes import Box
from pacnotes.core.boxes import inside
from tests.unit.refusals import assert_refused
from tests.unit.strategies import GRID, boxes, dimensions, holds, points

SQUARE = Box([0, 0], [1, 1])
# Any two different boxes from `boxes(2)` disagree on one of these.
WITNESSES = list(product([-3, *GRID, 3], repeat=2))


@given(st.data(), dimensions)
def test_contains_follows_the_definition(data, d):
    box, rows = data.draw(boxes(d)), data.draw(points(d))
    held = box.contains(rows)
    assert held.dtype == bool
    assert held.tolist() == [holds(box, row) for row in rows]


def test_many_points_meet_many_boxes_at_once():
    stack = [SQUARE, Box([-1, 0.5], [0, inf]), Box.empty(2)]
    lower, upper = np.array([box.lower for box in stack]), np.array([box.upper for box in stack])
    rows, expected = np.array(WITNESSES), [[holds(box, x) for x in WITNESSES] for box in stack]
    assert inside(rows, lower[:, None], upper[:, None]).tolist() == expected
    assert inside(rows[:, None], lower, upper).T.tolist() == expected


def test_edges_are_inside_and_the_next_floats_are_not():
    assert SQUARE.contains([[0, 0], [0, 1], [1, 0], [1, 1]]).all()
    below, above = nextafter(0, -1), nextafter(1, 2)
    assert not SQUARE.contains([[below, 0], [0, below], [above, 1], [1, above]]).any()


def test_no_points_give_no_answers():
    assert SQUARE.contains([]).shape == (0,)


def test_a_single_point_is_not_the_empty_box():
    assert not Box([1, 2], [1, 2]).is_empty
    assert Box.empty(1).is_empty
    assert Box.empty(3).is_empty
    assert Box.empty(3).d == 3
    assert Box.empty(2) != Box.empty(3)


@given(boxes(2), boxes(2))
def test_boxes_behave_as_sets(a, b):
    in_a, in_b = a.contains(WITNESSES), b.contains(WITNESSES)
    assert (a & b).contains(WITNESSES).tolist() == (in_a & in_b).tolist()
    assert (a & b).is_empty == (not (in_a & in_b).any())
    assert (a <= b) == (in_a <= in_b).all()
    assert (a >= b) == (in_a >= in_b).all()
    assert (a == b) == (in_a == in_b).all()


def test_touching_boxes_share_an_edge():
    assert SQUARE & Box([1, 0], [2, 1]) == Box([1, 0], [1, 1])
    assert SQUARE & Box([0, 2], [1, 3]) == Box.empty(2)


def test_equal_boxes_hash_alike():
    assert len({SQUARE, Box([-0.0, 0.0], [Fraction(1), True]), Box([0, 0], [1, 2])}) == 2
    assert SQUARE != (0, 0, 1, 1)


def test_different_boxes_hash_apart():
    assert len({hash(Box([0], [x])) for x in range(100)}) == 100


def test_repr():
    assert repr(Box([0, -1], [0.5, inf])) == "Box([0.0, -1.0], [0.5, inf])"
    assert repr(Box.empty(3)) == "Box.empty(3)"


def test_a_box_keeps_its_own_corners():
    lower = np.zeros(2)
    box = Box(lower, [1, 1])
    lower[0] = 5
    assert box == SQUARE


@pytest.mark.parametrize("box", [SQUARE, Box.empty(2)])
@pytest.mark.parametrize(
    "clone", [lambda box: box, copy.deepcopy, lambda box: pickle.loads(pickle.dumps(box))]
)
def test_neither_a_box_nor_its_copy_can_be_changed(box, clone):
    twin = clone(box)
    assert twin == box
    for corner in (twin.lower, twin.upper):
        with pytest.raises(ValueError, match="read-only"):
            corner[0] = 5
    with pytest.raises(AttributeError):
        twin.lower = [5, 5]


@pytest.mark.parametrize(
    ("lower", "upper", "message"),
    [
        ([0, 2], [1, 1], "lower must be at most upper"),
        ([inf], [-inf], r"Box.empty\(d\)"),
        ([inf], [inf], r"lower must be below \+inf"),
        ([-inf], [-inf], "upper above -inf"),
        ([nan], [1], "lower must be numbers.*NaN"),
        ([0], [None], "upper must be numbers.*missing"),
        ([0], [1, 1], "lower has 1, upper has 2"),
        ([], [], "lower must be a list of one number for each coordinate"),
        (0, 1, "lower must be a list"),
        ([0], [[1]], "upper must be a list"),
        (["0"], [1], "lower must be .* real numbers"),
        ([0, 0], [Fraction(1), "1"], "upper must be .* real numbers"),
        ([0], [1 + 1j], "upper must be .* real numbers"),
        ([0], [10**400], "upper must be .* real numbers"),
    ],
)
def test_bad_corners(lower, upper, message):
    with pytest.raises(ValueError, match=message):
        Box(lower, upper)


@pytest.mark.parametrize(
    "rows",
    [
        [0, 0],
        [[0]],
        [[0, 0, 0]],
        [[[0, 0]]],
        [[0, 0], [0]],
        [[0, nan]],
        [[0, inf]],
        np.ma.array([[0, 0]], mask=[[False, True]]),
        np.array([["0", "0"]], dtype=object),
    ],
)
def test_bad_points(rows):
    with pytest.raises(ValueError, match=r"^points must"):
        SQUARE.contains(rows)


@pytest.mark.parametrize("d", [0, -1, 1.5, nan, True, "2"])
def test_bad_dimension(d):
    with pytest.raises(ValueError, match="d must be a whole number, at least 1"):
        Box.empty(d)


def test_boxes_combine_only_with_boxes_of_their_dimension():
    with pytest.raises(ValueError, match="other has 1, box has 2"):
        _ = SQUARE & Box([0], [1])
    with pytest.raises(ValueError, match="other must be a Box"):
        _ = SQUARE <= 3


@pytest.mark.parametrize(
    ("call", "name", "rule", "value"),
    [
        (lambda: SQUARE & 3, "other", "Box", "3"),
        (lambda: Box.empty(0), "d", "at least 1", "0"),
    ],
)
def test_a_refusal_says_what_to_change(call, name, rule, value):
    assert_refused(call, name, rule, value)
