"""Tick marks. matplotlib builds five artists for each, shown or not, so there are few."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axis import Axis, XAxis
from matplotlib.lines import Line2D
from matplotlib.markers import TICKDOWN, TICKLEFT
from matplotlib.ticker import AutoLocator, FuncFormatter, LogLocator, NullFormatter, NullLocator

from pacnotes.formatting import percent, significant


def plain_ticks(axis: Axis, *, as_percent: bool = False) -> None:
    """Label an axis as the prose writes numbers, also on a logarithmic scale."""
    write = percent if as_percent else significant
    axis.set_major_formatter(FuncFormatter(lambda value, _: write(round(value, 12))))
    axis.set_minor_formatter(NullFormatter())
    # Ticks that were placed by hand stay.
    if type(axis.get_major_locator()) is AutoLocator:
        axis.set_major_locator(_RoundTicks())


def log_scale(axis: Axis) -> None:
    """Make the axis logarithmic, with a short mark at each multiple of a power of ten."""
    axes: Any = axis.axes
    axes.set(**{"xscale" if isinstance(axis, XAxis) else "yscale": "log"})
    axis.set_major_locator(PowerTicks())
    axis.set_minor_locator(NullLocator())
    axes.add_artist(_ShortMarks(axis))


def _in_view(places: Any, axis: Any) -> Any:
    scale = axis.get_transform().transform
    (low, high), at = sorted(scale(axis.get_view_interval())), scale(places)
    slack = 1e-10 * (high - low)
    return places[(low - slack <= at) & (at <= high + slack)]


class _RoundTicks(AutoLocator):
    def __call__(self) -> Any:
        return _in_view(super().__call__(), self.axis)


class PowerTicks(LogLocator):
    def __call__(self) -> Any:
        return _in_view(super().__call__(), self.axis)


class _ShortMarks(Line2D):
    """All the minor ticks of a logarithmic axis, as one artist."""

    def __init__(self, axis: Any) -> None:
        self._axis, self._is_x = axis, isinstance(axis, XAxis)
        self._places = PowerTicks(subs="auto")
        self._places.set_axis(axis)
        edge = axis.axes.get_xaxis_transform() if self._is_x else axis.axes.get_yaxis_transform()
        marker: Any = TICKDOWN if self._is_x else TICKLEFT
        super().__init__(
            [],
            [],
            linestyle="",
            marker=marker,
            markersize=rcParams["xtick.minor.size"],
            markeredgewidth=rcParams["xtick.minor.width"],
            color=rcParams["xtick.color"],
            transform=edge,
            clip_on=False,
            in_layout=False,
        )

    def draw(self, renderer: Any) -> None:
        along = self._places() if self._axis.get_scale() == "log" else []
        across = np.zeros_like(along)
        self.set_data(*((along, across) if self._is_x else (across, along)))
        super().draw(renderer)
