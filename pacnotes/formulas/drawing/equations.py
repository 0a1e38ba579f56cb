"""Gives the lines of a display their numbers, by LaTeX's rules."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile

from pacnotes.formulas.drawing.lines import Display, innermost
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.text import plain_text
from pacnotes.formulas.tex import tree


def numbered(tex: str, next_number: Callable[[], str]) -> tuple[str, list[tuple[str, str]]]:
    r"""The display with a `\tag` for each number, and each label with its number or tag.

    A line with a `\label` always gets a number, so that a reference has something to say. A tag
    is returned as plain text, which is not escaped.

    >>> numbered(r"a = b \label{x}", lambda: "13.1")
    ('a = b \\label{x}\\tag{13.1}', [('x', '13.1')])
    """
    tagged, copied, pairs = "", 0, []
    for end, tag, labels in _named_lines(tex):
        if tag is None:
            tag = next_number()
            tagged, copied = rf"{tagged}{tex[copied:end]}\tag{{{tag}}}", end
        pairs += [(label, tag) for label in labels]
    return tagged + tex[copied:], pairs


@lru_cache(maxsize=8192)
def _named_lines(tex: str) -> list[tuple[int, str | None, list[str]]]:
    """Of each line that has a label or needs a number: where it ends, its tag and its labels."""
    try:
        display = innermost(Display(tree.parse(tex)))
        lines = display.lines()
    except ValueError as error:
        raise tree.unreadable(tex, error) from None
    found, start = [], display.start
    for line in lines:
        needs_number = display.is_numbered and not (line.tags or line.declines_number)
        end = start + sum(map(len, line.typed))
        if line.labels or (needs_number and tree.visible(line.typed)):
            blank = sum(map(len, takewhile(_is_blank, reversed(line.typed))))
            found.append((end - blank, _plain(line.tags[0][1]) if line.tags else None, line.labels))
        start = end + len(line.end)
    return found


def _is_blank(node: tree.Node) -> bool:
    return tree.is_space(node) or tree.is_line_break(node)


def _plain(words: tree.Nodes) -> str:
    def refuse(*_: str) -> str:
        raise ValueError(r"a \tag that has a \label cannot hold \val, \ref or \eqref")

    drawn = mathml(rf"\text{{{tree.written(words)}}}", refuse, display=False, reference=refuse)
    return plain_text(drawn, spaced=False)
