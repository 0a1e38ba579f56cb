"""Where colour is data, as in a heat map, it must not follow the reader's theme.

All that is inside such axes stays as it is on white paper, so that labels on the cells can still be
read. The ticks and titles around them follow the theme.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from pacnotes.figures.theme import CSS_VARIABLES, INK, PAPER

# The start of the SVG id of each artist that keeps its colours.
FIXED = "fixed-colours"
_THEMED = {INK, *CSS_VARIABLES}


@contextmanager
def data_colours_marked(figure: Figure) -> Iterator[None]:
    with ExitStack() as undo:
        for axes in filter(_shows_data_by_colour, figure.axes):
            if not (axes.images or axes.get_label() == "<colorbar>"):
                paper = Rectangle(
                    (0, 0), 1, 1, transform=axes.transAxes, zorder=-10, in_layout=False
                )
                paper.set(facecolor=PAPER, linewidth=0, clip_path=axes.patch)
                undo.callback(axes.add_artist(paper).remove)
            for artist in _contents(axes):
                undo.callback(artist.set_gid, artist.get_gid())
                artist.set_gid(FIXED)
        yield


def _contents(axes: Axes) -> list[Artist]:
    legend = axes.get_legend()
    drawn = [*axes.collections, *axes.patches, *axes.lines, *axes.texts, *axes.tables]
    return [*drawn, legend] if legend else [*drawn]


def _shows_data_by_colour(axes: Axes) -> bool:
    mapped = [
        collection.to_rgba(np.ravel(values))
        for collection in axes.collections
        if (values := collection.get_array()) is not None
    ]
    if axes.images or any(len(found := _distinct(each)) > 1 and found - _THEMED for each in mapped):
        return True
    # A scale of greys, applied by hand.
    fills: list[Any] = [each.get_facecolor() for each in axes.collections]
    fills += [each.get_facecolor() for each in axes.patches]
    colours = {colour for fill in fills for colour in _distinct(to_rgba_array(fill))}
    return sum(colour[1:3] == colour[3:5] == colour[5:7] for colour in colours) > 2


def _distinct(colours: np.ndarray) -> set[str]:
    return {to_hex(rgba) for rgba in set(map(tuple, colours.tolist())) if rgba[3]}
