"""Finds room for a curve's label, where the data are not known in advance."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from pacnotes._arguments import Floats

# In points: from a curve to its label, and from the label to anything else.
_GAP, _MARGIN = 6, 2
# Where there is no room beside a curve, a thin line leads to its label.
_REACHES = [_GAP, 20, 35, 50]
_SIDES = [(1, 0), (1, 1), (-1, -1), (0, 1), (0, -1), (-1, 1), (1, -1), (-1, 0)]
_SPOTS = 11


def place(axes: Axes, labels: Sequence[tuple[Text, Line2D]]) -> None:
    """Move each label along its curve, to where it covers nothing else."""
    for text, _ in labels:
        text.set_visible(False)
    # The layout decides where on the page each point falls.
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    for text, line in labels:
        assert isinstance(text, Annotation)
        curve = axes.transData.transform(line.get_xydata())
        taken = [other.get_window_extent() for other in axes.texts if other.get_visible()]
        text.set_visible(True)
        _place_one(axes, text, curve, taken, figure.dpi / 72)


def _place_one(
    axes: Axes, text: Annotation, curve: Floats, taken: list[Bbox], pixels: float
) -> None:
    size, strokes = text.get_window_extent().size, _strokes(axes)
    rivals = [stroke for stroke in strokes if not np.array_equal(stroke.vertices, curve)]
    # A curve of one point, or an interval of no length, crosses nothing.
    dots = np.concatenate([np.asarray(stroke.vertices) for stroke in strokes])

    def faults(choice: tuple[int, Floats, tuple[int, int]]) -> tuple[int, ...]:
        """What is wrong with this spot, the worst first."""
        reach, spot, side = choice[0], choice[1], np.array(choice[2])
        corner = spot + side * reach * pixels + (side - 1) * size / 2
        box = Bbox([corner, corner + size]).padded(_MARGIN * pixels)
        around = box.padded(2 * _GAP * pixels)
        return (
            sum(box.overlaps(other) for other in taken),
            4 - axes.bbox.count_contains(box.corners()),
            sum(stroke.intersects_bbox(box, filled=False) for stroke in strokes),
            box.count_contains(dots),
            reach,
            sum(stroke.intersects_bbox(around, filled=False) for stroke in rivals),
        )

    best = []
    for reach in _REACHES:
        best.append(min(product([reach], _spots(curve), _SIDES), key=faults))
        # Further off is no better than a spot that covers nothing.
        if not any(faults(best[-1])[:4]):
            break
    reach, spot, (right, up) = min(best, key=faults)
    text.xy = tuple(axes.transData.inverted().transform(spot))
    text.set(
        position=(right * reach, up * reach),
        ha={1: "left", 0: "center", -1: "right"}[right],
        va={1: "bottom", 0: "center", -1: "top"}[up],
    )
    if reach > _GAP:
        leader = {"arrowstyle": "-", "color": text.get_color(), "linewidth": 0.6}
        axes.annotate("", text.xy, text.xyann, textcoords="offset points", arrowprops=leader)


def _spots(curve: Floats) -> Floats:
    """Points along the curve, from its end backwards."""
    places = np.linspace(len(curve) - 1, 0, _SPOTS)
    return np.column_stack([np.interp(places, range(len(curve)), values) for values in curve.T])


def _strokes(axes: Axes) -> list[Path]:
    """Every line and interval, in pixels."""
    lines = [line.get_transform().transform_path(line.get_path()) for line in axes.lines]
    intervals = [path for collection in axes.collections for path in collection.get_paths()]
    return lines + [axes.transData.transform_path(path) for path in intervals]
