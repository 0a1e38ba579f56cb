import numpy as np
import pytest

from pacnotes.figures import separators
from pacnotes.margins import Separator

POINTS, LABELS = [[1, 2], [-1, 0], [2, 0]], [1, -1, 1]


def test_the_band_lies_at_the_margin_on_both_sides_of_the_boundary():
    (axes,) = separators.band(
        POINTS, LABELS, Separator([3, 4]), margin=0.5, title="wide", ringed=[False, True, False]
    ).axes
    lines = {line.get_label(): line.get_xydata() for line in axes.lines}
    assert lines["positive"].tolist() == [[1, 2], [2, 0]]
    assert lines["negative"].tolist() == lines["ringed"].tolist() == [[-1, 0]]
    assert lines["boundary"] @ [3, 4] == pytest.approx([0, 0])
    assert (np.abs(lines["boundary"]).max(axis=1) > axes.get_xlim()[1]).all()
    (band,) = axes.patches
    assert band.get_xy()[:4] @ [0.6, 0.8] == pytest.approx([0.5, 0.5, -0.5, -0.5])
    assert (axes.get_title(), axes.get_aspect()) == ("wide", 1)


@pytest.mark.parametrize("weights", [[0, 0], [1, 2, 3]])
def test_a_rule_that_is_no_line_is_refused(weights):
    with pytest.raises(ValueError, match="rule must"):
        separators.band(POINTS, LABELS, Separator(weights), margin=1, title="")


def test_a_line_with_no_margin_is_drawn_with_a_band_of_no_width():
    (axes,) = separators.band(POINTS, LABELS, Separator([0, 1]), margin=0, title="none").axes
    (band,) = axes.patches
    assert band.get_xy()[:, 1] == pytest.approx(0)
