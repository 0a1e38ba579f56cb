"""How long a page is, and what each part of it refers to.

No solution is read, published or not, so a release changes nothing here and nothing can leak.
"""

import re
from dataclasses import dataclass, field

from pacnotes.engine.document import nodes as n
from pacnotes.engine.document.kinds import RESULTS
from pacnotes.engine.document.page import Document

# Mathematics is read slowly. What is not a word counts as so many words.
_WORDS_A_MINUTE = 100
_INLINE, _DISPLAY, _FIGURE = 2, 25, 50
_DEFINING = {"definition", "algorithm"}
_WORD = re.compile(r"\w[\w'’-]*")


@dataclass(eq=False)
class Passage:
    references: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Claim(Passage):
    """A definition, an algorithm, a result or a proof. Its ends are in words from the top."""

    id: str
    start: int
    end: int = 0
    terms: list[n.Term] = field(default_factory=list)


class Outline:
    def __init__(self, document: Document) -> None:
        self.claims: list[Claim] = []
        # The text around the claims, and the exercises with their hints and the quick questions.
        self.prose, self.practice = Passage(), Passage()
        # In words, without the practice.
        self.length = 0
        # How far one must read for each statement, with its proof, and for each equation.
        self.ends: dict[str, int] = {}
        # Every term that the page introduces, in a definition or not.
        self.terms: list[n.Term] = []
        self.exercises = 0
        self._notes: set[n.Note] = set()
        self._read(document.children, self.prose)

    def _read(self, nodes: n.Nodes, passage: Passage) -> None:
        for node in nodes:
            match node:
                case n.Text() | n.Term() | n.Value():
                    self._words(node, passage)
                case n.Answer(kind="solution") | n.Code() | n.FoldedCode():
                    pass
                case n.Check():
                    self._read(node.summary, passage)
                case n.Statement():
                    self._statement(node, passage)
                case n.Reference():
                    passage.references.append(node.id)
                    self._count(_INLINE, passage)
                case n.Formula():
                    self._count(_DISPLAY if node.is_display else _INLINE, passage)
                    self._read(node.children, passage)
                    self.ends |= {label: self.length for label, _ in node.labels}
                case n.Drawing():
                    self._count(_FIGURE, passage)
                case n.NoteMark() if node.note not in self._notes:
                    self._notes.add(node.note)
                    # A footnote is an aside, even in a proof.
                    aside = self.prose if isinstance(passage, Claim) else passage
                    self._read(node.note.children, aside)
                case _:
                    self._read(node.parts, passage)

    def _statement(self, statement: n.Statement, around: Passage) -> None:
        self.exercises += statement.kind == "exercise"
        if around is self.practice or statement.kind in {"exercise", "hint", "question"}:
            self._read(statement.parts, self.practice)
        elif statement.kind in {*_DEFINING, *RESULTS, "proof"}:
            self.claims.append(claim := Claim(id=statement.id, start=self.length))
            earlier = len(self.terms)
            self._read(statement.children, claim)
            claim.end = self.length
            claim.terms = self.terms[earlier:] if statement.kind in _DEFINING else []
        else:
            self._read(statement.parts, around)
        self.ends[statement.id] = self.length

    def _words(self, node: n.Text | n.Term | n.Value, passage: Passage) -> None:
        words = words_of(node.text)
        passage.words += words
        self._count(len(words), passage)
        if isinstance(node, n.Term):
            self.terms.append(node)

    def _count(self, words: int, passage: Passage) -> None:
        if passage is not self.practice:
            self.length += words


def outline(document: Document) -> Outline:
    return document.derived(Outline)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def minutes(words: int) -> int:
    """To the nearest five, since it is only an estimate."""
    return 5 * max(1, round(words / _WORDS_A_MINUTE / 5))
