"""The Markdown extension that makes a page run. List `pacnotes` under `markdown_extensions`."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.superfences import SuperFencesCodeExtension

from pacnotes.engine.document import (
    bibliography,
    blocks,
    comments,
    inlines,
    labs,
    questions,
    rigour,
    rules,
    running,
    solutions,
    standalone,
    statements,
)
from pacnotes.engine.document.context import Target, rendering
from pacnotes.engine.document.draft import Draft
from pacnotes.engine.document.excerpts import Excerpts
from pacnotes.engine.document.parsing import BLOCK, END
from pacnotes.engine.document.settings import Settings
from pacnotes.engine.document.tables import Tables

_BLOCK = re.compile(rf"\s*{BLOCK}(\d+){END}\s*")


class PageExtension(Extension):
    def __init__(self, **options: Any) -> None:
        super().__init__()
        self._settings = Settings.read(options)

    def extendMarkdown(self, md: Markdown) -> None:
        md.registerExtension(_Conversion(md, self._settings))


class _Conversion(Extension):
    """The steps of one Markdown instance, in the order in which they are taken."""

    def __init__(self, md: Markdown, settings: Settings) -> None:
        super().__init__()
        self._md, self._settings = md, settings
        self._statements: list[statements.Statement] = []
        self._draft: Draft
        self._excerpts: Excerpts

    def extendMarkdown(self, md: Markdown) -> None:
        """Does nothing, since another Markdown instance must not share this one's state."""

    def reset(self) -> None:
        """Markdown calls this once it has loaded every extension, so their order cannot matter."""
        md = self._md
        if "pacnotes" in md.preprocessors:
            return
        _require_extensions(md)
        statements.Syntax(self._statements).extendMarkdown(md)
        # After snippets are included (32), and before tabs are expanded (30).
        md.preprocessors.register(_Before(md, self._start), "pacnotes", 31.5)
        md.parser.blockprocessors.register(Tables(md.parser, self._refuse_text), "table", 75)
        # Before any part of a list is read (90).
        md.parser.blockprocessors.register(questions.Spacing(md, self._statements), "choices", 91)
        # After lists and indented code (80) have had their say.
        md.parser.blockprocessors.register(_Places(md, self._place), "pacnotes", 79)
        # Before indented code is highlighted (30), and before inline Markdown is read (20).
        md.treeprocessors.register(_Step(md, self._lay_out), "pacnotes", 31)
        # After the links are made relative (0).
        md.treeprocessors.register(_Step(md, self._outline), "pacnotes-outline", -5)
        # After raw HTML is put back (30).
        md.postprocessors.register(_After(md, self._finish), "pacnotes", 25)

    def _start(self, lines: list[str]) -> list[str]:
        self._statements.clear()
        # Of the block whose output is being read.
        self._line = 1
        # Until the page is outlined, Markdown asks only for its headings, as text.
        self._fill: Callable[[str, Draft], str] = inlines.fill_with_text
        page = rendering.get() or standalone.context(lines, self._md, self._settings)
        self._draft = Draft(bibliography.expand(lines, page), page)
        return self._draft.parsed.markdown.split("\n")

    def _refuse_text(self, text: str, message: str) -> None:
        page, typed = self._draft.page, inlines.as_typed(text, self._draft)
        page.problems += page.source.problems(typed, message, otherwise=self._line)

    def _place(self, parent: Element, number: int) -> None:
        self._draft.blocks[number].element = SubElement(parent, "div", {"class": "block"})

    def _lay_out(self, root: Element) -> None:
        draft, md, typed = self._draft, self._md, list(self._statements)
        inlines.restore_code(root, draft)
        statements.locate(typed, draft)
        statements.number(typed, root, draft)
        rules.enforce(typed, root, draft)
        for block in draft.blocks_in(root):
            self._line = block.line
            blocks.fill(block, draft, md)
            if len(self._statements) > len(typed):
                del self._statements[len(typed) :]
                draft.refuse(block.line, "a statement must be typed, and this block makes one")
        rigour.enforce(draft)
        questions.lay_out(typed, root, draft)
        statements.lay_out(typed, draft, md)
        found = solutions.of_exercises(typed, draft)
        if draft.page.kernel is not None:
            found += labs.lay_out(root, found, draft)
        solutions.Withholding(root, draft, md).apply(found, typed)
        typed = [each for each in typed if not each.is_withheld]
        blocks.tidy(root, draft, md)
        inlines.render(root, draft)
        # Only the plugin writes notebooks and PDFs. A docstring on the page has neither.
        if rendering.get() and len(draft.page.records) == 1:
            if draft.page.is_notebook:
                running.offer(typed, root, draft, md)
            if draft.page.place_in_book is not None:
                draft.page.outline.workings = draft.workings()
        self._excerpts = Excerpts(typed, root, draft)

    def _outline(self, root: Element) -> None:
        self._fill = inlines.fill
        self._excerpts.collect(self._md)
        outline = self._draft.page.outline
        shown = [each for each in self._statements if not each.is_withheld]
        outline.targets += statements.targets(shown, self._md)
        outline.withheld_targets += [
            Target(each.id, each.kind, each.label, line=each.line)
            for each in self._statements
            if each.is_withheld and each.label and "--" not in each.id
        ]
        self._fill = inlines.fill if rendering.get() else standalone.finish

    def _finish(self, html: str) -> str:
        return self._fill(comments.stripped(html), self._draft)


def _require_extensions(md: Markdown) -> None:
    md.registerExtensions(["tables"], {})
    if "markdown_block" not in md.parser.blockprocessors:
        md.registerExtensions(["md_in_html"], {})
    if "footnote" not in md.parser.blockprocessors:
        md.registerExtensions(["footnotes"], {})
    if "tabbed" not in md.parser.blockprocessors:
        md.registerExtensions(["pymdownx.tabbed"], {"pymdownx.tabbed": {"alternate_style": True}})
    # `extra` and `fenced_code` put a simpler reader of fences in the place of this one.
    known = [each for each in md.registeredExtensions if isinstance(each, SuperFencesCodeExtension)]
    reader = md.preprocessors["fenced_code_block"] if known else None
    if not type(reader).__module__.startswith("pymdownx"):
        settings: dict[str, Any] = known[0].getConfigs() if known else {}
        md.registerExtensions([SuperFencesCodeExtension(**settings)], {})


class _Before(Preprocessor):
    def __init__(self, md: Markdown, step: Callable[[list[str]], list[str]]) -> None:
        super().__init__(md)
        self.run = step  # type: ignore[method-assign, assignment]


class _Step(Treeprocessor):
    def __init__(self, md: Markdown, step: Callable[[Element], None]) -> None:
        super().__init__(md)
        self.run = step  # type: ignore[method-assign, assignment]


class _After(Postprocessor):
    def __init__(self, md: Markdown, step: Callable[[str], str]) -> None:
        super().__init__(md)
        self.run = step  # type: ignore[method-assign, assignment]


class _Places(BlockProcessor):
    def __init__(self, md: Markdown, place: Callable[[Element, int], None]) -> None:
        super().__init__(md.parser)
        self._place = place

    def test(self, parent: Element, block: str) -> bool:
        return bool(_BLOCK.fullmatch(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        self._place(parent, int(blocks.pop(0).strip().strip(BLOCK + END)))
