"""Labelled rows in any form that scikit-learn takes, to draw samples from."""

import math
import reprlib
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacnotes._arguments import refusal


class Population:
    """The points keep their form, since a pipeline may want their names, text or gaps.

    Attributes:
        labels: Shape (n,).
        width: How many entries a row holds.
    """

    def __init__(self, points: Any, labels: ArrayLike) -> None:
        from scipy.sparse import issparse

        self._points = points.tocsr() if issparse(points) else _table(points)
        n, *columns = self._points.shape
        self.labels = _classes(labels, n)
        self.width = max(1, points.nnz // n if issparse(points) else math.prod(columns))

    def points(self, rows: NDArray[np.int64] | None = None) -> Any:
        """These rows, or all. A step that works in place cannot spoil them for the next fit."""
        from sklearn.utils import _safe_indexing

        if isinstance(self._points, np.ndarray):
            return self._points if rows is None else self._points[rows]
        return _safe_indexing(self._points, np.arange(len(self.labels)) if rows is None else rows)


def _table(points: Any) -> Any:
    """A data frame as it is, and anything else as a read-only array."""
    if np.ma.is_masked(points):
        raise ValueError("points must have no mask: mark the gaps with points.filled(np.nan)")
    if len(getattr(points, "shape", ())) == 2 and not isinstance(points, np.ndarray):
        return points
    # Objects keep a number beside a text from becoming text.
    table = np.array(points, dtype=None if _is_numeric(points) else object)
    if not table.ndim or 0 in table.shape[1:] or (table.ndim == 1 and table.dtype != object):
        raise ValueError(
            f"points must have shape (m, d), one row for each point, or be a list of texts, "
            f"not shape {table.shape}"
        )
    table.flags.writeable = False
    return table


def _is_numeric(points: Any) -> bool:
    with suppress(ValueError):
        return np.asarray(points).dtype.kind in "biuf"
    return False


def _classes(labels: ArrayLike, n: int) -> NDArray[Any]:
    # Read as objects, because NumPy turns a NaN among text into the text "nan".
    given: NDArray[Any] = np.ma.asarray(labels, dtype=object)
    if given.shape != (n,) or not n:
        raise ValueError(
            f"labels must be one for each of one or more points, here {n:,}, "
            f"not shape {given.shape}"
        )
    allowed = "classes (booleans, whole numbers or text), none missing"
    for row, label in enumerate(values := given.tolist()):
        if _is_missing(label):
            shown = "masked" if given[row] is np.ma.masked else reprlib.repr(label)
            raise ValueError(
                f"labels must be {allowed}, but label {row} (counting from 0) is {shown}. "
                f"Fill it in, or leave out that row."
            )
    if any(isinstance(label, Real) and not float(label).is_integer() for label in values):
        raise refusal("labels", allowed, labels)
    return np.array(values)


def _is_missing(label: object) -> bool:
    if isinstance(label, str | bytes):
        return not label.strip()
    # Every library has its own mark for a gap, and only NaN is a number.
    return not isinstance(label, Real | np.bool_) or label != label
