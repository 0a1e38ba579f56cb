"""One look for every figure.

Draw only with these colours. Each becomes a CSS variable in the SVG, so one drawing serves the
light and the dark theme.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from cycler import cycler

INK = "#1f2328"
PAPER = "#ffffff"
MUTED = "#69717a"
FAINT = "#d0d5da"
BLUE = "#1565c0"
ORANGE = "#b85400"
GREEN = "#00796b"
RED = "#c62828"
PURPLE = "#7b3fb5"

CSS_VARIABLES = {
    PAPER: "--pac-paper",
    MUTED: "--pac-muted",
    FAINT: "--pac-faint",
    BLUE: "--pac-blue",
    ORANGE: "--pac-orange",
    GREEN: "--pac-green",
    RED: "--pac-red",
    PURPLE: "--pac-purple",
}

# Each role has a colour and a line or marker of its own, so that it survives grey print.
TARGET: dict[str, Any] = {"color": BLUE, "linestyle": "-", "linewidth": 1.8}
HYPOTHESIS: dict[str, Any] = {"color": ORANGE, "linestyle": "--", "linewidth": 1.8}
ERROR: dict[str, Any] = {"facecolor": RED, "alpha": 0.28, "linewidth": 0}
POSITIVE: dict[str, Any] = {"color": INK, "marker": "o", "markersize": 4, "linestyle": ""}
NEGATIVE: dict[str, Any] = {"color": MUTED, "marker": "x", "markersize": 4.5, "linestyle": ""}
POPULATION: dict[str, Any] = {
    "color": MUTED,
    "marker": "o",
    "markersize": 2.4,
    "markeredgewidth": 0,
    "alpha": 0.45,
    "linestyle": "",
}
GUIDE: dict[str, Any] = {"color": MUTED, "linestyle": ":", "linewidth": 1.2}

_SETTINGS: dict[Any, Any] = {
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, RED]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.facecolor": "none",
    "font.family": "DejaVu Sans",
    "font.size": 10.5,
    "grid.color": FAINT,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "patch.edgecolor": INK,
    "svg.fonttype": "path",
    "svg.hashsalt": "pacnotes",
    "text.color": INK,
    "xtick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.color": MUTED,
    "ytick.labelcolor": INK,
}


@contextmanager
def themed() -> Iterator[None]:
    """Draw in the course's style, and restore matplotlib's settings afterwards.

    Use it as `with themed():` or as the decorator `@themed()`.
    """
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_SETTINGS)
        yield
