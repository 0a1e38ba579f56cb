"""Finds the formulas of other pages that a page's code names, such as a definition."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pacnotes.engine.document.kinds import PARTS
from pacnotes.engine.document.nodes import Block, Formula
from pacnotes.engine.document.page import Page
from pacnotes.engine.document.scanning import Scanner
from pacnotes.engine.problems import Source
from pacnotes.formulas.checking.book import BORROWED, Printed

_USE = re.compile(r"""\bprinted\[\s*["']([^"'\n]+\.md)["']\s*\]\s*\.(\w+)""")


def borrowed(blocks: list[Block], page: Page) -> Iterator[Printed]:
    """Only from statements, since a solution may be withheld. That page's values are unknown."""
    uses = {use for block in blocks for use in _USE.findall(block.fence.code)}
    for file in sorted({file for file, _ in uses}):
        for formula in _formulas(file, page):
            printed = Printed(BORROWED, file, formula.tex, file, formula.comparison)
            is_stated = PARTS.get(formula.holder.kind) == "statement"
            if (file, printed.name) in uses and is_stated and r"\val" not in formula.tex:
                yield printed


def _formulas(file: str, page: Page) -> list[Formula]:
    path = (page.path.parent / file).resolve()
    if not (path.is_relative_to(page.project) and path.is_file()):
        return []
    return _scanned(Source.read(path).text, page.settings.macros)


# Each edit to the borrowing page asks again.
@lru_cache(maxsize=16)
def _scanned(text: str, macros: str) -> list[Formula]:
    lines, scanner = text.split("\n"), Scanner(macros)
    scanner.scan(lines, range(1, len(lines) + 1))
    return [each for each in scanner.nodes if isinstance(each, Formula)]
