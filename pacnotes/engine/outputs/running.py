"""The code of a lecture's notebook: each block's cell, and the page's remarks on it, kept apart."""

from itertools import takewhile
from typing import Any

from pacnotes.engine.document import nodes as n
from pacnotes.engine.document import sentences
from pacnotes.engine.document.page import Document
from pacnotes.engine.document.readable import MEANINGS
from pacnotes.engine.outputs.jupyter_text import Blanks
from pacnotes.formatting import value_name


class Running:
    def __init__(self, document: Document, site_url: str) -> None:
        self._document, self._site_url = document, site_url
        self._blocks, formulas = document.all(n.Block), document.all(n.Formula)
        self._has_formulas = bool(document.borrowed) or any(each.printed for each in formulas)
        self._stepped = {it.printed.scope for it in formulas if it.printed and it.is_stepped}
        self._last = {each.scope: each for each in self._blocks}
        self._captioned = {
            blocks[-1]: exhibit
            for exhibit in document.all(n.Exhibit)
            if (blocks := n.find(exhibit.children, n.Block))
            and blocks[-1].machinery
            and any(each.kind == "val" for each in n.find(exhibit.caption, n.Value))
        }
        # What `notebook.remarks` is to show, by the number of the block.
        self.remarks: dict[int, dict[str, Any]] = {}

    def shows_caption_of(self, exhibit: n.Exhibit) -> bool:
        return exhibit in self._captioned.values()

    def cell(self, block: n.Block) -> str:
        """What a student runs. Nothing in it stops at a claim that their changes make false."""
        if block.holder.kind == "check":
            return _lines(f"%%check {block.scope}", block.code, block.machinery, self._steps(block))
        if not block.machinery:
            return self.whole(block)
        number = self._blocks.index(block) + 1
        self.remarks[number] = self._remarks(block)
        within = self._within(block) if MEANINGS.search(block.code) else ""
        shown = _lines(within, block.code)
        return f"{shown}\n\nnotebook.remarks({number})".lstrip("\n")

    def whole(self, block: n.Block) -> str:
        """All its code, as a student may copy it from a solution."""
        code = _lines(block.code, block.machinery)
        is_told = self._has_formulas and (block.holder.id or MEANINGS.search(code))
        return _lines(self._within(block), code, self._steps(block)) if is_told else code

    def _within(self, block: n.Block) -> str:
        """The build knows where each block stands, and a notebook must be told."""
        return f'notebook.within("{block.scope}")'

    def _steps(self, block: n.Block) -> str:
        is_due = self._last[block.scope] is block and block.scope in self._stepped
        return "notebook.test_steps()" if is_due and block.scope else ""

    def _remarks(self, block: n.Block) -> dict[str, Any]:
        line, caption = Blanks(self._document.page.url, self._site_url), ""
        if exhibit := self._captioned.get(block):
            paragraphs = [line.paragraph(_inline(each)) for each in exhibit.caption]
            caption = f"**{exhibit.label}.** " + "\n\n".join(paragraphs)
        told = [line.paragraph(sentences.stripped(each)) for each in self._results(block)]
        remarks = {
            "code": _lines(self._within(block), block.machinery, self._steps(block)),
            "published": block.result.published,
            "caption": caption,
            "sentences": [" ".join(each.split("\n")) for each in told],
            "blanks": line.blanks,
        }
        return {name: value for name, value in remarks.items() if value}

    def _results(self, block: n.Block) -> list[n.Nodes]:
        """The sentences that use its values, from its caption's end to the next block."""
        if not block.result.published:
            return []
        nodes = self._document.all(n.Node)
        own = set(n.walk([self._captioned.get(block, block)]))
        later = (each for each in nodes[nodes.index(block) :] if each not in own)
        stops = (n.Block, n.Answer, n.Check, n.Question)
        texts = filter(sentences.is_text, takewhile(lambda it: not isinstance(it, stops), later))
        return [
            sentence
            for sentence in sentences.among(list(texts))
            if any(
                value_name(it.typed) in block.result.published for it in n.find(sentence, n.Value)
            )
        ]


def _inline(paragraph: n.Node) -> n.Nodes:
    return [paragraph] if isinstance(paragraph, n.Formula) else paragraph.children


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
