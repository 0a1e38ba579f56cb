"""A drawn formula as one line of text, for a table of contents, a search or a description."""

import re
from functools import lru_cache
from html import unescape
from typing import Any

from lxml import etree

# Follows a function's name. It becomes a space, unless a bracket comes next.
_APPLY = "\u2061"
# Stands for room in the drawing, and becomes a space.
_GAP = "\u2063"
_RELATIONS = set("=≠≈<>≤≥∈∉⊆⊇⊂⊃∪∩∖∧∨→↦⟹⟺×")
_SIGNS = set("+−±")
# The empty string is the edge of a row.
_SEPARATORS = {*_RELATIONS, *_SIGNS, *",.;:", ""}
_OPENING, _CLOSING = {*_SEPARATORS, *"([{"}, {*_SEPARATORS, *")]}"}
_LARGE = set("∑∏∫⋃⋂")
_MARKS = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303", "′": "′", "″": "″"}
_SCRIPTS = {"msup": "^", "msub": "_", "msubsup": "_^"}
_SCRIPTS |= {"mover": "^", "munder": "_", "munderover": "_^"}


def without_tags(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", html))


@lru_cache(maxsize=8192)
def plain_text(mathml: str, *, spaced: bool = True) -> str:
    """With the brackets and spaces that the drawing shows by position. Other HTML loses its tags.

    A heading's address is made from its text, in which signs are not `spaced`.

    >>> half = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
    >>> formula = f"<math><mi>y</mi><mo>≥</mo>{half}<mi>x</mi></math>"
    >>> plain_text(formula), plain_text(formula, spaced=False)
    ('y ≥ (1/2)x', 'y≥(1/2)x')
    """
    if "<math" not in mathml:
        return without_tags(mathml)
    text = re.sub(rf"{_APPLY}(?=[(\[])", "", _text(parsed(mathml), spaced))
    return " ".join(re.sub(f"[{_APPLY}{_GAP}]", " " * spaced, text).split())


def _text(element: Any, spaced: bool) -> str:
    if element.tag == "mo" and spaced:
        return _spaced(element)
    if element.tag in _SCRIPTS and len(element) > 1:
        return _scripted(element, spaced)
    parts = [_text(child, spaced) + (child.tail or "") for child in element]
    if element.tag == "mfrac" and len(parts) == 2:
        return _fraction(element, *parts)
    if element.tag == "msqrt":
        return "√" + _grouped("".join(parts))
    is_gap = element.tag == "mtd" or (element.tag == "mspace" and element.get("width"))
    return (_GAP if is_gap else element.text or "") + "".join(parts)


def _spaced(operator: Any) -> str:
    text = operator.text or ""
    if text in _RELATIONS or (text in _SIGNS and _beside(operator, before=True) not in _OPENING):
        return f" {text} "
    if text in {",", ":", ";"}:
        return f"{text} "
    return f" {text}{_APPLY}" if text.isascii() and text.isalpha() else text


def _scripted(element: Any, spaced: bool) -> str:
    base, *scripts = element
    gap = _GAP * (base.text in _LARGE)
    if len(scripts) == 1 and scripts[0].text in _MARKS:
        return _text(base, spaced) + _MARKS[scripts[0].text] + gap
    signs = zip(_SCRIPTS[element.tag], scripts, strict=False)
    after = (sign + _grouped(_text(script, spaced=False)) for sign, script in signs)
    return _text(base, spaced=False) + "".join(after) + gap


def _fraction(element: Any, above: str, below: str) -> str:
    if element.get("linethickness") == "0":
        return f"{above} choose {below}"
    text = f"{_grouped(above)}/{_grouped(below)}"
    is_apart = _beside(element, before=True) in _OPENING and _beside(element) in _CLOSING
    return text if is_apart else f"({text})"


def _beside(element: Any, *, before: bool = False) -> str:
    """The next thing in the element's row: its text, or the name of what is more than text."""
    for other in element.itersiblings(preceding=before):
        if other.tag != "mspace":
            return str(other.tag if len(other) else (other.text or "").strip(" "))
    return ""


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"


def parsed(html: str) -> Any:
    """With a parser of its own. Through lxml's, threads would share one unlocked table of names."""
    return etree.HTML(html, etree.HTMLParser())
