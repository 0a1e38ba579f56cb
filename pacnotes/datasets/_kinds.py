"""Tells what a column holds, and whether it describes the examples or only names them.

Nothing here looks at the labels. In a file that was ever sorted by class, a row's number gives its
class away, and says nothing about a new example. So a doubtful column counts as an identifier.
"""

import re
from collections import Counter
from typing import Literal

import numpy as np

from pacnotes._arguments import Floats
from pacnotes.datasets import _cells, _numbers
from pacnotes.datasets._sheet import Column

Kind = Literal["numbers", "categories", "texts", "nothing"]

MOST_CATEGORIES = 100
# Below this many values, real measurements fall into a pattern too often by chance.
_ENOUGH = 20
_NEARLY_ALL = 0.9

_WHOLE = re.compile(r"(\d{1,30}|[1-9]\d{0,2}([,.' \u00a0\u202f]\d{3})+)([.,]0{1,2})?")
_FRACTION = re.compile(r"[.,]\d*[1-9]")

# Both match a column's name, written as words in lower case.
_IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|guid|identifier)|id .*|unnamed \d+|idx|(row|serial) ?"
    r"(names?|numbers?|num|no|nr|index|id|#)?|(user|patient|customer|subject|sample|case)id"
)
_PERHAPS_IDENTIFIER = re.compile(
    r"(.* )?(number|num|no|nr|#|code|key|ref|reference|name)|n|obs|observation|line|record|entry"
    r"|index|case|sample|subject|patient|participant|respondent|person|student|customer|client|user"
    r"|member|employee|account|order|invoice|ticket|item|phone|zip|ssn|isbn|sku|seqn?|[a-z]id"
)


def kind(column: Column) -> Kind:
    """A few misprints do not make a column of numbers into one of categories."""
    counts = Counter(_cells.present(column).cells)
    rows = counts.total()
    if not rows:
        return "nothing"
    if 2 * sum(n for cell, n in counts.items() if _cells.amount(cell)) >= rows:
        return "numbers"
    few = len(counts) <= min(max(10, rows // 3), MOST_CATEGORIES)
    return "categories" if few and len(counts) < max(rows, 3) else "texts"


def is_prose(column: Column) -> bool:
    """Whether its cells are longer than names and codes are."""
    return bool(np.median([len(cell.split()) for cell in column.cells]) >= 3)


def is_identifier(column: Column) -> bool:
    """Whether its name or its values mark it as row numbers or identifiers."""
    name, cells = _as_words(column.name), _cells.present(column).cells
    if _IDENTIFIER.fullmatch(name):
        return True
    if cells and all(map(_WHOLE.fullmatch, cells)):
        digits = [re.sub(r"[.,]0{1,2}$|\D", "", cell) for cell in cells]
        values = np.array(digits, dtype=float)
        if not name or _counts_rows(values) or _is_issued(values, digits):
            return True
    elif kind(column) == "numbers":
        if _is_evenly_spaced(cells):
            return True
        if any(map(_FRACTION.search, cells)):
            return False
    varied = len(set(cells)) > min(_ENOUGH, max(2, len(cells) / 2))
    named_so = not name or _PERHAPS_IDENTIFIER.fullmatch(name)
    return bool(varied and named_so and not is_prose(column))


def _counts_rows(values: Floats) -> bool:
    """Whether they run up or down the file, perhaps skipping some, or starting again."""
    steps = np.diff(values)
    if len(values) < _ENOUGH:
        return len(values) > 3 and set(steps) in ({1}, {-1})
    if max(np.mean(steps > 0), np.mean(steps < 0)) >= _NEARLY_ALL:
        return True
    # As in 1, 1, 2, 2, 2, 3, where each person has a few rows.
    moves = steps[steps != 0]
    many = len(moves) >= max(_ENOUGH, len(values) / 20)
    return bool(values[0] <= 1 and many and np.mean(moves == 1) >= _NEARLY_ALL)


def _is_evenly_spaced(cells: list[str]) -> bool:
    """Whether they are row numbers in another unit, such as the times 0.1, 0.2, 0.3."""
    if len(cells) < _ENOUGH:
        return False
    for mark in ".,":
        steps = np.diff(np.array([_numbers.value(cell, mark) for cell in cells], dtype=float))
        usual = np.median(steps)
        if usual and np.isclose(steps, usual, rtol=0.01, atol=0).mean() >= _NEARLY_ALL:
            return True
    return False


def _is_issued(values: Floats, digits: list[str]) -> bool:
    """Whether they were handed out, one to each row, in whatever order the rows now stand."""
    n, distinct = len(values), len(set(digits))
    if n < _ENOUGH or distinct < _NEARLY_ALL * n:
        return False
    # Measurements that were packed as closely as these would often have tied.
    closeness = np.median(np.diff(np.unique(values)))
    too_few_ties = n / (2 * closeness) > 5 + 3 * (n - distinct)
    widths = set(map(len, digits))
    like_a_code = len(widths) == 1 and (min(widths) >= 7 or any(each[0] == "0" for each in digits))
    return bool(too_few_ties or like_a_code)


def _as_words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
