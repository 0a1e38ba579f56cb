"""A job is a page's code, and a record is all that came of running it. Both are plain data."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

# A server is started by way of this module, and the sooner the better.
if TYPE_CHECKING:
    from pacnotes.formulas.checking.book import Printed

TIME_LIMIT = 120.0


@dataclass(frozen=True)
class Holder:
    """The statement, proof, check or solution that something stands in."""

    kind: str = ""
    id: str = ""


@dataclass(frozen=True)
class Code:
    text: str
    timeout: float = TIME_LIMIT
    holder: Holder = Holder()
    # What its `let` speaks for: a result, some text, or with no name the whole page.
    scope: str = ""


@dataclass(frozen=True)
class Trial:
    """A misprint to try: `wrong` for the token that has this `end`, until the `last` block."""

    formula: int
    end: int
    wrong: str
    last: int
    # The formulas whose steps must still be confirmed.
    needed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Job:
    """It holds no line numbers, so that an edit to the prose leaves it the same."""

    path: str
    folder: str
    blocks: tuple[Code, ...]
    # The Jupyter kernel that runs a lab.
    kernel: str | None = None
    formulas: tuple["Printed", ...] = ()
    trials: tuple[Trial, ...] = ()
    # Whether to follow what the page reads, which takes time.
    reusable: bool = False


@dataclass(frozen=True)
class Output:
    """`printed` may hold deliberate Markdown, where `text` is always literal."""

    kind: Literal["printed", "text", "markdown", "html", "figure"]
    text: str
    caption: str = ""
    download: str = ""
    explorer: dict[str, Any] | None = None


@dataclass(frozen=True)
class Fault:
    """Each place is a block's index and a line in it, from the fault out to its callers."""

    message: str
    places: list[tuple[int, int]]
    # The position of a false formula in the job, and of the false step in its TeX.
    formula: tuple[int, int] | None = None


@dataclass(frozen=True)
class Gap:
    """The stretch of a formula's TeX that nothing confirmed, and what came of trying it."""

    start: int = 0
    end: int | None = None
    cause: str = ""
    has_failed: bool = False
    # Whether it failed at a counterexample, and not by an error in what its symbols mean.
    is_false: bool = False

    @property
    def is_in_words(self) -> bool:
        """Whether it lies in the words before the formula."""
        return self.end == 0


@dataclass
class Result:
    """What one block did."""

    outputs: list[Output] = field(default_factory=list)
    asserts: int = 0
    finished: bool = False
    # The names of its values, and the positions in the job of the formulas that it read.
    published: list[str] = field(default_factory=list)
    read: list[int] = field(default_factory=list)


@dataclass
class Record:
    blocks: list[Result]
    # By name, and by `name.attribute`.
    values: dict[str, int | float | str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # Warnings that say nothing of the results, such as a library's notice of a coming change.
    notices: list[Fault] = field(default_factory=list)
    # For each formula that was read, the last block that read it.
    read: dict[int, int] = field(default_factory=dict)
    # Those of which every part was confirmed, and what each of the others lacks.
    confirmed: set[int] = field(default_factory=set)
    gaps: dict[int, Gap] = field(default_factory=dict)
    # For each that was whole once its steps had been tested, the block after which they were.
    stepped: dict[int, int] = field(default_factory=dict)
    # Those of them that have a step which no code read.
    automatic: set[int] = field(default_factory=set)
    # Whether each trial failed, if its token was evaluated.
    caught: dict[int, bool] = field(default_factory=dict)
    # A fingerprint for each path that was read, or None if the record must not be reused.
    inputs: dict[str, str] | None = None

    @classmethod
    def unrun(cls, job: Job) -> "Record":
        return cls([Result() for _ in job.blocks])
