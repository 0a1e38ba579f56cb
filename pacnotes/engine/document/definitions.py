"""Where a page defines its macros, links and abbreviations, and where it uses them.

Each holds beyond the statement that it stands in, so it could carry text out of a solution.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from markdown import Markdown

from pacnotes.formulas.tex.macros import DEFINITION_START, Macros


@dataclass(frozen=True)
class Use:
    what: str
    line: int
    defined_at: int


class Definitions:
    """Is shown all of a page's formulas and prose, with what its code prints."""

    def __init__(self, macros: str) -> None:
        # Each formula that defines a macro, with its line.
        self.typed_macros: list[tuple[int, str]] = []
        self._macros = Macros()
        self._macros.expand(macros)
        self._macro_uses: list[Use] = []
        self._prose: list[tuple[int, str]] = []

    def expand(self, tex: str, typed: str, line: int) -> str:
        if DEFINITION_START.search(typed):
            self.typed_macros.append((line, typed))
        expanded = self._macros.expand(tex, line)
        for name, defined_at in self._macros.last_used:
            self._macro_uses.append(Use(f"the macro {name}", line, defined_at))
        return expanded

    def add_prose(self, text: str, lines: Sequence[int]) -> None:
        """`lines` gives the number in the source of each of its lines."""
        self._prose += zip(lines, text.split("\n"), strict=False)

    def uses(self, md: Markdown) -> list[Use]:
        """Markdown keeps no positions, so whatever looks like a use counts as one."""
        found = list(self._macro_uses)
        for label in md.references:
            bracketed = rf"(?i)\[[\s>]*{_wrapped(label)}[\s>]*\]"
            found += self._uses_of(f"the link [{label}]", f"{bracketed}:", bracketed)
        for name in _abbreviations(md):
            word = re.escape(name)
            alone = rf"(?<![^\W_]){word}(?![^\W_])"
            found += self._uses_of(f"the abbreviation {name}", rf"\*\[\s*{word}\s*\]", alone)
        return found

    def _uses_of(self, what: str, defining: str, using: str) -> list[Use]:
        homes = [line for line, _ in self.in_prose(defining)]
        return [Use(what, line, home) for home in homes for line, _ in self.in_prose(using)]

    def in_prose(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match outside the fences, formulas and comments, with its line."""
        text, index, counted = "\n".join(words for _, words in self._prose), 0, 0
        for found in re.finditer(pattern, text, re.MULTILINE):
            index, counted = index + text.count("\n", counted, found.start()), found.start()
            yield self._prose[index][0], found


def _abbreviations(md: Markdown) -> Iterable[str]:
    return getattr(md.treeprocessors["abbr"], "abbrs", ()) if "abbr" in md.treeprocessors else ()


def _wrapped(words: str) -> str:
    """A pattern for them that allows a new line, in a quotation too."""
    return r"[\s>]+".join(map(re.escape, words.split()))
