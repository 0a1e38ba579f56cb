"""Reads a formula's MathML once, refuses what paper cannot set, and keeps its forms in Typst."""

import re
import sys
from collections.abc import Callable, Container
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from lxml import etree

from pacnotes.engine.outputs.paper import formulas
from pacnotes.engine.outputs.paper.syntax import Unsettable
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.rejoining import is_one_thought, run_on
from pacnotes.formulas.drawing.text import parsed
from pacnotes.formulas.speaking.speech import spoken
from pacnotes.formulas.tex.rewriting import standard

_TOKENS = {"mi", "mo", "mn", "mtext", *formulas.TEXT_STYLES, "span"}
# Each other element that has a case, with the numbers of children that it may have.
_PARTS: dict[str, Container[int]] = {"mspace": (0,), "mprescripts": (0,), "mmultiscripts": (4, 6)}
_PARTS |= dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], (2,))
_PARTS |= {"msubsup": (3,), "munderover": (3,), "mtable": range(1, sys.maxsize)}
_ROWS = {"math", "mrow", "mstyle", "msqrt", "mpadded", "mphantom", "menclose", "mtr", "mtd"}
_LENGTH = r"-?\d*\.?\d+(?:em|rem|ex|px|pt)?"
# Each attribute and each style that is heeded, or that changes nothing on paper.
_KNOWN = re.compile(
    rf"""(?:id|class|xmlns|alttext|data-[\w-]+|aria-\w+|display|displaystyle|form|fence|separator
          |stretchy|symmetric|largeop|movablelimits|accent|accentunder|justify-items
          |math-shift):.*
      | (?:[lr]space|minsize|maxsize|voffset|margin-left|padding-\w+|mspace\ width):{_LENGTH}
      | mpadded\ (?:width|height):0
      | scriptlevel:[012] | mathvariant:normal | linethickness:0
      | m(?!ath|t[rd])\w+\ color:\#[0-9a-fA-F]{{6}}
      | notation:(?:box|(?:updiagonal|downdiagonal|horizontal)strike)+
      | text-align:[\w-]+ | padding-bottom:calc.* | border-(?:top|right|bottom|left):.*
      | font-size:\d+% | font-variant-caps:small-caps""",
    re.VERBOSE,
)
# A display with more lines than this may be split between pages.
_MANY_LINES = 12
# A dollar that has a space inside it, or a digit after the pair, is money.
_TEX_IN_TEXT = re.compile(r"\$(?!\s)([^$]+)(?<!\s)\$(?!\d)|\\\((.+?)\\\)")


@dataclass(frozen=True)
class Math:
    signs: str = ""
    # What a screen reader says for it.
    spoken: str = ""
    # What it holds that paper cannot set.
    refusal: str = ""
    is_display: bool = False
    is_tagged: bool = False
    anchors: tuple[str, ...] = ()
    # What stands between Typst's dollars. A table of numbered lines uses a length, `gap`.
    whole: str = ""
    # If it was broken to fit a phone, its wider forms, the widest first.
    rejoined: tuple[str, ...] = ()
    # The same for a slide, where a long chain keeps a line for each step.
    rejoined_on_slides: tuple[str, ...] = ()
    in_text: str = ""
    # If it may be split, each line's cells and anchors.
    lines: tuple[tuple[str, tuple[str, ...]], ...] = ()
    spoken_lines: tuple[str, ...] = ()


@lru_cache(maxsize=8192)
def read(mathml: str) -> Math:
    # One that could not be drawn has an error of its own.
    if (math := parsed(f"<p>{mathml}").find(".//math")) is None:
        return Math()
    etree.strip_elements(math, "annotation", "annotation-xml", with_tail=False)
    etree.strip_tags(math, "semantics")
    try:
        for element in math.iter():
            _check(element)
        return replace(_forms(math), spoken=spoken(math))
    except Unsettable as error:
        return Math(refusal=str(error))
    except RecursionError:
        return Math(refusal="a formula that is nested so deeply\nGive some of its parts names.")


