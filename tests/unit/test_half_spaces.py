import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.half_spaces import impossible_labels, separable
from pacnotes.shattering import witness
from tests.unit.refusals import assert_refused

places = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@given(st.lists(st.tuples(places, st.booleans()), min_size=1, max_size=6))
def test_in_the_plane_it_agrees_with_exact_geometry(sample):
    points, labels = zip(*sample, strict=True)
    assert separable(points, labels) == (witness(points, labels, "half-planes") is not None)


@given(st.lists(places, min_size=4, max_size=6))
def test_no_half_plane_gives_the_impossible_labels(points):
    assert witness(points, impossible_labels(points), "half-planes") is None


@pytest.mark.parametrize("d", [1, 3, 10])
def test_in_any_dimension(d):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(d + 2, d))
    assert separable(points, points @ rng.normal(size=d) >= 0.1)
    assert not separable(points, impossible_labels(points))


def test_no_points_are_separable():
    assert separable(np.empty((0, 2)), [])


def test_too_few_points_may_have_no_impossible_labels():
    assert_refused(lambda: impossible_labels(np.eye(3, 2)), "points", "d + 2 = 4", "3")
