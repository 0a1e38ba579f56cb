import numpy as np
import pytest
from matplotlib.path import Path

from pacnotes import Box
from pacnotes.figures import shattering
from pacnotes.plane import ConvexPolygon, HalfPlane
from pacnotes.shattering import shatter

TRIANGLE = np.array([[0, 0], [8, 1], [3, 7]])


def drawn(axes):
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines}


@pytest.mark.parametrize("family", ["rectangles", "half-planes", "polygons"])
def test_a_gallery_has_one_panel_for_each_labelling(family):
    witnesses = shatter(TRIANGLE, family).witnesses
    (axes,) = shattering.gallery(TRIANGLE, witnesses, columns=3).axes
    panels = {}
    for line in axes.lines:
        left, bottom = line.get_clip_box().p0
        panels.setdefault((-bottom, left), {})[line.get_label()] = line.get_xydata().tolist()
        if line.get_label() != "shape":
            on_paper = line.get_transform().transform(line.get_xydata())
            assert line.get_clip_box().count_contains(on_paper) == len(on_paper)
    assert len({left for _, left in panels}) == 3
    for place, labels in zip(sorted(panels), witnesses, strict=True):
        parts, positive = panels[place], np.array(labels, dtype=bool)
        assert parts["positive"] == TRIANGLE[positive].tolist()
        assert parts["negative"] == TRIANGLE[~positive].tolist()
        assert parts["mislabelled"] == []


@pytest.mark.parametrize(
    "shape",
    [
        Box([1, 2], [5, np.inf]),
        HalfPlane([2, -3], 1),
        HalfPlane([0, 0], 0),
        ConvexPolygon(TRIANGLE),
    ],
)
def test_the_outline_encloses_what_the_shape_contains(shape):
    axes = shattering.panel(TRIANGLE, [1, 0, 0], shape, title="").axes[0]
    lower, upper = np.transpose([axes.get_xlim(), axes.get_ylim()])
    probes = np.random.default_rng(0).uniform(lower, upper, size=(200, 2))
    enclosed = Path(drawn(axes)["shape"]).contains_points(probes)
    assert enclosed.tolist() == shape.contains(probes).tolist()


def test_a_panel_rings_mistakes_and_draws_a_segment_once():
    rival = ConvexPolygon(TRIANGLE[1:])
    figure = shattering.panel(TRIANGLE, [1, 0, 0], Box([0, 0], [9, 2]), title="t", rival=rival)
    parts = drawn(figure.axes[0])
    assert parts["mislabelled"] == [[8, 1]]
    assert parts["rival"] == [[3, 7], [8, 1]]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: shattering.gallery(TRIANGLE, {}), "witnesses"),
        (lambda: shattering.gallery(TRIANGLE, {(0, 0, 0): Box.empty(2)}, columns=0), "columns"),
        (lambda: shattering.panel([], [], Box.empty(2), title=""), "points"),
        (lambda: shattering.panel(TRIANGLE, [0, 0, 0], None, title=""), "shape"),
    ],
)
def test_bad_input_is_named(call, name):
    with pytest.raises(ValueError, match=name):
        call()
