"""Hypothesis strategies. Coordinates come from a small grid, so that ties are the usual case."""

from itertools import product
from math import inf

import numpy as np
from hypothesis import strategies as st

from pacnotes import Box

GRID = [-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0]

dimensions = st.integers(1, 3)
probabilities = st.integers(1, 99).map(lambda n: n / 100)

_SIDES = [(a, b) for a, b in product([-inf, *GRID], [*GRID, inf]) if a <= b]


@st.composite
def boxes(draw, d):
    """Boxes that may be empty, flat or infinite."""
    if draw(st.integers(0, 9)) == 9:
        return Box.empty(d)
    return Box(*zip(*[draw(st.sampled_from(_SIDES)) for _ in range(d)], strict=True))


def points(d, min_size=0):
    """Arrays of shape (m, d)."""
    rows = st.lists(st.sampled_from(list(product(GRID, repeat=d))), min_size=min_size, max_size=12)
    return rows.map(lambda drawn: np.reshape(drawn, (-1, d)))


def holds(box, point):
    """Membership straight from the definition, to compare the package with."""
    return all(a <= x <= b for a, x, b in zip(box.lower, point, box.upper, strict=True))
