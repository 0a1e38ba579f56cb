"""Chooses the features, for a user who has not."""

import warnings
from collections import defaultdict

from pacnotes.datasets import _cells, _kinds
from pacnotes.datasets._sheet import Column, Sheet

_IDENTIFIERS = "they look like row numbers or identifiers, which can give the class away"
_FREE_TEXT = "they hold too many different texts to be categories"
_REMARKS = "most of their cells are empty"
_ADVICE = "To choose the columns yourself, list them in features=[...]."


def features(sheet: Sheet, label: str) -> list[str]:
    """The names of the columns that describe the examples. A warning accounts for the others."""
    columns = {place: sheet.column(place) for place in range(sheet.width)}
    del columns[sheet.place(label)]
    by_reason = defaultdict(list)
    for place, column in columns.items():
        if column.name or any(column.cells):
            by_reason[_reason_against(column)].append(place)
    kept = by_reason.pop("", [])
    prose = [place for place in by_reason[_FREE_TEXT] if _kinds.is_prose(columns[place])]
    if not kept and len(prose) == 1:
        kept = prose
        by_reason[_FREE_TEXT].remove(prose[0])
    if unnamed := [place for place in kept if not columns[place].name]:
        raise sheet.fault(
            sheet.header,
            f"column {unnamed[0] + 1} has values but no name. "
            f"Name it, delete it, or list the columns to use in features=[...].",
        )
    titles = {
        place: repr(column.name) if column.name else f"the unnamed column {place + 1}"
        for place, column in columns.items()
    }
    left_out = "".join(
        f"Columns left out because {reason}: {', '.join(titles[place] for place in places)}. "
        for reason, places in by_reason.items()
        if places
    )
    if not kept:
        raise sheet.fault(sheet.header, f"no column is a feature. {left_out}{_ADVICE}")
    if left_out:
        warnings.warn(f"{sheet.file}: {left_out}{_ADVICE}", stacklevel=3)
    return [columns[place].name for place in kept]


def _reason_against(column: Column) -> str:
    """Why the column is no feature unless it is asked for, or nothing."""
    if _kinds.is_identifier(column):
        return _IDENTIFIERS
    kind = _kinds.kind(column)
    if kind != "numbers" and _cells.gaps_in(column).mean() > 1 / 2:
        return _REMARKS
    return _FREE_TEXT if kind == "texts" else ""
