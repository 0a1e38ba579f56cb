"""A table's cells, each in its place."""

import re
from dataclasses import dataclass
from itertools import count, product
from typing import TYPE_CHECKING

from pacnotes.engine.document import nodes as n
from pacnotes.engine.outputs.paper import mathml
from pacnotes.engine.outputs.paper.showing import height, within
from pacnotes.engine.outputs.paper.syntax import LONG, array, boolean, call, content, string

if TYPE_CHECKING:
    from pacnotes.engine.outputs.paper.markup import Setter

_GROUPS = ["thead", "tbody", "tfoot"]
# In full lines. In a narrow column, such a cell may need more than a page.
_LONG_CELL = 6


@dataclass(frozen=True)
class _Cell:
    element: n.Element
    columns: range
    rows: range
    is_heading: bool


def table(setter: "Setter", element: n.Element) -> str:
    parts = setter.parts(element, "tr", "caption", "colgroup", "col", *_GROUPS)
    for columns in (each for each in parts if each.tag == "colgroup"):
        setter.parts(columns, "col")
    caption = "\n\n".join(setter.marked(each) for each in parts if each.tag == "caption")
    if not (cells := _placed(setter, parts)):
        return caption
    is_bounds, width = "bounds" in element.classes, max(each.columns.stop for each in cells)
    head = _heading_rows(cells)
    long = (each for each in cells if height(each.element.children) + len(each.rows) > _LONG_CELL)
    tall = {row for each in long for row in each.rows}
    written = [(each.rows[0] < head, _cell(setter, each, tall, is_bounds)) for each in cells]
    return call(
        "bounds" if is_bounds else "tabulated",
        array([cell for is_head, cell in written if is_head]),
        array([cell for is_head, cell in written if not is_head]),
        array([_unbreakable(cells, column) for column in range(width)]),
        setter.fault(element, "this table runs past the margin\nGive it fewer columns."),
        caption=content(caption) if caption else "none",
    )


def _placed(setter: "Setter", parts: list[n.Element]) -> list[_Cell]:
    """As a browser places them. No cell reaches beyond its group of rows."""
    groups = [each for each in parts if each.tag in _GROUPS]
    groups.append(n.Element.of("tbody", [each for each in parts if each.tag == "tr"]))
    cells, taken, top = [], set[tuple[int, int]](), 0
    for group in sorted(groups, key=lambda each: _GROUPS.index(each.tag)):
        rows = setter.parts(group, "tr")
        for y, row in enumerate(rows, top):
            for cell in setter.parts(row, "td", "th"):
                x = next(x for x in count() if (x, y) not in taken)
                bottom = min(y + (_span(cell, "rowspan") or len(rows)), top + len(rows))
                place = range(x, x + (_span(cell, "colspan") or 1)), range(y, bottom)
                if not taken.isdisjoint(product(*place)):
                    setter.refuse(cell, "a cell that overlaps another\nMend its colspan.")
                    continue
                taken.update(product(*place))
                cells.append(_Cell(cell, *place, cell.tag == "th" or group.tag == "thead"))
        top += len(rows)
    return cells


def _span(cell: n.Element, name: str) -> int:
    given = cell.attributes.get(name, "").strip()
    return int(given) if given.isdecimal() else 1


def _heading_rows(cells: list[_Cell]) -> int:
    """How many rows at the top hold only headings. They are repeated on each page."""
    filled = (it for it in cells if not it.is_heading and n.visible(it.element.children))
    rows = min((each.rows[0] for each in filled), default=1)
    for cell in reversed(cells):
        rows = cell.rows[0] if cell.rows[0] < rows < cell.rows.stop else rows
    return rows if any(each.is_heading for each in cells if each.rows[0] < rows) else 0


def _cell(setter: "Setter", cell: _Cell, tall: set[int], is_bounds: bool) -> str:
    """One in a `tall` row may be split between pages."""
    element, given = cell.element, cell.element.attributes
    if is_bounds and given.get("scope") == "row":
        # The result's number has a line to itself, above its name.
        number, *name = element.children
        body = setter.inside([number, n.Element.of("br", []), *name])
    else:
        body = setter.marked(element)
        body = call("strong", content(body)) if cell.is_heading else body
    side = re.search(r"align: *(right|center)", f"{given.get('style')};align:{given.get('align')}")
    links = (
        it
        for it in within([element])
        if isinstance(it, n.Reference | n.NoteMark) or n.tag_of(it) == "a"
    )
    return (
        f"(x: {cell.columns[0]}, y: {cell.rows[0]}, colspan: {len(cell.columns)}, "
        f"rowspan: {len(cell.rows)}, body: {content(body)}, "
        f"align: {side[1] if side else 'left'}, has-link: {boolean(any(links))}, "
        f"breakable: {boolean(not tall.isdisjoint(cell.rows))})"
    )


def _unbreakable(cells: list[_Cell], column: int) -> str:
    """What sets the column's least width: its longest words and formulas, and any long name."""
    own = [each.element for each in cells if each.columns == range(column, column + 1)]
    nodes = list(within(own))
    maths = [mathml.read(each.drawn()) for each in nodes if isinstance(each, n.Formula)]
    maths.sort(key=lambda each: len(each.signs))
    firm, long = [f"${each.whole}$" for each in maths[-2:]], []
    plain = [it.text for it in nodes if isinstance(it, n.Text | n.Value | n.Reference | n.Term)]
    code = [n.text_of([each]) for each in nodes if n.tag_of(each) == "code"]
    for style, texts in ("text", plain), ("raw", code):
        found = sorted(re.split("[ \n]", " ".join(texts)), key=len, reverse=True)
        firm += [f"{style}({string(each)})" for each in found if len(each) < LONG][:1]
        long += [f"{style}({string(each)})" for each in found if len(each) >= LONG][:1]
    return array([array(firm), array(long)])
