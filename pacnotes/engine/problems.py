"""What is wrong with a page, and where."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from textwrap import indent

import click

_CODE = re.compile(r"^[> \t]*(`{3,}|~{3,})[^`\n]*$(?s:.*?)^[> \t]*\1 *$|(`+)[^`\n]+\2", re.M)


@dataclass(frozen=True, order=True)
class Problem:
    """The message's first line gives the cause. Further lines give evidence and advice."""

    file: str
    line: int
    message: str
    # Is said in place of the line, where the author sees no such line, as in a notebook.
    place: str = ""
    # The lines of the code that led there.
    callers: tuple[int, ...] = ()

    def __str__(self) -> str:
        cause, newline, rest = self.message.partition("\n")
        return f"{self.file}:{self.place or self.line}: {cause}{newline}{indent(rest, '    ')}"


def report(problems: Iterable[Problem]) -> str:
    found = sorted(set(problems))
    return "\n".join([f"{len(found)} error{'s' * (len(found) != 1)}:", *map(str, found)])


class PageError(click.ClickException):
    """Problems that stop the work at hand."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(report(self.problems))


@dataclass(frozen=True)
class Source:
    """A file as its author sees it. Markdown keeps no positions, so they are looked up here."""

    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            return cls(name_of(path), path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            problem = Problem(name_of(path), line, "this file is not saved as UTF-8")
            raise PageError([problem]) from None

    def problem(self, line: int, message: str) -> Problem:
        return Problem(self.name, line, message)

    def problems(self, fragment: str, message: str, *, otherwise: int = 1) -> list[Problem]:
        """The problem at each line that holds the fragment."""
        return [self.problem(line, message) for line in self.lines(fragment) or [otherwise]]

    def lines(self, fragment: str) -> list[int]:
        # A line may have been wrapped, quoted, or made a comment in a lab.
        pattern = r"[\s>#]+".join(map(re.escape, fragment.split()))
        return self.matches(pattern + r"(?![\w-])" * fragment[-1:].isalnum()) if pattern else []

    def matches(self, pattern: str) -> list[int]:
        """The lines where the pattern starts in the prose, or failing that in the code."""
        for text in (self.prose, self.text):
            if found := list(re.finditer(pattern, text, re.MULTILINE)):
                return [text.count("\n", 0, each.start()) + 1 for each in found]
        return []

    @cached_property
    def prose(self) -> str:
        return blanked(_CODE, self.text)

    def origins(self, lines: list[str]) -> list[int]:
        """The line of the file that each of these came from.

        They are the file's lines less its front matter, with snippets included, or made from a lab.
        """
        theirs, ours = ([line.strip("# ") for line in side] for side in (lines, self._lines))
        if ours[-len(theirs) :] == theirs:
            return list(range(len(ours) - len(theirs) + 1, len(ours) + 1))
        changes = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
        return [
            max(1, min(first + step + 1, last))
            for _, start, end, first, last in changes
            for step in range(end - start)
        ]

    @property
    def _lines(self) -> list[str]:
        return self.text.split("\n")


def name_of(path: Path) -> str:
    """The path as a terminal or an editor can open it."""
    whole = path.resolve()
    return (
        whole.relative_to(Path.cwd()).as_posix() if whole.is_relative_to(Path.cwd()) else str(path)
    )


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces for each match, so that every position is kept."""

    def spaces(found: re.Match[str]) -> str:
        return "\n".join(" " * len(line) for line in found[0].split("\n"))

    return pattern.sub(spaces, text)
