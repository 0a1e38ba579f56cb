"""A drawn formula as text that reads rightly in the middle of an excerpt."""

import re
from functools import lru_cache
from typing import Any

from lxml import etree

from pacnotes.formulas.drawing.text import plain_text

_APPLY = "\u2061"
# Follows a function's name. It becomes a space, unless a bracket comes next.
_GAP = "\u2009"
_RELATIONS = set("=≠≈<>≤≥∈∉⊆⊇⊂⊃∪∩∖∧∨→↦⟹⟺×")
_SIGNS = set("+−±")
# The empty string is the edge of a row.
_SEPARATORS = {*_RELATIONS, *_SIGNS, *",.;:", ""}
_OPENING, _CLOSING = {*_SEPARATORS, *"([{"}, {*_SEPARATORS, *")]}"}
_LARGE = set("∑∏∫⋃⋂")
_MARKS = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303", "′": "′", "″": "″"}
_AS_SCRIPT = {"mover": "msup", "munder": "msub"}
_SCRIPTED = {*_AS_SCRIPT, "msub", "msup", "msubsup", "munderover"}


@lru_cache(maxsize=4096)
def readable(mathml: str) -> str:
    """`plain_text`, with the spaces and brackets that the drawing shows by position.

    >>> half = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
    >>> readable(f"<math><mi>y</mi><mo>≥</mo>{half}<mi>x</mi></math>")
    'y ≥ (1/2)x'
    """
    formula = etree.HTML(mathml).find(".//math")
    for element in list(formula.iter()):
        if element.tag == "mo":
            _space(element)
        elif element.tag == "mfrac" and len(element) == 2:
            _fraction(element)
        elif element.tag in _SCRIPTED and len(element) >= 2:
            _script(element)
        elif element.tag == "mtd" or (element.tag == "mspace" and element.get("width")):
            element.text = " "
    text = plain_text(etree.tostring(formula, encoding="unicode", method="html"))
    return " ".join(re.sub(rf"{_GAP}(?=[(\[])", "", text).split())


def _space(operator: Any) -> None:
    text = operator.text or ""
    if text == _APPLY:
        operator.text = _GAP
    elif any(each.tag in _SCRIPTED for each in operator.iterancestors()):
        return
    elif text in _RELATIONS or (text in _SIGNS and _beside(operator, before=True) not in _OPENING):
        operator.text = f" {text} "
    elif text in {",", ":", ";"}:
        operator.text = f"{text} "
    elif text.isascii() and text.isalpha():
        operator.text = f" {text}{_GAP}"


def _fraction(fraction: Any) -> None:
    if fraction.get("linethickness") == "0":
        fraction.tag, fraction[0].tail = "mrow", " choose "
    elif _beside(fraction, before=True) not in _OPENING or _beside(fraction) not in _CLOSING:
        brackets = fraction.makeelement("mrow")
        fraction.addprevious(brackets)
        brackets.append(fraction)
        brackets.text, fraction.tail = "(", ")"


def _script(element: Any) -> None:
    base, script = element[:2]
    if base.text in _LARGE:
        element.tail = " "
    if len(element) == 2 and script.text in _MARKS:
        element.tag, script.text = "mrow", _MARKS[script.text]
    else:
        element.tag = _AS_SCRIPT.get(element.tag, element.tag)


def _beside(element: Any, *, before: bool = False) -> str:
    """The next thing in the element's row: its text, or the name of what is more than text."""
    for other in element.itersiblings(preceding=before):
        if other.tag != "mspace":
            return str(other.tag if len(other) else (other.text or "").strip(" "))
    return ""
