"""Reads one column's cells as a spreadsheet shows them: gaps, amounts, truth values and words."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from pacnotes._arguments import Bools
from pacnotes.datasets import _numbers
from pacnotes.datasets._sheet import Column

_MISSING = re.compile(r"#[A-Z/0_]+[!?]?|Err:\d+|(?i:n/a|nan|null)|NA|\?|--+|[–—]")
_CURRENCY = r"[A-Z]{0,2}\$|[£¥\u20a0-\u20c0]"
_UNIT = re.compile(rf"^(?P<sign>[-+−(]?)\s*(?P<before>{_CURRENCY})\s*|\s*(?P<after>{_CURRENCY}|%)")
_TRUTHS = {"true": "1", "false": "0"}


class Amount(NamedTuple):
    """A cell's number, still as text, and its currency sign or "%", if it has one."""

    digits: str
    unit: str


def is_gap(cell: str) -> bool:
    return not cell or bool(_MISSING.fullmatch(cell))


def gaps_in(column: Column) -> Bools:
    marks = set(filter(is_gap, set(column.cells)))
    return np.array([cell in marks for cell in column.cells])


def present(column: Column) -> Column:
    """The column without its gaps."""
    kept = np.flatnonzero(~gaps_in(column)).tolist()
    return column._replace(
        cells=[column.cells[i] for i in kept], lines=[column.lines[i] for i in kept]
    )


def amount(cell: str) -> Amount | None:
    """What a cell such as 7, $1,200.00, (5.00), 12% or TRUE holds. Anything else gives None."""
    digits, unit = _TRUTHS.get(cell.lower(), cell), ""
    if found := _UNIT.search(cell):
        digits = (found["sign"] or "") + cell[: found.start()] + cell[found.end() :]
        unit = found["before"] or found["after"]
        if found["after"] and cell[found.end() :] not in ("", ")"):
            return None
    # Accountants write a dash for nothing, and put a debt in brackets.
    if unit and digits == "-":
        digits = "0"
    if digits.startswith("(") and digits.endswith(")"):
        digits = "-" + digits[1:-1]
    if all(_numbers.value(digits, mark) is None for mark in ".,"):
        return None
    # Nobody counts dollars or pounds to three places after a comma.
    if unit in ("$", "£") and re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", digits):
        digits = digits.replace(",", "")
    return Amount(digits, unit)


def without_units(column: Column) -> tuple[Column, int]:
    """The column as plain numbers, with 0 in each gap, and what to divide them by."""
    filled = present(column)
    amounts = {cell: amount(cell) for cell in dict.fromkeys(filled.cells)}
    unit = next((each.unit for each in amounts.values() if each and each.unit), "")
    digits = {}
    for cell, each in amounts.items():
        if each is None:
            problem = "is not a number. Put a plain number there, or delete the row."
            raise filled.fault(filled.cells.index(cell), problem)
        # Among prices a bare 12 is a price, but among percentages it may be 12% or 1200%.
        if each.unit != unit and (each.unit or (unit == "%" and each.digits != "0")):
            problem = f"is not in {unit}, as other cells are. Write the whole column in one unit."
            raise filled.fault(filled.cells.index(cell), problem)
        digits[cell] = each.digits
    plain = column._replace(cells=[digits.get(cell, "0") for cell in column.cells])
    return plain, 100 if unit == "%" else 1


def words(column: Column) -> list[str]:
    """The names of classes or categories, each of which must be spelt in one way."""
    cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in column.cells]
    spellings: dict[str, str] = {}
    for index, cell in enumerate(cells):
        if (first := spellings.setdefault(cell.casefold(), cell)) != cell:
            raise column.fault(index, f"is also written {first!r}. Spell it in one way.")
    return cells
