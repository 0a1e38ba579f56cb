from collections import Counter
from itertools import product

import pytest

from pacnotes.ghosts import swap_intervals
from tests.unit.refusals import assert_refused


@pytest.mark.parametrize("couples", [1, 2, 4])
def test_it_agrees_with_dealing_the_points_out(couples):
    points = range(2 * couples)
    intervals = {frozenset(range(a, b + 1)) for a, b in product(points, repeat=2)}
    ghosts = map(set, product(*((i, i + couples) for i in range(couples))))
    expected = Counter(
        tuple(sorted(len(wrong) for wrong in intervals if wrong <= ghost)) for ghost in ghosts
    )
    mistakes, on_ghost = swap_intervals(couples)
    assert sorted(mistakes) == sorted(map(len, intervals))
    assert Counter(tuple(sorted(mistakes[row])) for row in on_ghost) == expected


def test_the_couples_are_few():
    assert_refused(lambda: swap_intervals(15), "couples", "from 1 to 14", "15")
