"""The steps by which Python-Markdown reads a page's ordinary Markdown, around its tokens."""

import re
from collections import OrderedDict
from functools import partial
from html import escape
from itertools import islice
from types import SimpleNamespace
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions import Extension
from markdown.extensions.footnotes import FootnoteExtension, FootnoteTreeprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from pymdownx.superfences import SuperFencesCodeExtension

from pacnotes.engine.document import lists, questions, slips
from pacnotes.engine.document.draft import Draft, reading
from pacnotes.engine.document.nodes import BLOCK, END, TOKEN, Question
from pacnotes.engine.document.raw_html import RawHtml
from pacnotes.engine.document.scanning import Closing, Opening
from pacnotes.engine.document.tree import PLACE

_ALONE = re.compile(rf"\s*{BLOCK}(\d+){END}\s*")
# What the extension smarty makes into quotation marks, dashes and ellipses.
_TYPEWRITTEN = re.compile(r"""['"]|--|\.\.\.|<<|>>""")


class Parser(Extension):
    """Gives one Markdown instance its steps. Their HTML, with its tokens, is for the draft."""

    def __init__(self, md: Markdown) -> None:
        super().__init__()
        self.md = md
        self.draft: Draft
        md.registerExtension(self)

    def extendMarkdown(self, md: Markdown) -> None:
        """Does nothing, since another Markdown instance must not share this one's state."""

    def new_draft(self, lines: list[str]) -> Draft:
        """For a text that nobody has announced."""
        raise NotImplementedError

    def finished(self, tokenised: str) -> str:
        """What Markdown is to return for such a text."""
        raise NotImplementedError

    def reset(self) -> None:
        """Markdown calls this once it has loaded every extension, so their order cannot matter."""
        md, self._listed_notes = self.md, 0
        if "pacnotes" in md.preprocessors:
            return
        _require_extensions(md)
        # After snippets are included (32), and before tabs are expanded (30).
        md.preprocessors.register(_step(run=self._scan), "pacnotes", 31.5)
        md.preprocessors.register(RawHtml(md), "html_block", 20)
        blocks = md.parser.blockprocessors
        blocks.register(slips.Tables(md.parser, lambda: self.draft), "table", 75)
        # Before any part of a list is read (90).
        blocks.register(_step(test=self._is_cramped, run=self._space_out), "spacing", 91)
        # After lists and indented code (80) have had their say.
        blocks.register(_step(test=self._is_token, run=self._place), "pacnotes", 79)
        self._notes: FootnoteExtension = cast(Any, md.treeprocessors["footnote"]).footnotes
        md.treeprocessors.register(_step(run=self._list_new_notes), "footnote", 50)
        # Before indented code is highlighted (30), and before inline Markdown is read (20).
        md.treeprocessors.register(_step(run=self._look_over), "pacnotes", 31)
        if "smarty" in md.treeprocessors:
            smarten = partial(_smarten, md.treeprocessors["smarty"])
            md.treeprocessors.register(_step(run=smarten), "smarty", 6)
        md.treeprocessors.register(_step(run=self._end), "pacnotes-end", -100)
        md.postprocessors.register(_step(run=self._hand_over), "pacnotes", -100)

    def _scan(self, lines: list[str]) -> list[str]:
        self.draft = reading.get() or self.new_draft(lines)
        self._is_page = not self.draft.is_read
        if self._is_page:
            self._listed_notes = 0
        self._is_ended = False
        # The element that holds the question which is being read.
        self._question: Element | None = None
        return self.draft.read(lines, self.md)

    def _is_cramped(self, parent: Element, block: str) -> bool:
        return self._spaced(parent, block) != [block]

    def _space_out(self, parent: Element, blocks: list[str]) -> None:
        blocks[:1] = self._spaced(parent, blocks[0])

    def _spaced(self, parent: Element, block: str) -> list[str]:
        if parent is self._question:
            return questions.spaced(block)
        return lists.spaced(block) if self.draft.page.is_lab else [block]

    def _is_token(self, parent: Element, block: str) -> bool:
        return bool(_ALONE.fullmatch(block))

    def _place(self, parent: Element, blocks: list[str]) -> None:
        number = int(blocks.pop(0).strip().strip(BLOCK + END))
        element = SubElement(parent, "div", {PLACE: str(number)})
        node = self.draft.scanner.nodes[number]
        if isinstance(node, Opening | Closing) and isinstance(node.statement, Question):
            self._question = parent if isinstance(node, Opening) else None
        if isinstance(node, Opening):
            # So that no heading is given the same id.
            element.set("id", node.statement.anchor)
            for text in node.texts.values():
                SubElement(element, "div").text = text

    def _list_new_notes(self, root: Element) -> None:
        """Markdown would read all the page's footnotes again, after each output."""
        whole = self._notes.footnotes
        self._notes.footnotes = OrderedDict(islice(whole.items(), self._listed_notes, None))
        for label in self._notes.footnotes:
            self.draft.builder.expect_note(self._notes.makeFootnoteId(label))
        FootnoteTreeprocessor(self._notes).run(root)
        self._notes.footnotes, self._listed_notes = whole, len(whole)

    def _look_over(self, root: Element) -> None:
        for code in root.iter("code"):
            if code.text and TOKEN.search(code.text):
                code.text = self._as_typed(code.text)
        slips.refuse_unread(root, self._notes.footnotes, self.draft)
        if self._is_page and (title := root.find("h1")) is not None:
            title.text = self.draft.numbered(title.text or "")

    def _as_typed(self, code: str) -> AtomicString:
        scanner = self.draft.scanner
        for number in TOKEN.findall(code):
            if isinstance(node := scanner.nodes[int(number)], Opening):
                node.is_code = True
        return AtomicString(scanner.as_typed(code, partial(escape, quote=False)))

    def _end(self, root: Element) -> None:
        self._is_ended = True

    def _hand_over(self, html: str) -> str:
        # Until then, Markdown asks only for the text of headings.
        if not self._is_ended:
            return TOKEN.sub(lambda found: escape(self.draft.in_heading(int(found[1]))), html)
        return html if reading.get() else self.finished(html)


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


def _smarten(smarty: Treeprocessor, root: Element) -> None:
    """It tries some twenty patterns on each text, so it is shown only those that it can change."""
    hidden = [
        (element, place, text)
        for element in root.iter()
        for place in ("text", "tail")
        if (text := getattr(element, place)) and not _TYPEWRITTEN.search(text)
    ]
    for element, place, _ in hidden:
        setattr(element, place, None)
    smarty.run(root)
    for element, place, text in hidden:
        setattr(element, place, text)


def _step(**methods: object) -> Any:
    """Markdown asks nothing of a processor but its methods."""
    return SimpleNamespace(**methods)
