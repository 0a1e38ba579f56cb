"""One look for every figure.

Draw only with these colours. Each becomes a CSS variable in the SVG, so one drawing serves the
light and the dark theme.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from typing import Any

import matplotlib as mpl
from cycler import cycler

from pacnotes.figures.typeface import FAMILIES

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

# The same colours in a dark theme, which has its own paper and ink.
DARK = {
    MUTED: "#9aa3ad",
    FAINT: "#464c56",
    BLUE: "#79b8ff",
    ORANGE: "#ffb066",
    GREEN: "#56cbb5",
    RED: "#ff8585",
    PURPLE: "#c9a0f5",
}

# In points. On a page, a figure is scaled so that this is the size of the text around it.
FONT_SIZE = 11.5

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
# Behind a label, to hide any line that would strike its words out.
BACKING: dict[str, Any] = {"facecolor": PAPER, "linewidth": 0, "pad": 1}

_SETTINGS: dict[Any, Any] = {
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, RED]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.facecolor": "none",
    "font.family": FAMILIES,
    "font.sans-serif": FAMILIES,
    "font.size": FONT_SIZE,
    "grid.color": FAINT,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "mathtext.fontset": "stix",
    "patch.edgecolor": INK,
    "svg.fonttype": "path",
    "svg.hashsalt": "pacnotes",
    "text.color": INK,
    "xtick.color": MUTED,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 10.5,
    "ytick.color": MUTED,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 10.5,
}
# To read the backend would be to choose one. The hooks are how a page learns of pyplot's figures.
_NAMES = [name for name in mpl.rcParams if name not in {"backend", "figure.hooks"}]


@contextmanager
def themed() -> Iterator[None]:
    """Draw in the course's style, and restore matplotlib's settings afterwards.

    Use it as `with themed():` or as the decorator `@themed()`.
    """
    with mpl.rc_context():
        # Resetting is slow, and one drawing calls another.
        if _settings_now() != _settings_when_themed():
            _reset()
        yield


def _reset() -> None:
    hooks = mpl.rcParams["figure.hooks"]
    mpl.rcdefaults()
    mpl.rcParams.update(_SETTINGS | {"figure.hooks": hooks})


def _settings_now() -> list[Any]:
    return [mpl.rcParams[name] for name in _NAMES]


@cache
def _settings_when_themed() -> list[Any]:
    with mpl.rc_context():
        _reset()
        return deepcopy(_settings_now())
