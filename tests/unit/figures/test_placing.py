from itertools import combinations

import numpy as np
import pytest

from pacnotes.figures import curves


@pytest.mark.parametrize(("gap", "far"), [(0.001, 2), (0.03, 8), (0.03, 1000)])
def test_labels_with_no_given_place_cover_no_label_and_no_curve(gap, far):
    sizes = np.geomspace(20, 400, 6)
    errors = 0.05 + 2 / sizes
    figure = curves.plot(
        curves.Curve("measured", sizes, errors, at=None),
        curves.Curve("test-set bound", sizes, errors + gap, "orange", at=None),
        curves.Curve("VC bound,\nif it applied", far * sizes, 12 / sizes, "purple", at=None),
        xlabel="m",
        ylabel="error",
        log="x",
    )
    figure.draw_without_rendering()
    (axes,) = figure.axes
    boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
    assert len(boxes) == 3
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    lines, _ = axes.get_legend_handles_labels()
    for box, own in zip(boxes, lines, strict=True):
        assert axes.bbox.count_contains(box.corners()) == 4
        for line in lines:
            path = axes.transData.transform_path(line.get_path())
            assert not path.intersects_bbox(box, filled=False)
            assert line is not own or path.intersects_bbox(box.padded(15), filled=False)
