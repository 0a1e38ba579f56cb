"""Tables, whose cells stay text unless they are marked."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set

import numpy as np

from pacnotes.formatting import written
from pacnotes.pages._display import display

TABLE = "text/vnd.pacnotes.table"


class Markup(str):
    """Text to be read as Markdown, math included: a table's cell, or a block's last line."""

    __slots__ = ()

    def _repr_markdown_(self) -> str:
        return str(self)


def table(columns: Sequence[str], rows: Iterable[Iterable[object] | Mapping[str, object]]) -> None:
    r"""Show a table. Column headings are Markdown, and cells are written as `\val` would.

    A row is a list of cells, or a dictionary with each heading among its keys.
    """
    if isinstance(columns, str | Set):
        raise ValueError(f"columns must be a list of headings, not {columns!r:.60}")
    if isinstance(rows, Mapping):
        raise ValueError("rows must be a list of rows; for a dictionary, give its .items()")
    headings = list(columns)
    body = [[_worded(cell) for cell in _cells(row, headings)] for row in rows]
    if not body or not headings:
        raise ValueError("a table must have one or more columns, and one or more rows")
    for cell in [*headings, *(cell for row in body for cell in row if isinstance(cell, Markup))]:
        if not isinstance(cell, str) or re.search(r"(?<!\\)\||\n", cell):
            raise ValueError(
                rf"a heading or Markup cell must be one line of text, with \lvert and \rvert "
                f"for bars, not {cell!r:.60}"
            )
    rules = [
        "--:" if all(re.match(r"[−+]?\d", written(cell)) for cell in column) else ":--"
        for column in zip(*body, strict=True)
    ]
    plain = _laid_out([headings, rules, *([written(value) for value in row] for row in body)])
    marked = _laid_out([headings, rules, *([_markdown(value) for value in row] for row in body)])
    # Jupyter would still find a formula after a dollar or a backslash, but not across a tag.
    guarded = re.sub(r"&#(?:36|92);", r"<span>\g<0></span>", marked)
    display({TABLE: marked, "text/markdown": guarded, "text/plain": plain})


def _cells(row: Iterable[object] | Mapping[str, object], headings: list[str]) -> list[object]:
    if isinstance(row, Mapping):
        if missing := [heading for heading in headings if heading not in row]:
            raise ValueError(f"rows must have the key {missing[0]!r}, and {row!r:.60} has not")
        return [row[heading] for heading in headings]
    # A string would give its letters, and a set has no order.
    cells = (
        list(row) if isinstance(row, Iterable) and not isinstance(row, str | bytes | Set) else []
    )
    if len(cells) != len(headings):
        raise ValueError(f"rows must be lists of {len(headings)} cells, not {row!r:.60}")
    return cells


def _worded(cell: object) -> object:
    return str(cell) if isinstance(cell, bool | np.bool_) else cell


def _laid_out(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _markdown(value: object) -> str:
    if isinstance(value, Markup):
        return value
    # Markdown leaves a character reference alone, so no symbol can act as markup.
    text = " ".join(written(value).split())
    return re.sub(r"[!-/:-@\[-`{-~]", lambda symbol: f"&#{ord(symbol[0])};", text)
