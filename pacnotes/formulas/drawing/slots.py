"""Carries through the converter what it cannot: a private-use character holds each place."""

import re
from collections.abc import Callable
from html import unescape
from xml.etree.ElementTree import Element, fromstring, tostring

from pacnotes.formulas.tex.tree import Group, Node

FIRST, _LAST = 0xE000, 0xF8FF
PRIVATE = re.compile(f"[{chr(FIRST)}-{chr(_LAST)}]")

# Takes the table and the row in which its marker stood.
Change = Callable[[Element, Element], None]


class Slots:
    def __init__(self) -> None:
        self._count = 0
        self._html: dict[int, str] = {}
        self._changes: dict[str, Change] = {}

    def blank(self) -> str:
        """A character, for use in text, that is left for the caller to fill."""
        if FIRST + self._count > _LAST:
            raise ValueError("it is too long")
        self._count += 1
        return chr(FIRST + self._count - 1)

    def holding(self, html: str) -> str:
        """A character, for use in text, that will become this HTML."""
        character = self.blank()
        self._html[ord(character)] = html
        return character

    def marker(self, change: Change) -> Node:
        """TeX for the end of a table's row, which shows nothing and has the change made."""
        character = self.blank()
        self._changes[character] = change
        return Group([r"\text", Group([character])])

    def filled(self, drawn: str) -> str:
        drawn = self._changed(drawn) if self._changes else drawn
        return drawn.translate(self._html) if self._html else drawn

    def _changed(self, drawn: str) -> str:
        root = as_element(drawn)
        parents = {child: parent for parent in root.iter() for child in parent}
        markers = {each.text: each for each in root.iter("mtext") if each.text in self._changes}
        for character, change in self._changes.items():
            if (marker := markers.get(character)) is None or _is_argument(marker, parents):
                raise ValueError("a command at the end of a line lacks its argument")
            parents[marker].remove(marker)
            row = parents[marker]
            while row.tag != "mtr":
                row = parents[row]
            change(parents[row], row)
        return tostring(root, encoding="unicode", short_empty_elements=False)


def as_element(drawn: str) -> Element:
    """The converter writes HTML's named characters, of which XML knows only a few."""
    named = r"&(?!(?:amp|lt|gt|quot);)[a-zA-Z]+;"
    return fromstring(re.sub(named, lambda name: unescape(name[0]), drawn))


def _is_argument(marker: Element, parents: dict[Element, Element]) -> bool:
    parent = parents[marker]
    while parent.tag == "mrow":
        parent = parents[parent]
    return parent.tag != "mtd"
