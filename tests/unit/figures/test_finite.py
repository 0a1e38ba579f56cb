from math import inf

import pytest

from pacnotes.figures import finite


def drawn(axes):
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines}


def test_each_hypothesis_ends_at_its_first_mistake_or_survives():
    axes = finite.survival([0.5, 0.1, 0.2, 0], [2, 20, 21, inf], epsilon=0.1, m=20).axes[0]
    assert drawn(axes)["bad, ruled out"] == [[2, 0.5]]
    assert drawn(axes)["good, ruled out"] == [[20, 0.1]]
    assert drawn(axes)["still consistent"] == [[20, 0.2], [20, 0]]
    assert [line[-1, 0] for line in axes.collections[0].get_segments()] == [2, 20, 20, 20]


def test_needs_are_drawn_with_their_intervals():
    axes = finite.needs([2, 4], [50, 70], {"rare": [(8, 9, 11), (15, 17, 20)]}).axes[0]
    assert drawn(axes) == {"the bound": [[2, 50], [4, 70]], "rare": [[2, 9], [4, 17]]}
    assert [bar[:, 1].tolist() for bar in axes.collections[0].get_segments()] == [[8, 11], [15, 20]]


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="epsilon must be"):
        finite.survival([0.5], [1], epsilon=10, m=5)
    with pytest.raises(ValueError, match="m must be"):
        finite.survival([0.5], [1], epsilon=0.1, m=0)
    with pytest.raises(ValueError, match="errors and first_mistakes"):
        finite.survival([0.5], [1, 2], epsilon=0.1, m=5)
    with pytest.raises(ValueError, match="measured must be"):
        finite.needs([2, 4], [50, 70], {"rare": [9, 17]})
