"""What a page gives to the glossary and to the table of bounds, in its own words and formulas."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import render_inner_html

from pacnotes.engine.document import inlines, sentences
from pacnotes.engine.document.context import Bound, Term
from pacnotes.engine.document.draft import Draft, Inline
from pacnotes.engine.document.statements import Statement
from pacnotes.engine.run.record import Holder
from pacnotes.formulas.reading.quoting import is_misquoted

# The comma or full stop that a display has from the sentence around it.
_LAST_MARK = re.compile(r"<(m[io])\b[^>]*>[.,]</\1>(?=(?:</\w+>)*$)")


class Excerpts:
    """They join the page while Markdown reads it, and `collect` takes them out again."""

    def __init__(self, statements: list[Statement], root: Element, draft: Draft) -> None:
        self._root, self._outline = root, draft.page.outline
        self._terms = list(_terms(draft))
        self._bounds = list(_bounds(statements, draft))
        texts = [term.passage for term in self._terms]
        texts += [text for each in self._bounds for text in (each.assumes, each.gives)]
        self._elements = {text: SubElement(root, "div") for text in dict.fromkeys(texts)}
        for text, element in self._elements.items():
            element.text = " ".join(re.sub(r"(?m)^[ >]+|\[\^[^\]]*\]", "", text).split())

    def collect(self, md: Markdown) -> None:
        html = partial(self._html, md)
        self._outline.terms += [replace(each, passage=html(each.passage)) for each in self._terms]
        self._outline.bounds += [
            Bound(each.id, html(each.assumes), _LAST_MARK.sub("", html(each.gives)))
            for each in self._bounds
        ]
        for element in self._elements.values():
            self._root.remove(element)

    def _html(self, md: Markdown, text: str) -> str:
        """With no id, since an id belongs to the original."""
        html = render_inner_html(self._elements[text], md)
        return re.sub(r'(<\w+[^<>]*?) id="[^"]*"', r"\1", html)


def _terms(draft: Draft) -> Iterator[Term]:
    if not any(inline.span.kind == "term" for inline in draft.inlines):
        return
    anchors = set()
    for passage in _passages(draft):
        for inline in _terms_among(passage, draft):
            headword = inline.span.word
            if (anchor := inlines.term_anchor(headword)) in anchors:
                advice = r"Tell them apart with \term[headword]{words}, or make one of them bold."
                draft.refuse(inline.line, f"this page defines {headword!r} twice\n{advice}")
            anchors.add(anchor)
            yield Term(headword, anchor, passage)


def _passages(draft: Draft) -> list[str]:
    """The page's sentences. In a definition, one that defines nothing joins the one before it."""
    text, previous = draft.published, None
    passages: list[str] = []
    opened = [(found.start(), found[1]) for found in re.finditer(r"(?m)^[ >]*/{3,} *(\w*)", text)]
    for start, end in sentences.spans_in(draft):
        sentence = text[start:end]
        holder = max((mark for mark in opened if mark[0] < start), default=(0, ""))
        is_joined = holder[1] == "definition" and holder == previous
        if is_joined and not (_terms_among(sentence, draft) and _terms_among(passages[-1], draft)):
            passages[-1] += sentence
        else:
            passages.append(sentence)
        previous = holder
    return passages


def _terms_among(text: str, draft: Draft) -> list[Inline]:
    found = inlines.among(text, draft)
    return [each for each in found if each.span.kind == "term" and not each.in_code]


def _bounds(statements: list[Statement], draft: Draft) -> Iterator[Bound]:
    for statement in statements:
        own = {
            number: each.span
            for number, each in enumerate(draft.inlines)
            if each.located.holder == Holder(statement.kind, statement.id)
        }
        for each in inlines.among(statement.assumes + statement.gives, draft):
            printed = (span.content for span in own.values())
            if each.span.kind in {"inline", "display"} and is_misquoted(each.span.content, printed):
                draft.refuse(each.line, f"{statement} does not itself print {each.typed}")
        displays = [number for number, span in own.items() if span.kind == "display"]
        if statement.assumes and statement.gives and displays:
            given = [each.span.kind for each in inlines.among(statement.gives, draft)]
            formula = "" if "display" in given else inlines.token(displays[-1])
            yield Bound(statement.id, statement.assumes, f"{statement.gives} {formula}")
        elif statement.assumes or statement.gives:
            draft.refuse(
                statement.line,
                f"{statement} needs `assumes`, `gives` and a displayed formula, "
                "to be in the table of bounds",
            )
