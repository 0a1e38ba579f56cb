"""What the rendering of a page is told, and what it tells the rest of the site."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from pacnotes.engine.markdown.parsing import Parsed
from pacnotes.engine.markdown.settings import Settings
from pacnotes.engine.problems import Problem, Source
from pacnotes.engine.record import Job, Record
from pacnotes.engine.run import process


@dataclass(frozen=True)
class Target:
    """A numbered statement. Its `title` and `status` are HTML."""

    id: str
    kind: str
    label: str
    title: str
    status: str
    line: int


@dataclass
class Outline:
    """What other pages need to know of this one. It is plain data."""

    targets: list[Target] = field(default_factory=list)
    # Each id that the page refers to, with the line.
    references: list[tuple[str, int]] = field(default_factory=list)
    # Files to be written beside the page, by name.
    downloads: dict[str, str] = field(default_factory=dict)


@dataclass
class PageContext:
    source: Source
    path: Path
    project: Path
    # The Jupyter kernel, if the page is a lab.
    kernel: str | None = None
    settings: Settings = field(default_factory=Settings)
    run: Callable[[Job], Record] = process.run

    outline: Outline = field(default_factory=Outline)
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def job(self, parsed: Parsed) -> Job:
        formulas = tuple(parsed.readable.values())
        return Job(str(self.path), str(self.project), parsed.code, self.kernel, formulas)

    @property
    def is_rigorous(self) -> bool:
        return self.settings.is_rigorous(self.path)


# The plugin sets this while it renders a page. Docstrings that the page includes share it.
rendering: ContextVar[PageContext | None] = ContextVar("rendering", default=None)
