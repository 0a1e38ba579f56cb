"""Turns columns into features. A row's features come from its own cells, and from no statistic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Floats
from pacnotes.datasets import _cells, _numbers
from pacnotes.datasets._kinds import Kind
from pacnotes.datasets._sheet import Column


class Table(NamedTuple):
    """All the features with their names, and by themselves those that were numbers in the file."""

    points: Floats
    names: tuple[str, ...]
    numbers: Floats


def texts(column: Column) -> NDArray[np.object_]:
    """The cells, with an empty text in each gap."""
    # As objects, or every text would take the room of the longest.
    return np.array(["" if _cells.is_gap(cell) else cell for cell in column.cells], dtype=object)


def table(
    columns: Sequence[Column], kinds: Sequence[Kind], *, decimal: str | None, separator: str
) -> Table:
    """The columns' features side by side, with NaN in each gap."""
    numeric = [column for column, kind in zip(columns, kinds, strict=True) if kind == "numbers"]
    numbers = np.empty((len(columns[0].cells), 0))
    if numeric:
        plain, divisors = zip(*map(_cells.without_units, numeric), strict=True)
        numbers = _numbers.numbers(plain, decimal=decimal, separator=separator) / divisors
    values = iter(numbers.T)
    features, names = [], []
    for column, kind in zip(columns, kinds, strict=True):
        made = {column.name: next(values)} if kind == "numbers" else _indicators(column, kind)
        gaps = _cells.gaps_in(column)
        features += [np.where(gaps, np.nan, feature) for feature in made.values()]
        names += list(made)
    return Table(np.column_stack(features), tuple(names), numbers)


def _indicators(column: Column, kind: Kind) -> dict[str, Floats]:
    """One for every category: to leave one out would let other rows decide how a row is coded."""
    if kind == "nothing":
        raise column.fault(0, "is missing, as the whole column is. Take it out of features=[...].")
    filled = _cells.present(column)
    if kind == "texts":
        raise filled.fault(
            0,
            "is one of too many different texts to be categories. Take the column out of "
            "features=[...], or name it alone there to learn from its words.",
        )
    categories = _cells.words(filled)
    cells = np.full(len(column.cells), "", dtype=object)
    cells[~_cells.gaps_in(column)] = categories
    return {f"{column.name}={each}": 1.0 * (cells == each) for each in sorted(set(categories))}
