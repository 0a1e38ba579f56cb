"""Reads columns of numbers, written with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Sequence

import numpy as np

from pacnotes._arguments import Floats, refusal
from pacnotes.datasets._sheet import Column

_GROUP_MARKS = {".": ",'’ \u00a0\u202f\u2009", ",": ".'’ \u00a0\u202f\u2009"}
_PATTERNS = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{groups}]\d{{3}})+)([{mark}]\d*)?"
        rf"([eE][-+−]?\d+)?",
        re.ASCII,
    )
    for mark, groups in _GROUP_MARKS.items()
}
_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-", **dict.fromkeys(groups, "")})
    for mark, groups in _GROUP_MARKS.items()
}


def numbers(columns: Sequence[Column], *, decimal: str | None, separator: str) -> Floats:
    """The columns side by side. Without `decimal`, their cells must show which mark they use."""
    if decimal not in (None, ".", ","):
        raise refusal("decimal", '"." or ","', decimal)
    mark = decimal or _mark_shown(columns) or _mark_assumed(columns, separator)
    table = np.empty((len(columns[0].cells), len(columns)))
    for place, column in enumerate(columns):
        values = {cell: value(cell, mark) for cell in set(column.cells)}
        if None in values.values():
            index = next(i for i, cell in enumerate(column.cells) if values[cell] is None)
            raise column.fault(index, _advice(column.cells[index], mark))
        table[:, place] = [values[cell] for cell in column.cells]
    return table


def value(cell: str, mark: str) -> float | None:
    """The finite number in a cell, if it is one with this decimal mark."""
    if not _PATTERNS[mark].fullmatch(cell):
        return None
    number = float(cell.translate(_PLAIN[mark]))
    return number if math.isfinite(number) else None


def _mark_shown(columns: Sequence[Column]) -> str | None:
    for column in columns:
        for cell in dict.fromkeys(column.cells):
            marks = [mark for mark in ".," if value(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def _mark_assumed(columns: Sequence[Column], separator: str) -> str:
    for column in columns:
        for index, cell in enumerate(column.cells):
            point, comma = value(cell, "."), value(cell, ",")
            # Where commas separate the cells, a point is a decimal point.
            if point != comma and (separator != "," or "," in cell):
                raise column.fault(
                    index,
                    f'may be {point:g} or {comma:g}. Give decimal="." for the first, '
                    f'or decimal="," for the second.',
                )
    return "."


def _advice(cell: str, mark: str) -> str:
    if any(value(cell, other) is not None for other in ".,"):
        return f"does not use the decimal mark {mark!r}. Write every number with the same mark."
    return "is not a number. Put a plain number there, with no unit, or delete the row."
