"""The index of results, the glossary and the table of bounds. Each takes a comment's place."""

import re
import unicodedata
from dataclasses import replace
from html import escape
from itertools import groupby
from string import ascii_uppercase
from urllib.parse import quote

from pacnotes.engine.course import addresses
from pacnotes.engine.course.excerpts import definitions, moved
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.nodes import (
    Element,
    Formula,
    Nodes,
    Reference,
    Statement,
    Term,
    Text,
    find,
)
from pacnotes.engine.document.page import Document
from pacnotes.engine.document.rules import displays
from pacnotes.engine.document.statements import status_of

# The comma or full stop that a display has from the sentence around it.
_LAST_MARK = re.compile(r"<(m[io])\b[^>]*>[.,]</\1>(?=(?:</\w+>)*$)")


def contents(kind: str, documents: list[Document], here: str) -> Nodes:
    """For the page at the address `here`. Its new references are yet to be resolved."""
    make = {"index of results": _results, "glossary": _glossary, "table of bounds": _bounds}[kind]
    return make(documents, here)


def lectures(documents: list[Document], here: str) -> Nodes:
    """Under the titles of their parts. Of one that is not released, only the title is given."""
    listed: Nodes = []
    numbered = (each for each in documents if each.page.lecture)
    for part, its in groupby(numbered, lambda each: each.page.part):
        if part:
            listed.append(Element.of("p", [Element.of("strong", [Text.of(part)])]))
        listed.append(Element.of("ul", [_lecture(each, here) for each in its]))
    return listed


def _lecture(lecture: Document, here: str) -> Element:
    label, name = Text(f"Lecture\xa0{lecture.chapter}"), lecture.title
    name = name.removeprefix(f"{lecture.chapter}. ") + "." * name[-1:].isalnum()
    if lecture.page.absence:
        notice = Element.of("em", [Text("Not yet released.")])
        return Element.of("li", [label, Text.of(f": {name} "), notice])
    link = {"href": addresses.relative(lecture.page.url, here), "class": "reference"}
    named = [Element.of("a", [label], link), Text(": "), Element.of("strong", [Text.of(name)])]
    return Element.of("li", [*named, Text.of(f" {lecture.description}".rstrip())])


def _results(documents: list[Document], here: str) -> Nodes:
    sections: Nodes = []
    for document in documents:
        rows: Nodes = [
            Element.of("li", [*_named(each), Text(" "), _status(status_of(each))])
            for each in document.all(Statement)
            if each.kind in {"definition", "algorithm", *RESULTS}
        ]
        if rows:
            sections.append(Element.of("h2", [Text(escape(document.title))]))
            sections.append(Element.of("ul", moved(rows, document, here), {"class": "results"}))
    return sections


def _glossary(documents: list[Document], here: str) -> Nodes:
    terms = [(*found, each) for each in documents for found in each.derived(definitions, here)]
    terms.sort(key=lambda each: alphabetical(each[0].headword))
    entries: Nodes = []
    for anchor, meanings in groupby(terms, key=lambda each: each[0].anchor):
        for number, (term, passage, document) in enumerate(meanings):
            if not number:
                entries.append(Element.of("dt", [Text(escape(term.headword))], {"id": anchor}))
            href = addresses.relative(f"{document.page.url}#{quote(anchor)}", here)
            source = Element.of(
                "a", [Text(escape(document.title))], {"href": href, "class": "reference"}
            )
            entries.append(Element.of("dd", [*passage, Text(" "), _status([source])]))
    # The theme's own search, too, should lead to the passages themselves.
    listed = Element.of("dl", entries, {"class": "glossary", "data-search-exclude": ""})
    return [_alphabet([term for term, _, _ in terms]), listed]


def _alphabet(terms: list[Term]) -> Element:
    """Each letter leads to the first of the sorted terms that is filed under it."""
    firsts = {alphabetical(term.headword)[0][:1].upper(): term for term in reversed(terms)}
    letters: Nodes = [
        Element.of("a", [Text(letter)], {"href": f"#{quote(firsts[letter].anchor)}"})
        if letter in firsts
        else Element.of("span", [Text(letter)], {"aria-hidden": "true"})
        for letter in ascii_uppercase
    ]
    bar = {"class": "alphabet on-screen", "aria-label": "Terms by letter"}
    return Element.of("nav", letters, bar | {"data-search-exclude": ""})


def _bounds(documents: list[Document], here: str) -> Nodes:
    headings: Nodes = [Element.of("th", [Text(each)]) for each in ("Result", "Assumes", "Gives")]
    rows: Nodes = [Element.of("thead", [Element.of("tr", headings)])]
    for document in documents:
        for result in document.all(Statement):
            if {"assumes", "gives"} <= result.options.keys():
                cells: Nodes = [
                    Element.of("th", _named(result), {"scope": "row"}),
                    Element.of("td", result.options["assumes"]),
                    Element.of("td", _given(result)),
                ]
                rows += moved([Element.of("tr", cells)], document, here)
    return [Element.of("table", rows, {"class": "bounds"})]


def _given(result: Statement) -> Nodes:
    """With the last formula that the result displays, unless the option displays another."""
    given = list(result.options["gives"])
    if not any(each.is_display for each in find(given, Formula)):
        given += [Text(" "), *displays(result)[-1:]]
    if isinstance(last := given[-1], Formula) and last.is_display:
        given[-1] = replace(last, mathml=_LAST_MARK.sub("", last.mathml))
    return given


def _named(statement: Statement) -> Nodes:
    return [Reference(statement.id), Text(" "), *statement.title]


def _status(notes: Nodes) -> Element:
    return Element.of("span", notes, {"class": "status"})


def alphabetical(headword: str) -> list[str]:
    """A Greek letter is filed under its name, as in "ε (epsilon)"."""
    plain = unicodedata.normalize("NFKD", headword.lower()).encode("ascii", "ignore").decode()
    return [*re.findall(r"\w+", plain), "", headword.lower()]
