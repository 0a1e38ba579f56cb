"""The page that states what the course uses of the lectures that it omits."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from itertools import count, groupby

from pacnotes.engine.course import excerpts
from pacnotes.engine.course.loans import Lent, Loans, is_lent, lent_parts
from pacnotes.engine.document import inlines
from pacnotes.engine.document import nodes as n
from pacnotes.engine.document.kinds import COUNTERS
from pacnotes.engine.document.page import Document
from pacnotes.engine.document.statements import in_chapter, label_of

SOURCE = """# {letter}. Results used without proof

This course leaves out some lectures. Whatever the others use of them is stated here, without proof.
"""


def fill(documents: list[Document]) -> list[Document]:
    """Returns the lectures that it has taken from.

    The numbers are those of the whole course, so that they stay the same from week to week.
    """
    appendix = next((each for each in documents if each.page.comes_after), None)
    if not appendix:
        return []
    # It still has the footnotes of an earlier course, which must ask for nothing.
    loans = Loans([each for each in documents if each is not appendix])
    published = loans.needed(so_far=True)
    sections = _sections(appendix, loans.needed(so_far=False), published, loans.taken)
    appendix.amend(appendix, [*appendix.children, *sections])
    appendix.notes = n.notes_of(appendix.children)
    appendix.number_notes()
    for note in appendix.notes:
        note.label = str(note.number)
    return list(dict.fromkeys(lecture for _, lecture in published))


# Under `mkdocs serve`, few edits change what is needed.
@lru_cache(maxsize=1)
def _sections(appendix: Document, needed: Lent, published: Lent, taken: frozenset[str]) -> n.Nodes:
    copier = _Copier(appendix, taken)
    copies = {loan: copier.copy(*loan) for loan in needed}
    sections: n.Nodes = []
    for lecture, its in groupby(published, lambda loan: loan[1]):
        title, anchor = n.Text.of(f"From “{lecture.title}”"), f"from-{lecture.page.path.stem}"
        heading = n.Element.of("h2", [title], {"id": anchor})
        sections.append(n.Section(heading, children=[copies[each] for each in its]))
    return sections or [n.Element.of("p", [n.Text("Nothing is needed so far.")])]


class _Copier:
    """Numbers its copies in turn. No reference is to lead to one by an id that is `taken`."""

    def __init__(self, appendix: Document, taken: frozenset[str]) -> None:
        self._appendix, self._taken, self._counts = appendix, taken, Counter[str]()
        self._equations: Iterator[str] = (in_chapter(each, appendix) for each in count(1))
        self._terms: set[str] = set()

    def copy(self, statement: n.Statement, lecture: Document) -> n.Statement:
        copy = deepcopy(statement)
        for node in lent_parts(copy) + n.walk(n.notes_of([copy])):
            self._adapt(node, lecture)
        return copy

    def _adapt(self, node: n.Node, lecture: Document) -> None:
        node.children = [shown for each in node.children for shown in self._shown(each)]
        match node:
            case n.Statement() if node.label:
                self._counts[counter := COUNTERS[node.kind]] += 1
                node.label = label_of(node.kind, self._counts[counter], self._appendix)
                node.verdict = node.tested = ""
                node.id += "--omitted" * (node.id in self._taken)
            case n.Formula() if node.is_display:
                node.children = []
                inlines.draw(node, self._equations, lecture)
                node.labels = [each for each in node.labels if each[0] not in self._taken]
            case n.Drawing():
                node.name, node.explorer, node.children = "", None, []
            case n.Element():
                here = self._appendix.page.url
                node.become(node.tag, excerpts.moved_attributes(node, lecture, here))

    def _shown(self, node: n.Node) -> n.Nodes:
        """Code stays behind, since it would not run without its page."""
        match node:
            case n.Block():
                return node.outputs
            case n.FoldedCode() | n.Withheld():
                return []
            case n.Term() if node.anchor in self._terms:
                return [n.Element.of("strong", [n.Text.of(node.text)])]
            case n.Term():
                self._terms.add(node.anchor)
        return [node] * is_lent(node)
