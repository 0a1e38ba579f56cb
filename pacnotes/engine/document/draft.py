"""A page while Markdown reads it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from markdown import Markdown

from pacnotes.engine.document import bibliography, borrowing, readable
from pacnotes.engine.document.definitions import Use
from pacnotes.engine.document.nodes import (
    BLOCK,
    RESERVED,
    SPAN,
    Block,
    Formula,
    Nodes,
    Statement,
    Value,
    text_of,
)
from pacnotes.engine.document.page import Document, Page
from pacnotes.engine.document.scanning import Literal, Scanner
from pacnotes.engine.document.tree import Builder
from pacnotes.engine.run.record import TIME_LIMIT, Code, Job
from pacnotes.formulas.drawing.mathml import mathml
from pacnotes.formulas.drawing.text import plain_text

# The draft that Markdown is working for. The docstrings on its page share it.
reading: ContextVar["Draft | None"] = ContextVar("reading", default=None)


class Draft:
    """Markdown hands it the page's text first, and then any docstrings.

    `highlighted` keeps the HTML of shown code, for the drafts of one site to share.
    """

    def __init__(self, page: Page, highlighted: dict[str, str] | None = None) -> None:
        self.page, self.document = page, Document(page)
        self.is_read = self.is_prepared = self.has_docstrings = self._is_scanned = False
        self.scanner = Scanner(page.settings.macros)
        self.builder = Builder(self.scanner)
        self.prose, self.origins = "", [1]
        self._md: Markdown
        self.blocks: list[Block] = []
        # Those that were typed, and have found their places in the tree.
        self.statements: list[Statement] = []
        # Is told the job as soon as that is known, so that it can run while Markdown reads.
        self.on_job: Callable[[Job], object] = lambda job: None
        # The formulas that the code could read.
        self.readable: list[Formula] = []
        # Of the block whose output is being read.
        self.line = 1
        self._highlighted = {} if highlighted is None else highlighted

    @classmethod
    def scanned(cls, page: Page) -> "Draft":
        """Enough to know its job, unless a plugin or an extension will change its text."""
        draft = cls(page)
        draft.read(page.source.text.split("\n"), Markdown())
        return draft

    @contextmanager
    def announced(self) -> Iterator[None]:
        """Whatever Markdown converts meanwhile is for this draft."""
        token = reading.set(self)
        try:
            yield
        finally:
            reading.reset(token)

    def parse(self, text: str, md: Markdown) -> str:
        """What Markdown makes of the text: HTML with tokens in it."""
        with self.announced():
            return md.convert(text)

    def read(self, lines: list[str], md: Markdown) -> list[str]:
        """The ordinary Markdown of these lines."""
        if self._is_scanned:
            return lines
        if self.is_read:
            self.has_docstrings = True
            return self.scan(self.usable("\n".join(lines), self.line), "a docstring").split("\n")
        self.is_read, self._md = True, md
        if "blocks" in md.parser.blockprocessors:
            self.scanner.foreign = getattr(md.parser.blockprocessors["blocks"], "blocks", ())
        self.origins = self.page.source.origins(lines)
        lines = list(map(self.usable, lines, self.origins))
        markdown = self.scanner.scan(lines, self.origins)
        self.prose = "\n".join(self.scanner.prose)
        self.blocks = [each for each in self.scanner.nodes if isinstance(each, Block)]
        self.readable = readable.choose(self.scanner.nodes)
        self.document.borrowed = list(borrowing.borrowed(self.blocks, self.page))
        self.on_job(self.job)
        return bibliography.expand(markdown, self.scanner, self.document).split("\n")

    def usable(self, text: str, line: int) -> str:
        """The text, less any character that would pass for a token. That is refused."""
        if found := RESERVED.search(text):
            message = f"U+{ord(found[0]):X} is not a character, and cannot stand on a page"
            self.document.refuse(line, message)
        return RESERVED.sub("\ufffd", text) if found else text

    @property
    def headings(self) -> list[Any]:
        """Markdown's table of contents, until it reads a block's output."""
        return getattr(self._md, "toc_tokens", []) if self.is_read else []

    @property
    def uses(self) -> list[Use]:
        return self.scanner.definitions.uses(self._md) if self.is_read else []

    @property
    def job(self) -> Job:
        code = tuple(map(_code_of, self.blocks))
        own = (each.printed for each in self.readable if each.printed)
        formulas = (*own, *self.document.borrowed)
        return Job(str(self.page.path), str(self.page.project), code, self.page.kernel, formulas)

    def numbered(self, title: str) -> str:
        """A lecture's title is given its number, unless it starts with one."""
        typed = re.match(r"(\d+|[A-Z])\. ", title)
        self.document.chapter = typed[1] if typed else str(self.page.lecture or "")
        return f"{self.page.lecture}. {title}" if self.page.lecture and not typed else title

    def scan(self, text: str, what: str) -> str:
        """Take the syntax out of a text that is not in the source. `what` names it in errors."""
        scanner, lines = self.scanner, text.split("\n")
        nodes, mistakes = len(scanner.nodes), len(scanner.mistakes)
        markdown = scanner.scan(lines, [self.line] * len(lines))
        for index, (line, message) in enumerate(scanner.mistakes[mistakes:], mistakes):
            scanner.mistakes[index] = line, f"in {what}, {message}"
        if any(isinstance(each, Block) for each in scanner.nodes[nodes:]):
            self.document.refuse(self.line, f"{what} holds another block to be run")
        return markdown

    def keep(self, html: str) -> str:
        """What stands for the HTML where Markdown will not touch it."""
        literal = Literal(children=self.builder.build(html))
        return self.scanner.token(BLOCK if html.startswith("<pre") else SPAN, literal, html)

    def convert(self, markdown: str) -> Nodes:
        """The nodes of scanned Markdown, read as if it stood on the page."""
        return self.builder.build(self._html(markdown))

    def highlight(self, markdown: str) -> Nodes:
        """The same, for Markdown that only shows code."""
        html = self._highlighted.get(markdown) or self._html(markdown)
        # Markdown counts to make an id, so none can be used again.
        if ' id="' not in html:
            self._highlighted[markdown] = html
        return self.builder.build(html)

    def _html(self, markdown: str) -> str:
        self._is_scanned = True
        # A first line might be taken for front matter.
        html = self.parse(f"\n{markdown}", self._md)
        self._is_scanned = False
        return html

    def refuse_text(self, text: str, message: str, *, most: int | None = None) -> None:
        """Wherever the source has this text."""
        typed = self.scanner.as_typed(text)
        found = self.page.source.problems(typed, message, otherwise=self.line)
        self.document.problems += found[:most]

    def in_heading(self, number: int) -> str:
        """A token's text in a heading's address and in the contents, which precede any value."""
        node = self.scanner.nodes[number]
        if isinstance(node, Formula):
            # Any mistake in it is reported when it is drawn for the page.
            with suppress(ValueError):
                return plain_text(mathml(node.tex, str, display=False), spaced=False)
        return node.typed if isinstance(node, Value) else text_of([node])


def _code_of(block: Block) -> Code:
    timeout = float(block.fence.options.get("timeout", TIME_LIMIT))
    return Code(block.fence.code, timeout, block.holder, block.scope)
