"""A display that was broken to fit a phone, as one line for where there is room."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from typing import Any, NamedTuple

from lxml import etree

from pacnotes.formulas.drawing.text import parsed

# A derivation of more steps than this reads better with a line for each.
_MOST_STEPS = 2
_RELATIONS = set("=≠≈<>≤≥∈⊆⊂⊇⊃⟹⟺⇒⇔≡∼")
_SIGNS = set("+−±×⋅·∪∩∧∨")
_INDENT = "self::mspace[@width='1em' or @width='2em']"

# Rough widths, in ems of the math font.
_LETTER, _CAPITAL, _NARROW, _LARGE, _ROOT = 0.54, 0.76, 0.36, 1.5, 1.1
_AROUND_RELATION, _AROUND_SIGN, _AROUND_OTHER = 0.75, 0.65, 0.17
_SCRIPT = 0.75
# A line that is judged too narrow would have to be scrolled, so the guess errs the other way.
_SAFETY = 1.1
# The theme's math.css has a rule for each of these widths, in ems of the text, and sets this scale.
ROOMS = (24, 28, 32, 36, 40)
_MATH_SCALE = 1.12


class BothForms(NamedTuple):
    # The broken form, and then the joined one, which is hidden until a style sheet shows it.
    mathml: str
    # The width that the joined form needs.
    room: int


def run_on(math: Any, continues: Callable[[Any], bool]) -> Any:
    """A copy in which each row of the table that `continues` is part of the row above."""
    whole = deepcopy(math)
    for row in filter(continues, whole.findall("mtable/mtr")):
        row.getprevious()[-1].extend(_unindented(row[1]))
        row.getparent().remove(row)
    return whole


@lru_cache(maxsize=8192)
def with_one_line(mathml: str) -> BothForms | None:
    """None if the display is not broken, or must stay so."""
    if "<mtable" not in mathml or not is_one_thought(math := parsed(mathml).find(".//math")):
        return None
    whole = run_on(math, lambda row: row.getprevious() is not None)
    needed = _SAFETY * _MATH_SCALE * _width(whole)
    if needed > ROOMS[-1]:
        return None
    whole.set("style", "display: none")
    joined = etree.tostring(whole, method="html", encoding="unicode", with_tail=False)
    return BothForms(mathml + joined, min(room for room in ROOMS if room >= needed))


def is_one_thought(math: Any, most_steps: float = _MOST_STEPS) -> bool:
    """Whether each row goes on from the one above, in few steps."""
    rows = math.findall("mtable/mtr")
    # A number belongs to its own line, and a link can have only one target.
    if len(math) != 1 or len(rows) < 2 or math.xpath(".//@id") or any(len(it) != 2 for it in rows):
        return False
    return all(map(_goes_on, rows[1:])) and sum(map(_is_step, rows)) <= most_steps


def _unindented(cell: Any) -> list[Any]:
    return list(cell[1:] if len(cell) and cell[0].xpath(_INDENT) else cell)


def _goes_on(row: Any) -> bool:
    """A sign that a relation follows, as in `-c = d`, may start a new equation."""
    sign = _opening(row)
    return _is_aligned(row) and (sign in _RELATIONS or (sign in _SIGNS and not _is_step(row)))


def _opening(row: Any) -> str:
    """The sign that starts the row's second cell. One with spaces of its own joins nothing."""
    parts = [each for each in _unindented(row[1]) if each.tag != "mspace"]
    return parts[0].text if parts and parts[0].tag == "mo" and not parts[0].get("lspace") else ""


def _is_aligned(row: Any) -> bool:
    """Whether it is a row of `aligned` with no left side, and not of a matrix."""
    return not len(row[0]) and "padding-right: 0" in row[0].get("style", "")


def _is_step(row: Any) -> bool:
    return any(sign.text in _RELATIONS for sign in row.iterfind("mtd/mo"))


def _width(element: Any) -> float:
    parts = [_width(child) for child in element]
    match element.tag:
        case "mi" | "mn" | "mtext":
            return sum(map(_letter_width, "".join(element.itertext())))
        case "mo":
            return _sign_width(element.text or "")
        case "mspace":
            ems = re.fullmatch(r"([\d.]+)em", element.get("width", ""))
            return float(ems[1]) if ems else 0
        case "mfrac":
            return max(parts) + _AROUND_OTHER
        case "msub" | "msup" | "msubsup":
            return parts[0] + _SCRIPT * max(parts[1:])
        case "munder" | "mover" | "munderover":
            return max(parts[0], _SCRIPT * max(parts[1:]))
        case "msqrt" | "mroot":
            return sum(parts) + _ROOT
        case "mtable":
            return max(parts, default=0)
    return sum(parts)


def _letter_width(letter: str) -> float:
    return _CAPITAL if letter.isupper() or letter in "mw" else _LETTER


def _sign_width(sign: str) -> float:
    if sign in _RELATIONS | _SIGNS:
        drawn = _LARGE if sign in "⟹⟺" else _LETTER
        return drawn + (_AROUND_RELATION if sign in _RELATIONS else _AROUND_SIGN)
    if sign in set("∑∏∫⋃⋂"):
        return _LARGE + _AROUND_OTHER
    if sign in set("()[]|‖,.\u2061"):
        return _NARROW
    return sum(map(_letter_width, sign)) + _AROUND_OTHER
