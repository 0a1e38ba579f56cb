"""Labelled examples, from a file of your own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import Floats, refusal
from pacnotes.datasets import _numbers, _sheet

_MISSING = re.compile(r"#[A-Z/0_]+[!?]?|Err:\d+|(?i:n/a|nan|null)|NA|\?|--+|[–—]")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average|mean|median):?", re.IGNORECASE)


class Examples(NamedTuple):
    """One row for each example, in the file's order.

    Attributes:
        points: The features, shape (n, d).
        labels: Booleans, whole numbers or text, as in the file, shape (n,).
        names: The d features' names.
    """

    points: Floats
    labels: NDArray[Any]
    names: tuple[str, ...]


def labelled(
    path: str | PathLike[str],
    *,
    label: str,
    features: Sequence[str] | None = None,
    gaps: bool = False,
    decimal: Literal[".", ","] | None = None,
    encoding: str = "utf-8",
) -> Examples:
    """Your own examples, from a CSV file of up to 20 MB with one row for each.

    Args:
        path: The file.
        label: The name of the column of classes.
        features: The names of the columns of numbers. By default, every column but the label, in
            the file's order.
        gaps: Whether a feature that is empty, or marked as missing by NA, ? or the like, is read as
            NaN, for a model that can fill it in. A missing label is always refused.
        decimal: The decimal mark, for a file whose numbers, such as 1,234, do not show it.
        encoding: Such as "cp1252" or "utf-16", for a file that is not UTF-8.
    """
    if features is not None and (
        isinstance(features, str) or not isinstance(features, Sequence) or not features
    ):
        raise refusal("features", "a list of the names of columns", features)
    if not isinstance(gaps, bool):
        raise refusal("gaps", "True or False", gaps)
    sheet = _sheet.read(path, [label, *(features or ())], encoding=encoding)
    names = tuple(features or _all_but(label, sheet))
    _check_no_named_total(sheet)
    if features is None:
        _check_numeric(sheet, names)
    classes, *measures = sheet.columns([label, *names], gaps=names)
    missing = np.column_stack([_gaps_in(column, allowed=gaps) for column in measures])
    points = _numbers.numbers(
        list(map(_filled, measures)), decimal=decimal, separator=sheet.separator
    )
    _check_no_sum(points, classes)
    return Examples(np.where(missing, np.nan, points), _labels(classes), names)


def _gap_marks(column: _sheet.Column) -> set[str]:
    return {cell for cell in set(column.cells) if not cell or _MISSING.fullmatch(cell)}


def _gaps_in(column: _sheet.Column, *, allowed: bool) -> list[bool]:
    marks = _gap_marks(column)
    missing = [cell in marks for cell in column.cells]
    if marks and not allowed:
        index = missing.index(True)
        raise column.fault(
            index,
            f"is {'not a number' if column.cells[index] else 'empty'}. "
            f"Fill it in, delete the row, or give gaps=True to read it as NaN.",
        )
    return missing


def _filled(column: _sheet.Column) -> _sheet.Column:
    """With 0 in each gap, which reads the same with either decimal mark."""
    marks = _gap_marks(column)
    return column._replace(cells=["0" if cell in marks else cell for cell in column.cells])


def _all_but(label: str, sheet: _sheet.Sheet) -> list[str]:
    for place, name in enumerate(sheet.header.cells):
        if not name and any(any(row.cells[place : place + 1]) for row in sheet.rows):
            raise sheet.fault(
                sheet.header,
                f"column {place + 1} has values but no name. "
                f"Name it, delete it, or list the columns to use in features=[...].",
            )
    skipped = sheet.place(label)
    return [name for place, name in enumerate(sheet.header.cells) if name and place != skipped]


def _check_numeric(sheet: _sheet.Sheet, names: Sequence[str]) -> None:
    """A column of remarks needs other advice than one bad cell does."""
    for name in names:
        place = sheet.place(name)
        if not any(re.match(r"[-+−.,]*\d", row.cells[place]) for row in sheet.rows):
            raise sheet.fault(
                sheet.header,
                f"column {name!r} holds no numbers. List the columns to use in features=[...].",
            )


def _check_no_named_total(sheet: _sheet.Sheet) -> None:
    """A class may be called "average", but then it has more rows than one."""
    found = [
        (row, place, cell)
        for row in sheet.rows
        for place, cell in enumerate(row.cells)
        if _TOTAL.fullmatch(cell)
    ]
    uses = Counter((place, cell) for _, place, cell in found)
    for row, place, cell in found:
        if uses[place, cell] == 1 or cell.lower().startswith("sub"):
            raise sheet.fault(row, f"{cell!r} marks a row of totals. Delete it, or reword it.")


def _check_no_sum(points: Floats, classes: _sheet.Column) -> None:
    """Totals in any language: an end row that is the sum of the rest, in a class of its own."""
    for index in (0, len(points) - 1):
        row, rest = points[index], np.delete(points, index, axis=0)
        alone = len(rest) > 2 and classes.cells.count(classes.cells[index]) == 1
        if alone and np.allclose(row, rest.sum(axis=0)) and (row > rest.max(axis=0)).any():
            raise classes.fault(index, "labels a row that is the sum of the others. Delete it.")


def _labels(column: _sheet.Column) -> NDArray[Any]:
    cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in column.cells]
    spellings: dict[str, str] = {}
    for index, cell in enumerate(cells):
        if _MISSING.fullmatch(cell):
            raise column.fault(index, "marks a missing label. Name the class, or delete the row.")
    if {cell.lower() for cell in cells} <= {"true", "false"}:
        return np.array([cell.lower() == "true" for cell in cells])
    if all(re.fullmatch(r"[-+−]?\d{1,15}([.,]\d+)?", cell) for cell in cells):
        return _whole_numbers(column)
    for index, cell in enumerate(cells):
        if (first := spellings.setdefault(cell.casefold(), cell)) != cell:
            raise column.fault(index, f"is also written {first!r}. Spell each class in one way.")
    return np.array(cells)


def _whole_numbers(column: _sheet.Column) -> NDArray[np.int64]:
    labels = []
    for index, cell in enumerate(column.cells):
        # Three zeros could be a thousand.
        whole = re.fullmatch(r"([-+]?\d+)([.,](?!000$)0+)?", cell.replace("−", "-"))
        if not whole:
            raise column.fault(index, "is not a class. Use plain whole numbers or text as labels.")
        labels.append(int(whole[1]))
    return np.array(labels, dtype=np.int64)
