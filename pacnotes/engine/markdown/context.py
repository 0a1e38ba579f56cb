"""What the rendering of a page is told, and what it tells the rest of the site."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from pacnotes.engine.markdown.parsing import Parsed, parse
from pacnotes.engine.markdown.settings import Settings
from pacnotes.engine.problems import Problem, Source
from pacnotes.engine.record import Job, Record
from pacnotes.engine.run import process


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


@dataclass
class Outline:
    """What other pages need to know of this one. It is plain data."""

    targets: list[Target] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    # Files to be written beside the page, by name.
    downloads: dict[str, str] = field(default_factory=dict)
    # In a lab, each span as Jupyter can show it, but for its references.
    portable: list[str] = field(default_factory=list)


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
    def is_rigorous(self) -> bool:
        return self.settings.is_rigorous(self.path)


# The plugin sets this while it renders a page. Docstrings that the page includes share it.
rendering: ContextVar[PageContext | None] = ContextVar("rendering", default=None)
