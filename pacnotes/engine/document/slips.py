"""Mistakes in tables and footnotes, which Markdown would pass over."""

import re
from collections.abc import Callable, Container, Iterator
from xml.etree.ElementTree import Element

from markdown.blockparser import BlockParser
from markdown.extensions.tables import TableExtension, TableProcessor

from pacnotes.engine.document.draft import Draft

_TABLE_RULE = re.compile(r"^.*\| *:?--+:? *(\|.*)?$", re.MULTILINE)


class Tables(TableProcessor):
    """Reports a row with too many cells, whose end Markdown would silently drop."""

    def __init__(self, parser: BlockParser, draft: Callable[[], Draft]) -> None:
        super().__init__(parser, TableExtension().getConfigs())
        self._draft = draft

    def run(self, parent: Element, blocks: list[str]) -> None:
        header, *rows = blocks[0].split("\n")
        for row in rows:
            if _cells(row) > _cells(header):
                self._draft().refuse_text(
                    row, "this row has more cells than its table has columns\nWrite \\| for a bar."
                )
        super().run(parent, blocks)


def _cells(row: str) -> int:
    bare = re.sub(r"\\.|(`+).+?\1", "x", row).strip()
    return bare.removeprefix("|").removesuffix("|").count("|") + 1


def refuse_unread(root: Element, notes: Container[str], draft: Draft) -> None:
    """Refuse the tables and the marks of footnotes that Markdown will take for text."""
    text = "\n".join(_prose(root))
    for rule in _TABLE_RULE.finditer(text) if "--" in text else ():
        advice = "Put a blank line above it, and give its first two rows as many cells."
        draft.refuse_text(rule[0], f"this table would appear raw on the page\n{advice}", most=1)
    for mark in set(re.findall(r"\[\^\w[\w-]*\]", re.sub(r"(`+).*?\1", "", text))):
        if mark[2:-1] not in notes:
            message = f"the footnote {mark} has no text\nStart a paragraph with `{mark}: `."
            draft.refuse_text(mark, message)


def _prose(element: Element) -> Iterator[str]:
    if element.tag not in {"code", "pre"}:
        yield element.text or ""
        for child in element:
            yield from _prose(child)
            yield child.tail or ""
