from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacnotes.unseen import some_missed, unseen_law
from tests.unit.refusals import assert_refused


@pytest.mark.parametrize(("k", "among", "m"), [(1, 1, 0), (3, 3, 4), (2, 5, 3), (4, 5, 2)])
def test_the_law_is_that_of_listing_every_sample(k, among, m):
    unseen = [len(set(range(k)) - set(draws)) for draws in product(range(among), repeat=m)]
    expected = [Fraction(unseen.count(u), among**m) for u in range(k + 1)]
    assert unseen_law(k, m, mass=k / among) == expected


def test_points_without_mass_are_never_seen():
    assert unseen_law(2, 5, mass=0) == [0, 0, 1]


@given(st.lists(st.tuples(*[st.booleans()] * 4), max_size=4), st.integers(0, 4))
def test_some_missed_is_a_share_of_all_samples(regions, m):
    missed = [
        any(not any(region[x] for x in draws) for region in regions)
        for draws in product(range(4), repeat=m)
    ]
    assert some_missed(np.reshape(regions, (-1, 4)), m) == np.mean(missed)


@pytest.mark.parametrize("regions", [[1, 0], [[2, 0]], [[]], [[0] * 13]])
def test_bad_regions(regions):
    with pytest.raises(ValueError, match="regions must be rows of 1 to 12 entries"):
        some_missed(regions, 1)


def test_the_limits_of_the_law():
    assert_refused(lambda: unseen_law(101, 1), "k", "from 1 to 100", "101")
    assert_refused(lambda: unseen_law(1, 10_001), "m", "from 0 to 10,000", "10001")
    assert_refused(lambda: unseen_law(1, 1, mass=2), "mass", "from 0 to 1", "2")
