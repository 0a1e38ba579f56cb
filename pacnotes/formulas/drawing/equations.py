"""Gives the lines of a display their numbers, by LaTeX's rules."""

import re
from collections.abc import Callable
from html import unescape

from pacnotes.formulas.drawing.lines import (
    Tag,
    declines_number,
    labels,
    lines,
    only_tag,
    units,
)
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.tex.tree import (
    Group,
    Node,
    is_line_break,
    is_space,
    parse,
    unreadable,
    visible,
    written,
)


def numbered(tex: str, next_number: Callable[[], str]) -> tuple[str, list[tuple[str, str]]]:
    r"""The display with a `\tag` for each number, and each label with its number or tag.

    A line with a `\label` always gets a number, so that a reference has something to say. A tag
    is returned as plain text, which is not escaped.

    >>> numbered(r"a = b \label{x}", lambda: "13.1")
    ('a = b \\label{x}\\tag{13.1}', [('x', '13.1')])
    """
    try:
        nodes = parse(tex)
        display = lines(nodes)
        parts = [(unit, end, only_tag(unit), labels(unit)) for unit, end in units(display)]
    except ValueError as error:
        raise unreadable(tex, error) from None
    pairs: list[tuple[str, str]] = []
    display.body.clear()
    for unit, end, tag, names in parts:
        if tag:
            pairs += [(name, _plain(tag)) for name in names]
        elif names or (display.is_numbered and visible(unit) and not declines_number(unit)):
            number = next_number()
            pairs += [(name, number) for name in names]
            place = _end_of_content(unit)
            unit[place:place] = [r"\tag", Group([number])]
        display.body.extend([*unit, end])
    return written(nodes), pairs


def _end_of_content(nodes: list[Node]) -> int:
    end = len(nodes)
    while end and (is_space(nodes[end - 1]) or is_line_break(nodes[end - 1])):
        end -= 1
    return end


def _plain(tag: Tag) -> str:
    def refuse(*_: str) -> str:
        raise ValueError(r"a \tag that has a \label cannot hold \val, \ref or \eqref")

    drawn = mathml(written([r"\text", Group(tag.words)]), refuse, display=False, reference=refuse)
    return " ".join(unescape(re.sub("<[^>]*>", "", drawn)).split())
