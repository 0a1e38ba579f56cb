"""A document as the passages that a search can lead to, each with its weight in the ranking.

The half that runs in the browser is in `site/theme/search`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pacnotes.engine.document import nodes as n
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.page import Document

Entry = dict[str, Any]

_WEIGHTS = dict.fromkeys(RESULTS, 1.5) | {
    "definition": 2,
    "term": 1.5,
    "opening": 1.2,
    "exercise": 0.7,
    "figure": 0.6,
    "table": 0.6,
    "proof": 0.5,
    "question": 0.3,
    "hint": 0.1,
    "solution": 0.1,
    "check": 0.1,
    "code": 0.05,
}
# For a page such as a guide or a glossary, which is no lecture and states nothing of its own.
_SUPPORTING_PAGE = 0.15
_UNREAD_CLASSES = {"headerlink", "doc-labels", "linenos"}
_BETWEEN = {"td": " · ", "th": " · ", "tr": " | ", "thead": " | "}
# The headings of a table that tells the search what else a reader may call things.
_OTHER_NAMES = ["Elsewhere", "In this course"]
_LINKING_WORDS = {"hint": "for", "solution": "to"}


@dataclass
class _Passage:
    kind: str
    anchor: str = ""
    label: str = ""
    title: str = ""
    # The headwords that it defines.
    terms: list[str] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    # The course's name for a thing, by each other name that the passage lists.
    aliases: dict[str, str] = field(default_factory=dict)


def entries(document: Document, meta: Mapping[str, Any]) -> list[Entry]:
    """`meta` is the page's front matter, of which Material's `search` and `tags` are obeyed."""
    options = meta.get("search") or {}
    if options.get("exclude"):
        return []
    found = _Cutter(document).found
    _give_results_their_names(found)
    opening = found[0]
    title = opening.title = opening.title or document.title
    if document.page.lecture and document.chapter:
        opening.label = f"Lecture {document.chapter}"
        opening.title = title.removeprefix(f"{document.chapter}. ")
    if isinstance(tags := meta.get("tags"), list):
        opening.pieces += [f" {tag}" for tag in tags]
    teaches = document.page.lecture or any(each.kind in {"definition", *RESULTS} for each in found)
    boost = options.get("boost", 1 if teaches else _SUPPORTING_PAGE)
    return [_entry(each, document.page.url, title, boost) for each in found]


def _give_results_their_names(passages: list[_Passage]) -> None:
    """A term that is the title of a result leads to the result, and not to a remark on it."""
    results = {_bare(each.title): each for each in passages if each.kind in RESULTS}
    for passage in (each for each in passages if each.kind == "term"):
        for term in [each for each in passage.terms if _bare(each) in results]:
            passage.terms.remove(term)
            passage.title = passage.title or term
            results[_bare(term)].terms.append(term)


def _bare(name: str) -> str:
    return name.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").removeprefix("the ")


def _entry(passage: _Passage, url: str, page: str, boost: float) -> Entry:
    extras = {
        "label": " ".join(passage.label.split()),
        "terms": passage.terms,
        "aliases": passage.aliases,
        "name": passage.anchor if passage.kind == "api" else "",
    }
    return {
        "location": f"{url}#{passage.anchor}" if passage.anchor else url,
        "page": page,
        "title": passage.title,
        "text": " ".join("".join(passage.pieces).split()),
        "weight": round(boost * _WEIGHTS.get(passage.kind, 1), 4),
    } | {name: value for name, value in extras.items() if value}


class _Cutter:
    """Finds the page's opening, then each section, statement, defining paragraph and code."""

    def __init__(self, document: Document) -> None:
        self.found = [_Passage("opening")]
        self._labelled = {each.id: each for each in document.all(n.Statement) if each.label}
        self._read(document.parts, self.found[0])

    def _read(self, nodes: n.Nodes, passage: _Passage) -> _Passage:
        """Add their words to the passage. Returns the one that the next words join."""
        for node in nodes:
            match node:
                case n.Text() | n.Value() | n.Reference():
                    passage.pieces.append(node.text)
                case _:
                    passage = self._node(node, passage)
                    passage.pieces.append(_after(node, nodes))
        return passage

    def _node(self, node: n.Node, passage: _Passage) -> _Passage:
        match node:
            case n.Element():
                return self._element(node, passage)
            case n.Formula() | n.Citation():
                passage.pieces.append(n.text_of([node]))
            case n.Section() | n.Block() | n.Note():
                return self._read(node.parts or node.children, passage)
            case n.Statement():
                self._statement(node, passage)
            case n.Code():
                self._code(node, passage)
            case n.Term():
                passage.terms.append(node.headword)
                passage.pieces.append(node.text)
            # A listing only repeats other pages, and is so long that it would match anything.
            case n.Raw() | n.Drawing() | n.FoldedCode() | n.NoteMark() | n.Withheld() | n.Listing():
                pass
            case _:
                raise NotImplementedError(f"search has no case for {type(node).__name__}")
        return passage

    def _element(self, element: n.Element, passage: _Passage) -> _Passage:
        if element.attributes.get("id") and element.tag in {*n.HEADINGS, "dt"}:
            return self._section(element)
        if _is_unread(element):
            return passage
        if element.tag == "table":
            passage.aliases |= _aliases(element)
        is_free = element.tag in {"p", "li"} and passage.kind in {"opening", "section"}
        if {"output", "cell-output"} & element.classes:
            self._code(element, passage)
        elif "highlighttable" in element.classes:
            self._read(list(n.find(element.children, n.Code)[-1:]), passage)
        elif is_free and (terms := n.find(element.children, n.Term)):
            self._read(element.children, self._new(_Passage("term", terms[0].anchor)))
        # A lab writes its hints in HTML.
        elif element.tag == "details" and "hint" in element.classes:
            hint = _Passage("hint", passage.anchor, "Hint", passage.title)
            self._read(n.visible(element.children)[1:], self._new(hint))
        else:
            return self._read(element.children, passage)
        return passage

    def _section(self, heading: n.Element) -> _Passage:
        opening = self.found[0]
        if heading.tag == "h1" and not opening.title:
            opening.title = _words(heading.children)
            return opening
        kind = "api" if "doc-heading" in heading.classes else "section"
        section = _Passage(kind, heading.attributes["id"], title=_words(heading.children))
        return section if "data-search-exclude" in heading.attributes else self._new(section)

    def _statement(self, statement: n.Statement, outer: _Passage) -> None:
        """An excerpt would show a wrong choice as if it were a fact, so no choice is read."""
        kind, anchor = statement.kind, statement.anchor or outer.anchor
        owner, parts = self._labelled.get(statement.id), statement.children
        match statement:
            case n.Exhibit(id=""):
                self._read(statement.caption, outer)
                return
            case n.Exhibit():
                parts = statement.caption + parts if kind == "table" else statement.parts
            case n.Check():
                parts = [n.Element.of("summary", statement.summary), *parts]
        if reason := statement.options.get("untestable"):
            parts = [*parts, n.Text("No computation can test this: "), *reason]
        if owner is None:
            passage = _Passage(kind, anchor, kind.capitalize(), outer.title)
        else:
            whose = f"{kind.capitalize()} {_LINKING_WORDS.get(kind, 'of')} {owner.label}"
            passage = _Passage(kind, anchor, statement.label or whose, _words(owner.title))
        self._read(parts, self._new(passage))

    def _code(self, node: n.Node, outer: _Passage) -> None:
        code = _Passage("code", outer.anchor, outer.label, outer.title)
        self._new(code).pieces += (f"{n.text_of([each])} " for each in node.children or [node])

    def _new(self, passage: _Passage) -> _Passage:
        self.found.append(passage)
        return passage


def _after(node: n.Node, siblings: n.Nodes) -> str:
    """What parts its words from the next."""
    tag = n.tag_of(node)
    if tag in _BETWEEN and node is not n.visible(siblings)[-1]:
        return _BETWEEN[tag]
    return "" if n.is_inline(node) and tag not in {"label", "button"} else " "


def _aliases(table: n.Element) -> dict[str, str]:
    rows = (
        [_words(cell.children) for cell in n.visible(row.children)]
        for row in n.find(table.children, n.Element)
        if row.tag == "tr"
    )
    if next(rows, None) != _OTHER_NAMES:
        return {}
    return {name.strip(): row[-1] for row in rows for name in row[0].split(",") if name.strip()}


def _is_unread(node: n.Node) -> bool:
    return isinstance(node, n.Element) and (
        node.tag in {"template", "button"}
        or "data-search-exclude" in node.attributes
        or not _UNREAD_CLASSES.isdisjoint(node.classes)
    )


def _words(nodes: n.Nodes) -> str:
    return " ".join(n.text_of(each for each in nodes if not _is_unread(each)).split())
