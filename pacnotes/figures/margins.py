"""Margins that just hold a figure's labels."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

# In inches. A label near an edge then moves by much less than the padding.
_HARMLESS_SHRINKING = 0.1
_MOST_ROUNDS = 3


class Margins(ConstrainedLayoutEngine):
    """Constrained layout, which measures a lone pair of axes again only if that could matter."""

    def execute(self, fig: Figure) -> Any:
        if not _is_lone_axes(fig):
            return super().execute(fig)
        axes = fig.axes[0]
        for _ in range(_MOST_ROUNDS):
            before, ticks = axes.get_position(original=True), _ticks(axes)
            after = self._room_for(axes, fig)
            if min(after.size) <= 0:
                # Which explains that the labels leave no room.
                return super().execute(fig)
            axes.set_position(after)
            axes.set_in_layout(True)
            shrinking = np.subtract(before.size, after.size) * fig.get_size_inches()
            if max(shrinking) < _HARMLESS_SHRINKING and _ticks(axes) == ticks:
                break
        return None

    def _room_for(self, axes: Axes, figure: Figure) -> Bbox:
        whole: Any = axes.get_tightbbox(for_layout_only=True)
        overhang = whole.transformed(figure.transFigure.inverted()).extents
        # Axes with a fixed aspect do not fill their room.
        overhang -= axes.get_position().extents
        settings = self.get()
        right, up = [settings["w_pad"], settings["h_pad"]] / figure.get_size_inches()
        within = Bbox.from_bounds(*settings["rect"]).padded(-right, -up)
        return Bbox.from_extents(*(within.extents - overhang))


def _is_lone_axes(figure: Figure) -> bool:
    if len(figure.axes) != 1 or figure.subfigs or figure.legends or figure.texts:
        return False
    axes = figure.axes[0]
    place = axes.get_subplotspec()
    fills_figure = place is not None and place.get_geometry()[:2] == (1, 1)
    return fills_figure and axes.get_in_layout() and axes.get_visible()


def _ticks(axes: Axes) -> list[list[float]]:
    return [list(axis.get_majorticklocs()) for axis in (axes.xaxis, axes.yaxis)]
