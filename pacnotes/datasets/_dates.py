"""Reads a column of dates that are all written in one way."""

import re
from datetime import date, datetime

import numpy as np
from numpy.typing import NDArray

from pacnotes._arguments import refusal
from pacnotes.datasets._sheet import Column

# No year of two digits, since its century would be a guess.
_FORMATS = [
    *(
        mark.join(order)
        for mark in "-/. "
        for month in ("%m", "%b", "%B")
        for order in (("%Y", month, "%d"), ("%d", month, "%Y"), (month, "%d", "%Y"))
    ),
    "%b %d, %Y",
    "%B %d, %Y",
]
_TIME = re.compile(r"[T ]+\d\d?:\d\d(:\d\d(\.\d+)?)?\s*([AP]M|Z|UTC|[-+]\d\d:?\d\d)?$", re.I)


def dates(column: Column, *, date_format: str | None) -> NDArray[np.datetime64]:
    """The days. Without `date_format`, the whole column must have only one reading."""
    if date_format is None:
        cells = [_plain(cell) for cell in column.cells]
        readings = {form: _leading_days(cells, form) for form in _FORMATS}
    elif isinstance(date_format, str) and re.search("%[Yy]", date_format):
        readings = {date_format: _leading_days(column.cells, date_format)}
    else:
        raise refusal("date_format", 'a format with a year, such as "%d/%m/%Y"', date_format)
    form = max(readings, key=lambda form: len(readings[form]))
    days = readings[form]
    if len(days) < len(column.cells):
        known = form if days or date_format else None
        raise column.fault(len(days), _advice(column.cells[len(days)], known))
    for other, rival in readings.items():
        if len(rival) == len(days) and rival != days:
            index = next(i for i, day in enumerate(days) if day != rival[i])
            raise column.fault(
                index,
                f'may be {days[index]} or {rival[index]}. Give date_format="{form}" for the first, '
                f'or date_format="{other}" for the second.',
            )
    return np.array(days, dtype="datetime64[D]")


def _advice(cell: str, form: str | None) -> str:
    # Spreadsheets do not agree on the day that they count from.
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        return "is a spreadsheet's count of days. Format the column as dates, and save it again."
    if form:
        return f"is not a date of the form {form}. Correct it, or delete the row."
    return 'is not a date such as 2024-01-31. Give its form, as in date_format="%d/%m/%y".'


def _plain(cell: str) -> str:
    return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", _TIME.sub("", cell))


def _leading_days(cells: list[str], form: str) -> list[date]:
    """The days in the cells, up to the first that does not have this form."""
    days = []
    for cell in cells:
        try:
            # A format that leaves out the time of day still fits.
            text = cell if re.search("%[HI]", form) else _TIME.sub("", cell)
            days.append(datetime.strptime(text, form).date())
        except ValueError:
            break
    return days
