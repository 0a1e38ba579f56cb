"""What the rendering of a page is told, and what it tells the rest of the site."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pacnotes.engine.document.parsing import Parsed, parse
from pacnotes.engine.document.release import Release
from pacnotes.engine.document.settings import Settings, matches
from pacnotes.engine.problems import Problem, Source
from pacnotes.engine.run import process
from pacnotes.engine.run.record import Job, Record


@dataclass(frozen=True)
class Target:
    """What a reference can lead to. A statement's `title` and `status` are HTML."""

    id: str
    kind: str
    label: str
    title: str = ""
    status: str = ""
    line: int = 1

    @property
    def anchor(self) -> str:
        return "" if self.kind == "lecture" else self.id.removeprefix("@")

    @property
    def number(self) -> str:
        return self.label.rpartition("\xa0")[2]


@dataclass(frozen=True)
class Reference:
    r"""The `word` before it may name its kind, and is `(` for an `\eqref`."""

    id: str
    line: int
    word: str = ""


@dataclass(frozen=True)
class Term:
    """Its `passage` is the HTML of the sentences that define it."""

    headword: str
    anchor: str
    passage: str


@dataclass(frozen=True)
class Bound:
    """A result's row in the table of bounds, as HTML."""

    id: str
    assumes: str
    gives: str


@dataclass(frozen=True)
class Cell:
    kind: Literal["markdown", "code"]
    source: str
    hidden: bool = False


@dataclass(frozen=True)
class Workings:
    """What the page's slides may use, and where its long formulas are. None of it is published."""

    values: dict[str, int | float | str] = field(default_factory=dict)
    definitions: str = ""
    formulas: list[str] = field(default_factory=list)
    # By the formula's signs as they are drawn.
    lines: dict[str, int] = field(default_factory=dict)


@dataclass
class Outline:
    """What other pages need to know of this one. It is plain data."""

    targets: list[Target] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    # Files to be written beside the page, by name.
    downloads: dict[str, str] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)
    bounds: list[Bound] = field(default_factory=list)
    # The page as a notebook, but for its references and links.
    cells: list[Cell] = field(default_factory=list)
    workings: Workings = field(default_factory=Workings)
    # Of withheld solutions, just what is needed to check references. None of it is to be shown.
    withheld_targets: list[Target] = field(default_factory=list)
    withheld_references: list[Reference] = field(default_factory=list)


@dataclass
class PageContext:
    source: Source
    path: Path
    project: Path
    # The Jupyter kernel, if the page is a lab.
    kernel: str | None = None
    settings: Settings = field(default_factory=Settings)
    # The page's place among the lectures, if it is one.
    lecture: int | None = None
    run: Callable[[Job], Record] = process.run
    release: Release = field(default_factory=Release.read)
    # Whether the result is for the instructor alone, so that no solution is withheld.
    is_private: bool = False

    outline: Outline = field(default_factory=Outline)
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def parse(self, markdown: str) -> Parsed:
        return parse(markdown, self.settings.macros)

    def job(self, parsed: Parsed) -> Job:
        formulas = tuple(parsed.readable.values())
        return Job(str(self.path), str(self.project), parsed.code, self.kernel, formulas)

    @property
    def follows(self) -> str | None:
        """The id of the lecture that a lab says it follows."""
        found = self.kernel and re.search(r"<!-- *follows: *(.*?) *-->", self.source.prose)
        return found[1] if found else None

    @property
    def is_released(self) -> bool:
        """Whether its solutions are published, but for any that is held back by itself."""
        numbers = {name: number for number, name in enumerate(self.release.lectures, 1)}
        return self.is_private or self.release.covers(numbers.get(self.follows or "", self.lecture))

    @property
    def is_rigorous(self) -> bool:
        return matches(self.path, self.settings.rigorous)

    @property
    def place_in_book(self) -> int | None:
        """Pages that have the same place come in the order of the navigation."""
        chosen = self.settings.paper
        patterns = ["*"] * chosen if isinstance(chosen, bool) else chosen
        places = (n for n, pattern in enumerate(patterns) if self.path.match(pattern))
        return next(places, None) if self.kernel is None else None

    @property
    def is_notebook(self) -> bool:
        """Whether students are given its code."""
        return self.kernel is not None or matches(self.path, self.settings.notebooks)


# The plugin sets this while it renders a page. Docstrings that the page includes share it.
rendering: ContextVar[PageContext | None] = ContextVar("rendering", default=None)
