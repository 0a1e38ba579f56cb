"""Every table of amsmath as one that the converter draws, with what it leaves out put back."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from pacnotes.formulas.drawing.slots import Change, Slots
from pacnotes.formulas.tex.tree import (
    Cursor,
    Group,
    Node,
    Nodes,
    cut,
    environment,
    visible,
    written,
)

_DRAWN_AS = {
    **dict.fromkeys(("align", "flalign", "alignat", "alignedat", "split"), "aligned"),
    **dict.fromkeys(("gather", "multline", "multlined"), "gathered"),
    "eqnarray": "darray",
}
_MATRIX = re.compile(r"([pbBvV]?)(small)?matrix(\*?)")
_FENCES = {"p": "( )", "b": "[ ]", "B": r"\{ \}", "v": "| |", "V": r"\| \|"}
# In ems of a ten-point font, so that a gap grows with the text.
_LENGTHS = {"em": 1, "ex": 0.43, "pt": 0.1, "px": 0.075, "mm": 0.285, "cm": 2.85, "in": 7.23}
_LENGTHS |= {r"\baselineskip": 1.2, r"\jot": 0.3}
_LENGTHS |= {r"\smallskipamount": 0.3, r"\medskipamount": 0.6, r"\bigskipamount": 1.2}


def table(
    name: str, nodes: Nodes, prepare: Callable[[Nodes, Slots], Nodes], slots: Slots, *last: Change
) -> Node:
    """The environment `name`, or bare lines if it is empty, with `prepare` run on each cell."""
    matrix = _MATRIX.fullmatch(name)
    name = name if matrix else name.rstrip("*")
    if name in {"", "equation"}:
        name = "aligned" if "&" in nodes else "gathered"
    drawn_as, columns = _DRAWN_AS.get(name, name), _header(name, cursor := Cursor(nodes))
    rows = [(cut(row, at_cells=True), end) for row, end in cut(cursor.rest())]
    changes: list[Change] = []
    # The converter would draw an empty row after a last line break.
    while len(rows) > 1 and len(cells := rows[-1][0]) == 1:
        if (content := visible(cells[0][0])) not in ([], [r"\hline"]):
            break
        rows.pop()
        changes += [_rule_below] if content else []
    if matrix and (matrix[2] or matrix[3]):
        drawn_as, columns = "array", (columns or "c") * max(len(cells) for cells, _ in rows)
        changes += [_small] if matrix[2] else []
    changes += [_infix_signs] if drawn_as == "aligned" else []
    changes += [_CHANGES[name], *last] if name in _CHANGES else last
    body: list[Node] = [Group([columns])] if columns else []
    for place, (cells, end) in enumerate(rows, 1):
        body += [node for cell, sign in cells for node in (*prepare(cell, slots), sign)]
        body += [slots.marker(_gap_below(gap))] if (gap := _ems(end)) else []
        body += [slots.marker(change) for change in changes] if place == len(rows) else ["\\\\ "]
    drawn = environment(drawn_as, body)
    if matrix and matrix[1] and drawn_as == "array":
        left, right = _FENCES[matrix[1]].split()
        return Group([Group([left, drawn], r"\left", r"\right"), right])
    return drawn


def _header(name: str, cursor: Cursor) -> str:
    """Takes what stands before the first cell, and gives the columns that it asks for."""
    if name.endswith("matrix*"):
        return cursor.option("[lcr]")
    if name in {"aligned", "alignedat", "gathered", "multlined", "array"}:
        cursor.option("[tcb]")
    if name in {"array", "darray", "subarray"}:
        return _columns(written(cursor.argument()))
    if name in {"alignat", "alignedat"} and not written(cursor.argument()).strip().isdigit():
        raise ValueError(rf"\begin{{{name}}} needs its number of columns, such as {{2}}")
    return "rcl" if name == "eqnarray" else ""


def _columns(typed: str) -> str:
    columns = re.sub(r"@\{(?:\\[,;:! ]|\\q?quad|\s)*\}", "", typed)
    columns = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda many: many[2] * int(many[1]), columns)
    columns = "".join(re.sub(r"[pmb]\{[^{}]*\}", "l", columns).split())
    if not re.fullmatch("[lcr|:]+", columns):
        raise ValueError(f"an array's columns are given by l, c, r and |, not by {{{typed}}}")
    return columns


def _ems(line_break: str) -> float:
    gap = re.search(r"\[(-?[\d.]*)(.*)\]", "".join(line_break.split()))
    return float(gap[1] or 1) * _LENGTHS[gap[2]] if gap else 0


def _style(cell: Element, style: str) -> None:
    cell.set("style", f"{cell.get('style', '')}{style};")


def _gap_below(ems: float) -> Change:
    def change(_: Element, row: Element) -> None:
        for cell in row:
            _style(cell, f"padding-bottom: calc(0.35ex + {ems:.3g}em)")

    return change


def _rule_below(_: Element, row: Element) -> None:
    for cell in row:
        _style(cell, "border-bottom: 0.05em solid currentcolor")


def _small(drawn: Element, _: Element) -> None:
    drawn.attrib |= {"scriptlevel": "1", "class": "small"}


def _infix_signs(drawn: Element, _: Element) -> None:
    """A sign just after `&` joins two terms, where a browser would take it for a prefix."""
    for sign in (cell[0] for row in drawn for cell in row[1::2] if len(cell)):
        if sign.tag == "mo" and sign.text in {"+", "−", "±", "∓"}:
            sign.set("form", "infix")


def _pairs_apart(drawn: Element, _: Element) -> None:
    for row in drawn:
        for cell in row[2::2]:
            _style(cell, "padding-left: 1.2em")


def _tight_middle(drawn: Element, _: Element) -> None:
    for cell in (cell for row in drawn for cell in row):
        _style(cell, "padding-inline: 0.14em")


def _staggered(drawn: Element, _: Element) -> None:
    if len(drawn) > 1:
        _style(drawn[0][0], "text-align: left;justify-items: start;padding-right: 2em")
        _style(drawn[-1][0], "text-align: right;justify-items: end;padding-left: 2em")


_CHANGES: dict[str, Change] = {
    "align": _pairs_apart,
    "flalign": _pairs_apart,
    "eqnarray": _tight_middle,
    "multline": _staggered,
    "multlined": _staggered,
}
