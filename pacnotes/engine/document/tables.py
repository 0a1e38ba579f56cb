"""Typed tables, whose mistakes Markdown would pass over."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown.blockparser import BlockParser
from markdown.extensions.tables import TableExtension, TableProcessor


class Tables(TableProcessor):
    """Reports a row with too many cells, whose end Markdown would silently drop."""

    def __init__(self, parser: BlockParser, refuse: Callable[[str, str], None]) -> None:
        super().__init__(parser, TableExtension().getConfigs())
        self._refuse = refuse

    def run(self, parent: Element, blocks: list[str]) -> None:
        header, *rows = blocks[0].split("\n")
        for row in rows:
            if _cells(row) > _cells(header):
                self._refuse(
                    row, "this row has more cells than its table has columns\nWrite \\| for a bar."
                )
        super().run(parent, blocks)


def _cells(row: str) -> int:
    bare = re.sub(r"\\.|(`+).+?\1", "x", row).strip()
    return bare.removeprefix("|").removesuffix("|").count("|") + 1
