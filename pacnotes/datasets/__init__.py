"""The real data sets, and readers for your own.

The data page says who collected each set, and what was changed.

`weather` and `labelled` take columns by name from a CSV file as spreadsheets save it: with commas,
semicolons or tabs, decimal points or commas, title rows, blank rows and other columns. They skip
no row of data. A cell that is empty, unreadable or ambiguous raises a `ValueError` with its line,
unless you ask `labelled` to keep the gaps.
"""

import math
import re
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Bools, Floats, refusal
from pacnotes.datasets._labelled import Examples, labelled
from pacnotes.datasets._preparation import preparation
from pacnotes.datasets._weather import Weather, weather

__all__ = [
    "Digits",
    "Examples",
    "Messages",
    "Penguins",
    "Weather",
    "digits",
    "feature_count",
    "labelled",
    "penguins",
    "preparation",
    "seattle",
    "spambase",
    "weather",
]


class Messages(NamedTuple):
    """One row for each e-mail message.

    Attributes:
        features: Shape (n, 57).
        labels: True for spam, shape (n,).
        names: The 57 features' names: 48 words, 6 symbols, then 3 measures of capital letters.
    """

    features: Floats
    labels: Bools
    names: tuple[str, ...]


class Penguins(NamedTuple):
    """One row for each bird. Every field has shape (n,); lengths are in mm and mass in grams."""

    species: NDArray[np.str_]
    bill_length: Floats
    bill_depth: Floats
    flipper_length: Floats
    body_mass: Floats


class Digits(NamedTuple):
    """One entry for each handwritten digit.

    Attributes:
        images: The ink in each pixel, from 0 to 16, shape (n, 8, 8).
        labels: The digit written, shape (n,).
    """

    images: Floats
    labels: NDArray[np.int64]


def seattle() -> Weather:
    """Seattle's weather on every day from 2012 to 2015.

    Examples:
        >>> seattle().points.shape
        (1461, 2)
        >>> seattle().name, seattle().years
        ('Seattle', (2012, 2015))
    """
    _, rows = _read("seattle.csv")
    return Weather(rows[:, 1:].astype(np.float64), rows[:, 0].astype("datetime64[D]"), "Seattle")


def spambase(*, repeats: bool = False) -> Messages:
    """The Spambase messages, in their original order, which has all the spam first.

    A row whose features repeat an earlier row's is dropped, unless `repeats` is true, because a
    split would otherwise put copies of training messages into the test set.

    Examples:
        >>> spambase().features.shape, spambase(repeats=True).features.shape
        ((4207, 57), (4601, 57))
    """
    columns, table = _read("spambase.csv", np.float64)
    if not repeats:
        first: dict[bytes, int] = {}
        for row, features in enumerate(table[:, :-1]):
            first.setdefault(features.tobytes(), row)
        table = table[list(first.values())]
    return Messages(table[:, :-1], table[:, -1] == 1, columns[:-1])


def penguins() -> Penguins:
    """The Palmer penguins whose records are complete.

    Examples:
        >>> len(penguins().species)
        333
    """
    _, rows = _read("penguins.csv")
    return Penguins(rows[:, 0], *rows[:, 1:].astype(np.float64).T)


def digits() -> Digits:
    """The handwritten digits that come with scikit-learn.

    Examples:
        >>> digits().images.shape
        (1797, 8, 8)
    """
    # Imported here so that `import pacnotes` stays light.
    from sklearn.datasets import load_digits

    data = load_digits()
    return Digits(data.images, data.target)


def feature_count(points: Any) -> int:
    """The columns of a table, the distinct words of some texts, or the keys of some dictionaries.

    Examples:
        >>> feature_count([[1, 2, 3], [4, 5, 6]]), feature_count(["Free money!", "free lunch"])
        (3, 3)
    """
    shape = points.shape if hasattr(points, "shape") else np.asarray(points, dtype=object).shape
    if len(shape) > 1:
        return int(math.prod(shape[1:]))
    try:
        rows = [
            re.findall(r"\w+", row.casefold()) if isinstance(row, str) else row for row in points
        ]
        return len(set().union(*rows))
    except TypeError:
        raise refusal("points", "a table, or a list of texts or dictionaries", points) from None


def _read(name: str, dtype: type = np.str_) -> tuple[tuple[str, ...], NDArray[Any]]:
    """A bundled CSV file's column names and rows."""
    header, *rows = (files(__name__) / name).read_text(encoding="utf-8").splitlines()
    return tuple(header.split(",")), np.loadtxt(rows, dtype=dtype, delimiter=",", comments=None)
