"""The shattering explorer: points to place, and every labelling that a class gives them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pacnotes._arguments import point_rows, refusal
from pacnotes.explorers import Explorer

# Each point doubles the gallery, which is redrawn at every step of a drag.
MOST_POINTS = 8
# Coordinates are whole numbers from 0 to this. A finer grid would be too fine for a finger.
MOST_COORDINATE = 8


class Family(NamedTuple):
    """A class on the menu.

    Attributes:
        title: Its name on the menu.
        member: What one of its shapes is called.
        d: The number of coordinates of a point.
        vc_dim: Its VC dimension, or None if that is infinite.
        theorem: The id of the statement that proves the dimension.
    """

    title: str
    member: str
    d: int
    vc_dim: int | None
    theorem: str


MENU = {
    "thresholds": Family("Thresholds", "threshold", 1, 1, "vc-line"),
    "intervals": Family("Intervals", "interval", 1, 2, "vc-line"),
    "rectangles": Family("Rectangles", "rectangle", 2, 4, "vc-boxes"),
    "half-planes": Family("Half-planes", "half-plane", 2, 3, "vc-half-spaces"),
    "polygons": Family("Convex polygons", "convex polygon", 2, None, "vc-polygons"),
}

# Ready-made points, on the line and in the plane. The first of each is where the reader starts.
PRESETS: dict[int, dict[str, Sequence[Sequence[int]]]] = {
    1: {
        "Three points": [[1], [4], [7]],
        "Two points": [[2], [6]],
        "One point": [[4]],
        "A repeat": [[2], [6], [6]],
        "Eight points": [[x] for x in range(8)],
    },
    2: {
        "Diamond": [[1, 4], [4, 7], [7, 4], [4, 1]],
        "Fifth inside": [[0, 3], [3, 8], [8, 5], [6, 0], [4, 4]],
        "Triangle": [[1, 1], [3, 6], [7, 7]],
        "Square": [[2, 2], [2, 6], [6, 6], [6, 2]],
        "Three in line": [[1, 2], [4, 4], [7, 6]],
        "Circle of eight": [[0, 6], [2, 8], [6, 8], [8, 6], [8, 2], [6, 0], [2, 0], [0, 2]],
    },
}


def shattering(points: ArrayLike, family: str) -> Explorer:
    """The explorer, opening on a class from `MENU` and on `points` of shape (m, d).

    There may be up to `MOST_POINTS`, with whole coordinates from 0 to `MOST_COORDINATE`.

    Examples:
        >>> shattering([[1], [4], [4]], "intervals").data["points"]
        [[1], [4], [4]]
    """
    if not isinstance(family, str) or family not in MENU:
        raise refusal("family", f"one of {', '.join(MENU)}", family)
    rows = point_rows(points, MENU[family].d)
    if len(rows) > MOST_POINTS:
        raise ValueError(f"points must number at most {MOST_POINTS}, not {len(rows):,}")
    if not np.isin(rows, range(MOST_COORDINATE + 1)).all():
        raise refusal("points", f"whole numbers from 0 to {MOST_COORDINATE}", rows.tolist())
    data = {
        "families": {name: choice._asdict() for name, choice in MENU.items()},
        "family": family,
        "points": rows.astype(int).tolist(),
        "presets": PRESETS,
        "most_points": MOST_POINTS,
        "most_coordinate": MOST_COORDINATE,
    }
    theorems = dict.fromkeys(choice.theorem for choice in MENU.values())
    return Explorer("shattering", data, ("shattering", "sauer-shelah", *theorems))
