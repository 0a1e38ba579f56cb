"""Cuts a page into the passages that a search can lead to."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lxml import etree

from pacnotes.engine.document.kinds import COMPANIONS
from pacnotes.formulas.drawing.text import plain_text

# Most of a page's bytes, so they go before it is parsed.
_DRAWING = re.compile(r"<svg\b[^>]* data-search-exclude.*?</svg>", re.DOTALL)
_FORMULA = re.compile(r"<math[\s>].*?</math>", re.DOTALL)

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "dt"}
_UNREAD_TAGS = {"script", "style", "svg", "template", "button"}
_UNREAD_CLASSES = {"headerlink", "statement-heading", "lead", "doc-labels", "linenos"}
_CODE_CLASSES = {"output", "cell-output"}
_INLINE = {"a", "abbr", "b", "code", "dfn", "em", "i", "mark", "span", "strong", "sub", "sup"}
_BETWEEN = {"td": " · ", "th": " · ", "tr": " | ", "thead": " | "}
_LINKING_WORDS = {"hint": "for", "solution": "to"}


@dataclass
class Passage:
    kind: str
    anchor: str = ""
    label: str = ""
    title: str = ""
    # The headwords that it defines.
    terms: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())


def passages(html: str) -> list[Passage]:
    """The page's opening, then each section, statement, defining paragraph and piece of code."""
    html = _FORMULA.sub(lambda found: escape(plain_text(found[0])), _DRAWING.sub("", html))
    root = etree.HTML(f"<body>{html}</body>", etree.HTMLParser(huge_tree=True))
    cutter = _Cutter(root)
    cutter.read_inside(root, cutter.found[0])
    return cutter.found


class _Cutter:
    def __init__(self, root: Any) -> None:
        self.found = [Passage("opening")]
        self._labelled = {each.get("id"): each for each in root.xpath("//*[@data-label]")}

    def read_inside(self, element: Any, passage: Passage) -> Passage:
        """Add the element's words to the passage. Returns the one that the next words join."""
        passage.pieces.append(element.text or "")
        for child in element:
            if isinstance(child.tag, str):
                passage = self._read(child, passage)
            passage.pieces.append(child.tail or "")
        return passage

    def _read(self, element: Any, passage: Passage) -> Passage:
        tag, classes = element.tag, element.get("class", "").split()
        if tag in _HEADINGS and element.get("id"):
            return self._section(element, classes)
        repeats_label = tag == "summary" and _words(element).lower() == passage.kind
        if repeats_label or _is_unread(element, classes):
            return passage
        if tag == "pre" or not _CODE_CLASSES.isdisjoint(classes):
            code = Passage("code", passage.anchor, passage.label, passage.title)
            code.pieces += element.itertext()
            self.found.append(code)
        elif inner := self._passage_of(element, classes, passage):
            self.found.append(inner)
            self.read_inside(element, inner)
        else:
            if tag == "dfn":
                passage.terms.append(element.get("data-term") or _words(element))
            passage = self.read_inside(element, passage)
        if tag not in _INLINE:
            is_last = element.getnext() is None
            passage.pieces.append(" " if is_last else _BETWEEN.get(tag, " "))
        return passage

    def _section(self, heading: Any, classes: list[str]) -> Passage:
        opening = self.found[0]
        if heading.tag == "h1" and not opening.title:
            opening.title = _words(heading)
            return opening
        kind = "api" if "doc-heading" in classes else "section"
        section = Passage(kind, heading.get("id"), title=_words(heading))
        if heading.get("data-search-exclude") is None:
            self.found.append(section)
        return section

    def _passage_of(self, element: Any, classes: list[str], outer: Passage) -> Passage | None:
        """The passage that this element is, if it is one."""
        anchor = element.get("id", outer.anchor)
        if label := element.get("data-label"):
            return Passage(label.rpartition("\xa0")[0].lower(), anchor, label, _title(element))
        if kind := next((each for each in classes if each in COMPANIONS), None):
            owner = self._labelled.get(anchor.removeprefix(f"{kind}-"))
            if owner is None:
                return Passage(kind, anchor, kind.capitalize(), outer.title)
            label = (
                f"{kind.capitalize()} {_LINKING_WORDS.get(kind, 'of')} {owner.get('data-label')}"
            )
            return Passage(kind, anchor, label, _title(owner))
        if element.tag in {"p", "li"} and outer.kind in {"opening", "section"}:
            term = element.find(".//dfn[@id]")
            return None if term is None else Passage("term", term.get("id"))
        return None


def _is_unread(element: Any, classes: list[str]) -> bool:
    return (
        element.tag in _UNREAD_TAGS
        or element.get("data-search-exclude") is not None
        or not _UNREAD_CLASSES.isdisjoint(classes)
    )


def _title(statement: Any) -> str:
    title = statement.find("p/span[@class='title']")
    return "" if title is None else _words(title)


def _words(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and not _is_unread(child, child.get("class", "").split()):
            parts += child.itertext()
        parts.append(child.tail or "")
    return " ".join("".join(parts).split())
