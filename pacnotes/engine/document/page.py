"""A page is a source with its settings, and a document is the page once it is read and run."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from pacnotes.engine.document.definitions import Use
from pacnotes.engine.document.nodes import (
    Element,
    Formula,
    Kind,
    Node,
    Nodes,
    Note,
    Reference,
    Statement,
    notes_of,
    tag_of,
    text_of,
    walk,
)
from pacnotes.engine.document.settings import Settings, matches
from pacnotes.engine.problems import Problem, Source
from pacnotes.formulas.checking.book import Printed

DECK_SUFFIX = ".slides"
# Why a page is not in the site, if it is not.
Absence = Literal["", "omitted", "unreleased", "for the instructor"]
_Derived = TypeVar("_Derived")


@dataclass(frozen=True)
class Page:
    source: Source
    path: Path
    project: Path
    settings: Settings = field(default_factory=Settings)
    # From the top of the site.
    url: str = ""
    # Its place among the lectures, if it is one.
    lecture: int | None = None
    # The Jupyter kernel, if it is a lab.
    kernel: str | None = None
    # The title of its section of the navigation.
    part: str = ""
    absence: Absence = ""
    is_for_instructor: bool = False
    # Only for the appendix that the build adds: the page that it comes after.
    comes_after: Path | None = None

    @property
    def is_omitted_lecture(self) -> bool:
        return self.absence == "omitted" and self.settings.is_lecture(self.path)

    @property
    def is_lab(self) -> bool:
        return self.kernel is not None

    @property
    def is_script(self) -> bool:
        """Whether it is a lab in the percent format, whose text is in comments."""
        return self.is_lab and self.path.suffix == ".py"

    @property
    def is_deck(self) -> bool:
        return self.path.suffix == DECK_SUFFIX

    @property
    def is_rigorous(self) -> bool:
        return matches(self.path, self.settings.rigorous)

    @property
    def is_notebook(self) -> bool:
        """Whether students are given its code."""
        return self.is_lab or matches(self.path, self.settings.notebooks)

    @property
    def place_in_book(self) -> int | None:
        """Pages that have the same place come in the order of the navigation."""
        chosen = self.settings.paper
        patterns = ["*"] * chosen if isinstance(chosen, bool) else chosen
        path = self.comes_after or self.path
        places = (n for n, pattern in enumerate(patterns) if path.match(pattern))
        return None if self.is_lab else next(places, None)

    @property
    def follows(self) -> str | None:
        """The id of the lecture that a lab says it follows."""
        found = self.is_lab and re.search(r"<!-- *follows: *(.*?) *-->", self.source.prose)
        return found[1] if found else None


def lecture_id(page: Path) -> str:
    return "lec:" + re.sub(r"^\d+[-_]", "", page.stem)


@dataclass(frozen=True)
class Target:
    """What a reference can lead to."""

    id: str
    kind: str
    label: str
    line: int = 1

    @property
    def anchor(self) -> str:
        return "" if self.kind == "lecture" else self.id.removeprefix("@")

    @property
    def number(self) -> str:
        return self.label.rpartition("\xa0")[2]


@dataclass(eq=False)
class Document(Node):
    page: Page
    # As the navigation gives it.
    title: str = ""
    # From its front matter.
    description: str = ""
    # What its title starts with, such as "6" or "A", and so the numbers of its statements too.
    chapter: str = ""
    notes: list[Note] = field(default_factory=list)
    # The entries of its bibliography.
    sources: list[Target] = field(default_factory=list)
    # The formulas of other pages that its code reads.
    borrowed: list[Printed] = field(default_factory=list)
    # What its slides may use. Each formula that defines a macro has its line.
    values: dict[str, int | float | str] = field(default_factory=dict)
    macros: list[tuple[int, str]] = field(default_factory=list)
    # Of its macros, links and abbreviations, until it is pruned.
    uses: list[Use] = field(default_factory=list)
    # Whether the course has taken out what it withholds.
    is_pruned: bool = False
    # Of withheld solutions, just what is needed to check references. None of it is to be shown.
    withheld_targets: list[Target] = field(default_factory=list)
    withheld_references: list[Reference] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # What some of its nodes held before they were amended.
    unamended: dict[Node, Nodes] = field(default_factory=dict)
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def parts(self) -> Nodes:
        return [*self.children, *self.notes]

    @property
    def heading(self) -> Element | None:
        found = (each for each in self.children if tag_of(each) == "h1")
        return next((each for each in found if isinstance(each, Element)), None)

    def all(self, kind: type[Kind]) -> list[Kind]:
        """Its nodes of this kind. Whatever adds or removes one must call `changed`."""
        return self.derived(_nodes_of, kind)

    def derived(self, work: Callable[..., _Derived], *arguments: object) -> _Derived:
        """What `work` makes of it and the arguments. That is kept until it has `changed`."""
        if (key := (work, *arguments)) not in self._derived:
            self._derived[key] = work(self, *arguments)
        return self._derived[key]  # type: ignore[no-any-return]

    def changed(self) -> None:
        self._derived = {}

    def amend(self, parent: Node, children: Nodes) -> None:
        """A change that depends on other pages, and that a later course can take back."""
        self.unamended.setdefault(parent, parent.children)
        parent.children = children
        self.changed()

    def restore(self) -> None:
        while self.unamended:
            parent, children = self.unamended.popitem()
            parent.children = children
            self.changed()

    @property
    def targets(self) -> list[Target]:
        return self.derived(_targets_of)

    def number_notes(self) -> None:
        """Any that nothing leads to come last."""
        if self.notes:
            self.notes = list(dict.fromkeys(notes_of(self.children) + self.notes))
        for number, note in enumerate(self.notes, 1):
            note.number = number
        self.changed()

    def refuse(self, line: int, message: str) -> None:
        self.problems.append(self.page.source.problem(line, message))

    def line_of(self, node: Node) -> int:
        """For ordinary Markdown, that of its first words, or of the nearest node that has one."""
        if node.line:
            return node.line
        words = (text_of([each]).strip() for each in walk([node]) if not each.parts)
        found = self.page.source.lines(next(filter(None, words), ""))
        if len(found) == 1:
            return found[0]
        nodes = self.all(Node)
        earlier = nodes[: nodes.index(node)] if node in nodes else []
        above = next((each.line for each in reversed(earlier) if each.line), 1)
        return next((line for line in found if line >= above), above)


def _nodes_of(document: Document, kind: type[Kind]) -> list[Kind]:
    return [node for node in document.derived(_all_nodes) if isinstance(node, kind)]


def _all_nodes(document: Document) -> Nodes:
    return walk(document.parts)


def _targets_of(document: Document) -> list[Target]:
    page, found = document.page, []
    if (page.lecture or page.is_omitted_lecture) and document.heading:
        found.append(Target(lecture_id(page.path), "lecture", f"Lecture\xa0{document.chapter}"))
    return found + document.sources + targets_among(document.all(Node))


def targets_among(nodes: Nodes) -> list[Target]:
    found = []
    for node in nodes:
        if isinstance(node, Formula):
            found += [
                Target(label, "equation", f"Equation\xa0{number}", node.line)
                for label, number in node.labels
            ]
        # An aside with no id of its own is given one with two hyphens.
        elif isinstance(node, Statement) and node.label and "--" not in node.id:
            found.append(Target(node.id, node.kind, node.label, node.line))
    return found
