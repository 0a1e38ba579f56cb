from itertools import combinations

import pytest

from pacnotes.small_classes import survey
from tests.unit.refusals import assert_refused


@pytest.mark.parametrize(("m", "step"), [(0, 1), (1, 1), (2, 1), (3, 1), (4, 257)])
def test_it_agrees_with_the_definition_of_shattering(m, step):
    classes = survey(m)
    assert len(classes.size) == 2**2**m
    for index in range(0, len(classes.size), step):
        members = [y for y in range(2**m) if index >> y & 1]
        shattered = [
            k
            for k in range(m + 1)
            for subset in combinations(range(m), k)
            if len({tuple(y >> i & 1 for i in subset) for y in members}) == 2**k
        ]
        assert classes.size[index] == len(members)
        assert classes.shattered[index] == len(shattered)
        assert classes.dimension[index] == max(shattered, default=-1)


def test_five_points_have_too_many_classes():
    assert_refused(lambda: survey(5), "m", "from 0 to 4", "5")