def described(alt: str) -> str:
    """A picture's description, with words for any TeX in it. What is not TeX stays as it is."""

    def words(found: re.Match[str]) -> str:
        try:
            drawn = mathml(standard(found[1] or found[2]), str, display=False)
        except ValueError:
            return found[0]
        return read(drawn).spoken or found[0]

    return _TEX_IN_TEXT.sub(words, alt)


def _check(element: Any) -> None:
    tag = element.tag
    if tag not in _TOKENS:
        if tag not in _ROWS and len(element) not in _PARTS.get(tag, ()):
            raise Unsettable(f"this formula's <{tag}>")
        if "".join([element.text or "", *(each.tail or "" for each in element)]).strip():
            raise Unsettable(f"text that stands loose in <{tag}>")
    elif len(element) and (tag in {"mi", "mo", "mn"} or element.text or element[0].tail):
        raise Unsettable(f"markup inside this formula's <{tag}>")
    given = dict(element.items())
    styles = filter(str.strip, given.pop("style", "").split(";"))
    for each in [*map(":".join, given.items()), *styles]:
        setting = each.replace(" ", "")
        if not (_KNOWN.fullmatch(setting) or _KNOWN.fullmatch(f"{tag} {setting}")):
            raise Unsettable(f"this formula's {setting}")


def _forms(math: Any) -> Math:
    signs, whole = "".join(math.itertext()), formulas.typeset(math)
    if math.get("display") != "block":
        in_text = formulas.in_text(math, whole)
        return Math(signs, anchors=_anchors(math), whole=whole, in_text=in_text)
    lines = math.findall("mtable/mtr") if len(math) == 1 else []
    may_split = len(lines) > _MANY_LINES and not math.xpath(
        "boolean(.//@style[contains(., 'border')])"
    )
    return Math(
        signs,
        is_display=True,
        is_tagged=math.get("class") == "tagged",
        anchors=_anchors(math),
        whole=whole,
        rejoined=_rejoined(math, _is_one_chain) if lines else (),
        rejoined_on_slides=_rejoined(math, is_one_thought) if lines else (),
        lines=tuple((formulas.line(each), _anchors(each)) for each in lines if may_split),
        spoken_lines=tuple(spoken([each]) for each in lines if may_split),
    )


def _anchors(element: Any) -> tuple[str, ...]:
    return tuple(filter(None, (each.get("id") for each in element.iterdescendants())))


def _rejoined(math: Any, is_one: Callable[[Any], bool]) -> tuple[str, ...]:
    r"""As one line if it `is_one`, and then with just the rows that start `&\quad` run on."""
    bare = deepcopy(math)
    margins = bare.xpath("mtable/mtr/mtd[contains(@class, 'margin')]")
    # Only a number on the last line can stand for the whole.
    if any(map(len, margins[:-1])):
        return ()
    for margin in margins:
        margin.getparent().remove(margin)
    forms = []
    if is_one(bare):
        forms.append(run_on(bare, lambda row: row.getprevious() is not None))
    if any(map(_runs_on, bare.iterfind("mtable/mtr"))):
        forms.append(run_on(bare, _runs_on))
    for row in (row for form in forms for row in form.iterfind("mtable/mtr") if margins):
        row.insert(0, deepcopy(margins[0]))
        row.append(deepcopy(margins[-1 if row.getnext() is None else 0]))
    return tuple(dict.fromkeys(map(formulas.typeset, forms)))


def _is_one_chain(math: Any) -> bool:
    return is_one_thought(math, most_steps=sys.maxsize)


def _runs_on(row: Any) -> bool:
    is_pair = len(row) == 2 and row.getprevious() is not None and len(row.getprevious()) == 2
    indented = "mtd[2][*[1][self::mspace][@width='1em']][*[2][self::mo][not(@lspace)]]"
    return is_pair and not len(row[0]) and bool(row.xpath(indented))
