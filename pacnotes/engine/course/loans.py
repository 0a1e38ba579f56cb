"""What a course takes from the lectures that it omits."""

from collections.abc import Iterable, Iterator

from pacnotes.engine.course import absences, terms
from pacnotes.engine.course.outline import outline
from pacnotes.engine.course.references import named_by_deck
from pacnotes.engine.document import sentences
from pacnotes.engine.document.nodes import (
    Answer,
    Check,
    Element,
    Formula,
    Node,
    Nodes,
    Proof,
    Reference,
    Statement,
    notes_of,
    walk,
)
from pacnotes.engine.document.page import Document

# Statements, each with its lecture.
Lent = tuple[tuple[Statement, Document], ...]


class Loans:
    """Of the statements of omitted lectures. An equation outside one is given a remark."""

    def __init__(self, documents: list[Document]) -> None:
        omitted = [each for each in documents if each.page.is_omitted_lecture]
        taught = [each for each in documents if each.page.absence in {"", "unreleased"}]
        # A page of the course may have the ids of the omitted lecture that it replaces.
        self.taken = frozenset(target.id for each in taught for target in each.targets)
        # Each statement's lecture, in the order of the lectures' files.
        self._homes: dict[Statement, Document] = {}
        self._offers: dict[str, Statement] = {}
        for lecture in omitted:
            for statement, names in lecture.derived(_statements).items():
                self._homes[statement] = lecture
                self._offers |= dict.fromkeys(names - self.taken, statement)
        # The names of the files keep the order in which the lectures were written.
        lectures = omitted + [each for each in documents if each.page.lecture]
        self._terms = terms.definitions_used(sorted(lectures, key=lambda each: each.page.path))
        self._wants = {it: self._wanted_by(it) for it in taught if not it.page.is_for_instructor}

    def needed(self, *, so_far: bool) -> Lent:
        """By the whole course, or by what is published `so_far`. One may need another."""
        left: list[str] = []
        for document, names in self._wants.items():
            if not so_far:
                left += names + _referred(document.withheld_references)
            elif not document.page.absence:
                left += names
        found = set()
        while left:
            if (loan := self._offers.get(left.pop())) and loan not in found:
                found.add(loan)
                left += _referred(lent_parts(loan) + walk(notes_of([loan])))
                # Its proof has the same id, and comes later.
                claims = (it for it in outline(self._homes[loan]).claims if it.id == loan.id)
                left += next((self._terms[each] for each in claims), [])
        return tuple(each for each in self._homes.items() if each[0] in found)

    def _wanted_by(self, document: Document) -> list[str]:
        claims = outline(document).claims if document.page.lecture else []
        defining = (name for each in claims for name in self._terms[each])
        return [*document.derived(_required), *named_by_deck(document.page), *defining]


def is_lent(node: Node) -> bool:
    return not isinstance(node, Proof | Check | Answer)


def lent_parts(node: Node) -> Nodes:
    return [node, *(each for part in node.parts if is_lent(part) for each in lent_parts(part))]


def _required(document: Document) -> list[str]:
    optional = set(walk(absences.optional_parts(document)))
    return _referred(each for each in document.all(Reference) if each not in optional)


def _referred(nodes: Iterable[Node]) -> list[str]:
    return [each.id for each in nodes if isinstance(each, Reference) and not each.is_optional]


def _statements(lecture: Document) -> dict[Statement, set[str]]:
    """Each that could be lent, with the ids of all that it would bring."""
    found: dict[Statement, set[str]] = {}
    taken: set[Node] = set()
    for node in (each for each in lecture.all(Node) if each not in taken):
        if isinstance(node, Formula) and node.labels:
            node = _remark(node, lecture)
        if isinstance(node, Statement) and node.label:
            taken.update(parts := lent_parts(node))
            found[node] = set(_ids(parts))
    return found


def _ids(nodes: Nodes) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Statement):
            yield node.id
        elif isinstance(node, Formula):
            yield from (label for label, _ in node.labels)


def _remark(equation: Formula, lecture: Document) -> Statement:
    """It holds the equation's sentence."""
    beside = next(it.children for it in [lecture, *lecture.all(Node)] if equation in it.children)
    around = sentences.among(list(filter(sentences.is_text, beside)))
    sentence = next((each for each in around if equation in each), beside)
    name = f"remark--{equation.labels[0][0]}"
    return Statement("remark", name, label="Remark", children=[Element.of("p", sentence)])
