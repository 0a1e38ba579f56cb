"""What a page gives to a listing on another page, in its own words and formulas."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pacnotes.engine.course import addresses
from pacnotes.engine.document import sentences
from pacnotes.engine.document.nodes import (
    Element,
    Formula,
    Node,
    Nodes,
    NoteMark,
    Statement,
    Term,
    Text,
    find,
    is_inline,
    visible,
    walk,
)
from pacnotes.engine.document.page import Document


def definitions(document: Document, here: str) -> list[tuple[Term, Nodes]]:
    """Each term, with the sentences that define it as the page at the address `here` has them."""
    holders = set[Node](document.all(Term))
    for node in reversed(document.all(Node)) if holders else ():
        if not holders.isdisjoint(node.parts):
            holders.add(node)
    return [
        (term, moved(sentences.stripped(passage), document, here, term))
        for passage in _passages(document.parts, holders)
        for term in find(passage, Term)
    ]


def _passages(nodes: Nodes, wanted: set[Node]) -> Iterator[Nodes]:
    """The sentences in and around the wanted ones among them."""
    for (is_text, is_within_line), group in groupby(nodes, _sort):
        if wanted.isdisjoint(run := list(group)):
            continue
        if is_within_line:
            yield from sentences.split(run)
        elif is_text:
            yield from sentences.among(run)
        else:
            for node in filter(wanted.__contains__, run):
                is_definition = isinstance(node, Statement) and node.kind == "definition"
                yield from _joined(node) if is_definition else _passages(node.parts, wanted)


def _sort(node: Node) -> tuple[bool, bool]:
    return sentences.is_text(node), is_inline(node)


def _joined(definition: Node) -> list[Nodes]:
    """In a definition, a sentence that defines nothing joins its neighbour."""
    passages: list[Nodes] = []
    for sentence in filter(visible, _passages(definition.children, set(walk([definition])))):
        if passages and not (find(sentence, Term) and find(passages[-1], Term)):
            passages[-1] += [Text(" "), *sentences.stripped(sentence)]
        else:
            passages.append(sentence)
    return passages


def moved(nodes: Nodes, origin: Document, here: str, stressed: Term | None = None) -> Nodes:
    """A copy whose links work from the address `here`. An id or a footnote stays behind."""

    def copy(node: Node) -> Node:
        match node:
            case Text():
                return Text(re.sub(r"[ \t\n]+", " ", node.html))
            case NoteMark():
                return Text("")
            case Term() if node is stressed:
                return Element.of("em", [Text.of(node.text)])
            case Term():
                return Text.of(node.text)
            case Formula():
                mathml = re.sub(r'(<\w+[^<>]*?) id="[^"]*"', r"\1", node.mathml)
                return replace(node, mathml=mathml, labels=[], stands_alone=False)
            case Element():
                kept = moved_attributes(node, origin, here)
                return Element.of(node.tag, list(map(copy, node.children)), kept)
        return node

    return list(map(copy, nodes))


def moved_attributes(element: Element, origin: Document, here: str) -> dict[str, str]:
    kept = {name: value for name, value in element.attributes.items() if name != "id"}
    for name in kept.keys() & {"href", "src"}:
        if addresses.is_local(kept[name]):
            kept[name] = addresses.relative(addresses.from_top(kept[name], origin.page.url), here)
    return kept
